package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// gamesForErrorBar is the fewest whose spread says much about the next.
const gamesForErrorBar = 20

// printBook shows a position's moves, and for the start all the book's games.
func printBook(w io.Writer, b *variants.Book, pos position.Position, params *search.Params) error {
	fmt.Fprintf(w, "Positions: %s, searched for %s nodes each\n\n", humanize.Comma(int64(b.Len())), humanize.Comma(int64(b.Effort().Search)))
	entries := b.Entries(pos)
	if len(entries) == 0 {
		fmt.Fprintln(w, "This position is not in the book.")
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Move\tScore\tGames\t%v scored\tMain line\n", pos.State().Turn)
	for i, e := range entries {
		if e.Twin {
			continue
		}
		names := position.FormatSAN(pos, e.Move)
		for j := i + 1; j < len(entries) && entries[j].Twin; j++ {
			names += ", " + position.FormatSAN(pos, entries[j].Move)
		}
		fmt.Fprintf(table, "%s\t%+.2f\t%s\t%s\t%s\n", names, float64(params.Centipawns(e.Score))/100,
			humanize.Comma(int64(e.Results.Games())), describeShare(e.Results), strings.Join(position.FormatLine(pos, e.Line), " "))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if games := b.Games(); len(games) > 0 && pos.State().Ply == 0 {
		printBookGames(w, games, b.Effort())
	}
	return nil
}

func describeShare(results variants.BookResults) string {
	mean, margin := results.Share()
	switch {
	case results.Games() == 0:
		return "-"
	case results.Games() < gamesForErrorBar:
		return fmt.Sprintf("%.0f%%", 100*mean)
	}
	return fmt.Sprintf("%.1f%% ± %.1f", 100*mean, 100*margin)
}

func printBookGames(w io.Writer, games []variants.BookGame, effort variants.BookEffort) {
	var white variants.BookResults
	endings, lengths := map[position.Reason]int64{}, make([]int, len(games))
	for i, g := range games {
		white[g.Outcome.White]++
		endings[g.Outcome.Reason]++
		lengths[i] = (g.Plies + 1) / 2
	}
	slices.Sort(lengths)
	count := func(reason position.Reason) string { return humanize.Comma(endings[reason]) }
	fmt.Fprintf(w, "\nGames: %s, at %s nodes a move\n", humanize.Comma(int64(len(games))), humanize.Comma(int64(effort.Play)))
	fmt.Fprintf(w, "White scored: %s (won %s, lost %s)\n", describeShare(white), humanize.Comma(int64(white[position.Win])), humanize.Comma(int64(white[position.Loss])))
	fmt.Fprintf(w, "Endings: mate %s, stalemate %s, repetition %s, no progress %s, bare kings %s\n",
		count(position.Checkmate), count(position.Stalemate), count(position.Repetition), count(position.NoProgress), count(position.DeadPosition))
	fmt.Fprintf(w, "Moves: median %d, middle half %d to %d, longest %d\n",
		lengths[len(games)/2], lengths[len(games)/4], lengths[3*len(games)/4], lengths[len(games)-1])
}
