package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/suite"
	"halftwist/position"
	"halftwist/uci/client"
)

// suiteReport adds up a suite's results. It is also the output of --json.
type suiteReport struct {
	suiteTally
	Faults int `json:"faults"`
	Mates  struct {
		Total    int `json:"total"`
		Found    int `json:"found"`
		Shortest int `json:"shortest"`
		False    int `json:"false"`
		// Cooked and Undecided are counted with --second-key.
		Cooked    int `json:"second_key,omitempty"`
		Undecided int `json:"second_key_undecided,omitempty"`
	} `json:"mates"`
	Files   []*suiteTally `json:"files"`
	Themes  []*suiteTally `json:"themes,omitempty"`
	Results []suiteEntry  `json:"results"`

	asJSON, keys  bool
	files, themes suiteTallies
}

type suiteEntry struct {
	ID         string         `json:"id"`
	File       string         `json:"file"`
	Line       int            `json:"line"`
	FEN        string         `json:"fen"`
	Solved     bool           `json:"solved"`
	Found      string         `json:"found"`
	Wanted     string         `json:"wanted"`
	Centipawns *int           `json:"cp,omitempty"`
	Mate       *int           `json:"mate,omitempty"`
	Points     *int           `json:"points,omitempty"`
	Depth      int            `json:"depth"`
	PV         string         `json:"pv"`
	Solution   *suiteSolution `json:"solution,omitempty"`
	FalseMate  string         `json:"false_mate,omitempty"`
	Unproved   bool           `json:"unproved,omitempty"`
	Keys       []string       `json:"keys,omitempty"`
	SecondKey  *bool          `json:"second_key,omitempty"`
	Fault      string         `json:"fault,omitempty"`
}

type suiteSolution struct {
	Milliseconds int64  `json:"ms"`
	Nodes        uint64 `json:"nodes"`
	Depth        int    `json:"depth"`
}

func (r *suiteReport) add(result suite.Result) {
	c := result.Case
	r.count(result)
	r.files.count(c.File, c.File, result)
	if c.MaxPoints > 0 {
		theme := cmp.Or(c.Theme(), c.File)
		r.themes.count(themeKey(theme), theme, result)
	}
	for counter, holds := range map[*int]bool{
		&r.Faults:      result.Fault != "",
		&r.Mates.Total: c.Mate != 0, &r.Mates.Found: result.FoundMate, &r.Mates.False: result.FalseMate != "",
		&r.Mates.Shortest: result.FoundMate && result.Score.Value == c.Mate,
		&r.Mates.Cooked:   result.Keys != nil && len(result.Keys.Moves) > 1, &r.Mates.Undecided: result.Keys != nil && !result.Keys.Decided,
	} {
		if holds {
			*counter++
		}
	}
	if r.asJSON {
		r.Results = append(r.Results, newSuiteEntry(result))
	}
}

// searched counts the positions so far, with an answer or without.
func (r *suiteReport) searched() int { return r.Total + r.Analysed }

func newSuiteEntry(result suite.Result) suiteEntry {
	c := result.Case
	entry := suiteEntry{
		ID: c.ID, File: c.File, Line: c.Line, FEN: c.Position.FEN(), Solved: result.Solved, Found: result.Move, Wanted: c.Wanted(),
		Depth: result.Searched.Depth, PV: result.Line, FalseMate: result.FalseMate, Unproved: result.Unproved, Fault: result.Fault,
	}
	if c.MaxPoints > 0 {
		entry.Points = new(result.Points)
	}
	switch result.Score.Unit {
	case client.Centipawns:
		entry.Centipawns = new(result.Score.Value)
	case client.Mate:
		entry.Mate = new(result.Score.Value)
	}
	if result.Keys != nil {
		if entry.Keys = result.Keys.Moves; result.Keys.Decided {
			entry.SecondKey = new(len(entry.Keys) > 1)
		}
	}
	if result.Solved {
		entry.Solution = &suiteSolution{result.Solution.Time.Milliseconds(), result.Solution.Nodes, result.Solution.Depth}
	}
	return entry
}

// describeSuiteResult names the file too, if there are several.
func describeSuiteResult(result suite.Result, severalFiles bool) string {
	c := result.Case
	id, points := oneLine(c.ID), ""
	if severalFiles {
		id = oneLine(c.File) + ": " + id
	}
	if c.MaxPoints > 0 {
		points = fmt.Sprintf("; scores %d/%d", result.Points, c.MaxPoints)
	}
	switch {
	case result.Fault != "":
		return fmt.Sprintf("FAIL  %s: %s; wanted %s", id, result.Fault, cmp.Or(c.Wanted(), "any move"))
	case result.Move == "":
		return fmt.Sprintf("      %s: %s", id, position.Judge(c.Position).Describe(c.Position.Rules()))
	case !c.HasAnswer():
		return fmt.Sprintf("      %s: %s (%v), depth %d: %s", id, result.Move, result.Score, result.Searched.Depth, cmp.Or(result.Line, result.Move)) +
			describeClaim(result)
	case result.Solved:
		return fmt.Sprintf("ok    %s: %s (%v) in %.3fs, %s nodes, depth %d%s", id, result.Move, result.Score,
			result.Solution.Time.Seconds(), humanize.Comma(int64(result.Solution.Nodes)), result.Solution.Depth, points)
	}
	return fmt.Sprintf("FAIL  %s: found %s (%v), wanted %s%s", id, result.Move, result.Score, c.Wanted(), points) + describeClaim(result)
}

func describeClaim(result suite.Result) string {
	switch {
	case result.FalseMate != "":
		return "; FALSE CLAIM: " + result.FalseMate
	case result.Unproved:
		return "; its line stops too soon to bear the mate out"
	}
	return ""
}

// describeKeys returns what to add to a result's line.
func describeKeys(keys *suite.Keys) string {
	switch {
	case keys == nil:
		return ""
	case !keys.Decided:
		return "; too long to prove the key unique"
	case len(keys.Moves) > 1:
		return fmt.Sprintf("; SECOND KEY: both %s and %s mate", keys.Moves[0], keys.Moves[1])
	case len(keys.Moves) == 0:
		return "; there is no such mate"
	}
	return "; the key is unique"
}

func (r *suiteReport) print(out io.Writer) error {
	r.Files, r.Themes = r.files.list, r.themes.list
	if r.asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	}
	printTallies(out, "File", r.Files)
	printTallies(out, "Theme", r.Themes)
	if r.Analysed > 0 {
		fmt.Fprintf(out, "%d analysed, with no answer to check\n", r.Analysed)
	}
	if r.MaxPoints > 0 {
		fmt.Fprintf(out, "%d of %d points\n", r.Points, r.MaxPoints)
	}
	if m := r.Mates; m.Total > 0 {
		fmt.Fprintf(out, "Mates: %d found in %d positions, %d of them the shortest; %d false claims\n", m.Found, m.Total, m.Shortest, m.False)
	}
	if r.keys {
		fmt.Fprintf(out, "%d with a second key, %d undecided\n", r.Mates.Cooked, r.Mates.Undecided)
	}
	_, err := fmt.Fprintf(out, "%d of %d solved\n", r.Solved, r.Total)
	return err
}

func (r *suiteReport) check(minSolved int) error {
	switch {
	case r.Faults > 0:
		return fmt.Errorf("%w: the engine failed in %d of the positions", errCheckFailed, r.Faults)
	case r.Mates.False > 0:
		return fmt.Errorf("%w: the engine claimed a mate that cannot be in %d of the positions", errCheckFailed, r.Mates.False)
	case r.Solved < minSolved:
		return fmt.Errorf("%w: fewer than %d solved", errCheckFailed, minSolved)
	}
	return nil
}
