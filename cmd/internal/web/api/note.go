package api

import (
	"fmt"
	"regexp"
	"strconv"

	"halftwist/position"
)

// runnerNote finds what a match runner writes at the start of a comment: "book",
// "+0.31/12 0.523s, n=812" or a time alone, or OpenBench's "+0.31 12/20 523 812".
// Any other words follow a comma. The groups are the note, and the score's sign,
// its plies to mate and its pawns.
var runnerNote = regexp.MustCompile(`^((?:book|\d+\.\d+s|([+-]?)(?:M(\d{1,4})|(\d{1,5}\.\d+))` +
	`(?:/\d+(?:\s+\d+(?:[.:]\d+)?s?)?|\s+\d+/\d+\s+\d+\s+\d+))` +
	`(?:,\s+\w+=(?:"[^"]*"|[^\s,]+))*)(?:,|\s*$|\s+\[%)`)

// readNote returns the runner's note in a comment on a move, and its score from
// White's side as [%eval] has it. Either may be "".
func readNote(comment string, mover position.Color) (note, score string) {
	parts := runnerNote.FindStringSubmatch(comment)
	if parts == nil {
		return "", ""
	}
	sign := 1
	if (parts[2] == "-") != (mover == position.Black) {
		sign = -1
	}
	if plies, err := strconv.Atoi(parts[3]); err == nil {
		return parts[1], fmt.Sprintf("#%d", sign*(plies/2)) // one of the plies has now been played
	}
	pawns, err := strconv.ParseFloat(parts[4], 64)
	switch {
	case err != nil:
		return parts[1], ""
	case pawns == 0:
		sign = 1
	}
	return parts[1], fmt.Sprintf("%.2f", float64(sign)*pawns)
}
