package variants

import (
	"context"

	"halftwist/eval"
	"halftwist/variants/internal/mobius/endgame"
)

// Table is the place in a folder of one endgame table that the engine solves itself.
type Table struct {
	// Name is the ending's standard name, such as KQvKR.
	Name string
	dir  string
}

// TableSummary describes a solved ending.
type TableSummary = endgame.Summary

// TableNames lists the endings that are kept in files.
func TableNames() []string { return endgame.Endings() }

// LookupTable finds an ending written as "KQvKR", "krkq" or "K+Q v K+R".
func LookupTable(dir, ending string) (Table, error) {
	name, err := endgame.Lookup(ending)
	return Table{name, dir}, err
}

// OpenTables returns a value for Setup.Prober, with every table in a folder.
func OpenTables(dir string) (eval.Prober, error) { return endgame.Open(dir) }

// Path returns the name of the table's file.
func (t Table) Path() string { return endgame.Path(t.dir, t.Name) }

// Stored reports whether the folder holds a sound file of the table, and if a file
// is missing or refused, why. The endings that are built in have none.
func (t Table) Stored() (bool, error) {
	tables, err := endgame.OpenEnding(t.dir, t.Name)
	return err == nil && len(tables.Loaded()) > 0, err
}

// Build solves the ending and stores it, whole or not at all. status is told often
// what is being done.
func (t Table) Build(ctx context.Context, status func(string)) (TableSummary, error) {
	return endgame.Build(ctx, t.dir, t.Name, status)
}

// Check plays every move of up to limit positions, and fails unless each stored
// result follows from those a ply later. It returns how many it checked.
func (t Table) Check(ctx context.Context, limit int) (int, error) {
	tables, err := endgame.OpenEnding(t.dir, t.Name)
	if err != nil {
		return 0, err
	}
	return tables.Check(ctx, t.Name, limit)
}
