package game

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"halftwist/cmd/internal/external"
	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// LibraryFiles names a user's endgame tables and opening book. Any may be empty.
type LibraryFiles struct {
	// Syzygy is a list of folders, as in the PATH.
	Syzygy       string
	MobiusTables string
	// Book is as variants.Library.SetBook takes it.
	Book string
}

// Library holds tables and a book for any number of engines. A nil one is empty.
type Library struct {
	files *variants.Library
	paths LibraryFiles
}

// OpenLibrary refuses a book that cannot be read and a folder without tables.
// note is told what was found and skipped, sometimes by a searching goroutine.
func OpenLibrary(files LibraryFiles, note func(text string)) (*Library, error) {
	l := &Library{variants.NewLibrary(note), files}
	l.files.SetMobiusTablePath(files.MobiusTables)
	err := errors.Join(
		l.files.SetSyzygyPath(files.Syzygy), l.files.SetBook(files.Book),
		l.expectTables(defaultVariant, "Syzygy", files.Syzygy), l.expectTables("mobius", "Möbius", files.MobiusTables))
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

func (l *Library) expectTables(variant, kind, folder string) error {
	v, err := lookUp(variant)
	if err != nil || folder == "" {
		return err
	}
	if tables := l.files.Prober(v); tables == v.Setup().Prober || tables.MaxPieces() == 0 {
		return fmt.Errorf("there are no usable %s tables in %s", kind, folder)
	}
	return nil
}

// offers names the tables as the options of an outside engine.
func (l *Library) offers() (options []external.Option) {
	if l != nil && l.paths.Syzygy != "" {
		options = append(options, external.Option{Name: "SyzygyPath", Value: l.paths.Syzygy})
	}
	if l != nil && l.paths.MobiusTables != "" {
		options = append(options, external.Option{Name: "MobiusTablePath", Value: l.paths.MobiusTables})
	}
	return options
}

// withDistances adds the tables' DTZ to an outside engine's lines, since UCI has no word for it.
type withDistances struct {
	*external.Engine
	library *Library
}

func (w withDistances) Search(ctx context.Context, pos position.Position, limits search.Limits, report func(search.Report)) search.Result {
	distances := w.library.distances(pos)
	fill := func(r search.Report) {
		for i, line := range r.Lines {
			if len(line.PV) > 0 {
				r.Lines[i].DTZ = distances[line.PV[0]]
			}
		}
		if report != nil {
			report(r)
		}
	}
	if report == nil && len(distances) == 0 {
		fill = nil // so that only the last lines are read
	}
	return w.Engine.Search(ctx, pos, limits, fill)
}

func (l *Library) distances(pos position.Position) map[position.Move]int {
	v, err := lookUp(pos.Rules().Name)
	if err != nil || l == nil || l.paths.Syzygy == "" {
		return nil
	}
	tables := l.files.Prober(v)
	if tables == nil || int(pos.State().Pieces) > tables.MaxPieces() {
		return nil
	}
	var moves []eval.RankedMove
	for _, m := range position.LegalMoves(pos) {
		moves = append(moves, eval.RankedMove{Move: m})
	}
	tables.RankMoves(pos.Clone(), moves)
	distances := map[position.Move]int{}
	for _, m := range moves {
		distances[m.Move] = m.DTZ
	}
	return distances
}

// Close releases the files. No engine may be thinking.
func (l *Library) Close() error {
	if l == nil {
		return nil
	}
	return l.files.Close()
}

func (l *Library) setup(v *variants.Variant) search.Setup {
	setup := v.Setup()
	if l != nil {
		setup.Prober = l.files.Prober(v)
	}
	return setup
}

func (l *Library) bookMove(pos position.Position, seed uint64) position.Move {
	if l == nil {
		return position.NoMove
	}
	return l.files.DrawBookMove(pos, nil, rand.New(rand.NewPCG(seed, pos.State().Key)))
}

// BookMove is a move of the opening book. Its Line starts with it.
type BookMove struct {
	Analysis
	// Games counts the book's games that went on from it.
	Games int
}

// BookMoves lists the moves that the book has scored in a position, best first.
func (l *Library) BookMoves(pos position.Position) (moves []BookMove, err error) {
	v, err := lookUp(pos.Rules().Name)
	if err != nil {
		return nil, err
	}
	files, params := variants.NewLibrary(nil), v.Setup().Params
	if l != nil {
		files = l.files
	}
	for _, e := range files.BookEntries(pos) {
		line := search.Line{Score: e.Score, Centipawns: params.Centipawns(e.Score), PV: e.Line}
		moves = append(moves, BookMove{AnalysisOf(pos, line), e.Results.Games()})
	}
	return moves, nil
}
