package pgn

import (
	"math"
	"regexp"
	"strconv"
)

var scoreComment = regexp.MustCompile(`^\s*([+-]?\d{1,4}\.\d+)/\d+(?:[\s,]|$)`)

// Centipawns reads the mover's score from a comment as match runners write it,
// such as "+0.31/12 0.523s". It reports false for a mate or a book move.
func (m Move) Centipawns() (int, bool) {
	parts := scoreComment.FindStringSubmatch(m.Comment)
	if parts == nil {
		return 0, false
	}
	pawns, err := strconv.ParseFloat(parts[1], 64)
	return int(math.Round(100 * pawns)), err == nil
}
