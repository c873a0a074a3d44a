package mobiustune

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"halftwist/position"
)

// WriteCensus tells how some games ended, how long they were, and White's score.
func WriteCensus(w io.Writer, games []Game) {
	endings := map[string]int{}
	var lengths []int
	var plies, finished int
	var points, squares float64
	for _, game := range games {
		board := game.start()
		game.playOut(board)
		plies += len(game.Plies)
		lengths = append(lengths, (int(board.State().Ply)+1)/2)
		outcome := position.Judge(board)
		if !outcome.Over() {
			endings["Stopped early"]++
			continue
		}
		endings[outcome.Describe(board.Rules())]++
		finished++
		points, squares = points+outcome.White.Points(), squares+math.Pow(outcome.White.Points(), 2)
	}
	fmt.Fprintf(w, "%s games, %s plies\n", humanize.Comma(int64(len(games))), humanize.Comma(int64(plies)))
	for _, ending := range slices.Sorted(maps.Keys(endings)) {
		fmt.Fprintf(w, "%8s  %s\n", humanize.Comma(int64(endings[ending])), ending)
	}
	if finished == 0 || finished < len(games) {
		return
	}
	slices.Sort(lengths)
	fmt.Fprintf(w, "Moves: least %d, quartiles %d, %d and %d, most %d\n",
		lengths[0], lengths[finished/4], lengths[finished/2], lengths[finished*3/4], lengths[finished-1])
	n := float64(finished)
	mean := points / n
	fmt.Fprintf(w, "White scores %.1f%% ± %.1f (95%%)\n", 100*mean, 196*math.Sqrt((squares/n-mean*mean)/n))
}
