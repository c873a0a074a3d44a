package archive

import (
	"fmt"
	"strings"

	"halftwist/position"
)

func formatPosition(pos position.Position, asFEN bool) string {
	if asFEN {
		return pos.FEN()
	}
	const counters = 2
	fields := strings.Fields(pos.FEN())
	return fmt.Sprintf("%s hmvc %d; fmvn %d;", strings.Join(fields[:len(fields)-counters], " "), pos.State().HalfmoveClock, pos.State().MoveNumber())
}
