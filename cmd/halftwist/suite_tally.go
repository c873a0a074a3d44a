package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"halftwist/cmd/internal/suite"
)

// suiteTally is the score of a whole run, of one file or of one theme.
type suiteTally struct {
	Name   string `json:"name,omitempty"`
	Solved int    `json:"solved"`
	// Total counts the positions that name an answer, and Analysed the rest.
	Total     int `json:"total"`
	Analysed  int `json:"analysed,omitempty"`
	Points    int `json:"points"`
	MaxPoints int `json:"max_points"`
}

func (t *suiteTally) count(result suite.Result) {
	if !result.Case.HasAnswer() {
		t.Analysed++
		return
	}
	t.Total++
	if result.Solved {
		t.Solved++
	}
	t.Points += result.Points
	t.MaxPoints += result.Case.MaxPoints
}

// suiteTallies are tallies in the order first met.
type suiteTallies struct {
	list  []*suiteTally
	byKey map[string]*suiteTally
}

func (t *suiteTallies) count(key, name string, result suite.Result) {
	if t.byKey == nil {
		t.byKey = map[string]*suiteTally{}
	}
	if t.byKey[key] == nil {
		t.byKey[key] = &suiteTally{Name: name}
		t.list = append(t.list, t.byKey[key])
	}
	t.byKey[key].count(result)
}

// themeKey ignores letter case and the order of words, which vary within a theme
// of the published suites.
func themeKey(theme string) string {
	words := strings.FieldsFunc(strings.ToLower(theme), func(r rune) bool { return unicode.IsSpace(r) || r == '/' })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// printTallies prints a table, unless its one row would repeat the totals.
func printTallies(out io.Writer, heading string, tallies []*suiteTally) {
	if len(tallies) < 2 {
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\tSolved", heading)
	if slices.ContainsFunc(tallies, func(t *suiteTally) bool { return t.MaxPoints > 0 }) {
		fmt.Fprint(table, "\tPoints")
	}
	for _, t := range tallies {
		fmt.Fprintf(table, "\n%s\t%d/%d", oneLine(t.Name), t.Solved, t.Total)
		if t.MaxPoints > 0 {
			fmt.Fprintf(table, "\t%d/%d\t%.1f%%", t.Points, t.MaxPoints, 100*float64(t.Points)/float64(t.MaxPoints))
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush() // run notices a failed write
}

// oneLine keeps text from a file from steering the terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}
