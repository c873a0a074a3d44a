package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"

	"halftwist/bench/suite"
	"halftwist/uci/client"
)

// suiteReport adds up a suite's results. It is also the output of --json.
type suiteReport struct {
	Solved int `json:"solved"`
	Total  int `json:"total"`
	Faults int `json:"faults"`
	Mates  struct {
		Total    int `json:"total"`
		Found    int `json:"found"`
		Shortest int `json:"shortest"`
		False    int `json:"false"`
	} `json:"mates"`
	Results []suiteEntry `json:"results"`
}

type suiteEntry struct {
	ID         string         `json:"id"`
	Line       int            `json:"line"`
	FEN        string         `json:"fen"`
	Solved     bool           `json:"solved"`
	Found      string         `json:"found"`
	Wanted     string         `json:"wanted"`
	Centipawns *int           `json:"cp,omitempty"`
	Mate       *int           `json:"mate,omitempty"`
	Solution   *suiteSolution `json:"solution,omitempty"`
	FalseMate  string         `json:"false_mate,omitempty"`
	Fault      string         `json:"fault,omitempty"`
}

type suiteSolution struct {
	Milliseconds int64  `json:"ms"`
	Nodes        uint64 `json:"nodes"`
	Depth        int    `json:"depth"`
}

func (r *suiteReport) add(result suite.Result) {
	c := result.Case
	entry := suiteEntry{
		ID: c.ID, Line: c.Line, FEN: c.Position.FEN(), Solved: result.Solved, Found: result.Move, Wanted: c.Wanted(),
		FalseMate: result.FalseMate, Fault: result.Fault,
	}
	switch result.Score.Unit {
	case client.Centipawns:
		entry.Centipawns = &result.Score.Value
	case client.Mate:
		entry.Mate = &result.Score.Value
	}
	if result.Solved {
		entry.Solution = &suiteSolution{result.Solution.Time.Milliseconds(), result.Solution.Nodes, result.Solution.Depth}
	}
	r.Results = append(r.Results, entry)
	r.Total++
	for counter, holds := range map[*int]bool{
		&r.Solved: result.Solved, &r.Faults: result.Fault != "",
		&r.Mates.Total: c.Mate != 0, &r.Mates.Found: result.FoundMate, &r.Mates.False: result.FalseMate != "",
		&r.Mates.Shortest: result.FoundMate && result.Score.Value == c.Mate,
	} {
		if holds {
			*counter++
		}
	}
}

func describeSuiteResult(result suite.Result) string {
	id := strings.Join(strings.FieldsFunc(result.Case.ID, unicode.IsControl), " ")
	switch {
	case result.Fault != "":
		return fmt.Sprintf("FAIL  %s: %s; wanted %s", id, result.Fault, result.Case.Wanted())
	case result.Solved:
		return fmt.Sprintf("ok    %s: %s (%v) in %.3fs, %s nodes, depth %d", id, result.Move, result.Score,
			result.Solution.Time.Seconds(), humanize.Comma(int64(result.Solution.Nodes)), result.Solution.Depth)
	}
	text := fmt.Sprintf("FAIL  %s: found %s (%v), wanted %s", id, result.Move, result.Score, result.Case.Wanted())
	if result.FalseMate != "" {
		text += "; FALSE CLAIM: " + result.FalseMate
	}
	return text
}

func (r *suiteReport) print(out io.Writer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	}
	if m := r.Mates; m.Total > 0 {
		fmt.Fprintf(out, "Mates: %d found in %d positions, %d of them the shortest; %d false claims\n", m.Found, m.Total, m.Shortest, m.False)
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
