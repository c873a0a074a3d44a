package habits

import (
	"regexp"
	"time"

	"halftwist/position"
	"halftwist/variants"
)

// The phases of a game, in order.
const (
	opening    = "opening"
	middlegame = "middlegame"
	endgame    = "endgame"
)

const lastOpeningMove = 12

// startingPieces counts the non-pawn pieces with which a board's games begin.
func startingPieces(rules *position.Rules) (int, error) {
	start, err := variants.SetUp(rules.Name, "")
	if err != nil {
		return 0, err
	}
	return nonPawnPieces(start), nil
}

func nonPawnPieces(pos position.Position) int {
	return int(pos.State().NonPawnPieces[position.White] + pos.State().NonPawnPieces[position.Black])
}

// phaseOf goes by the share of the non-pawn pieces that is left. In chess the
// opening needs 11 of the 14, and the endgame begins at 6.
func phaseOf(pos position.Position, atStart int, inTheory bool) string {
	switch left := nonPawnPieces(pos); {
	case 7*left <= 3*atStart:
		return endgame
	case inTheory, 7*left > 5*atStart && pos.State().MoveNumber() <= lastOpeningMove:
		return opening
	}
	return middlegame
}

// band is the times below a limit, and not in an earlier band.
type band struct {
	name  string
	below time.Duration
}

type bands []band

func timeLeftBands() bands {
	return bands{{"under 10 s", 10 * time.Second}, {"10 to 30 s", 30 * time.Second}, {"30 s to 2 min", 2 * time.Minute}, {"2 to 10 min", 10 * time.Minute}, {"over 10 min", 0}}
}

func timeSpentBands() bands {
	return bands{{"under 2 s", 2 * time.Second}, {"2 to 10 s", 10 * time.Second}, {"10 to 60 s", time.Minute}, {"over 1 min", 0}}
}

func (b bands) of(t time.Duration) string {
	last := len(b) - 1
	for _, each := range b[:last] {
		if t < each.below {
			return each.name
		}
	}
	return b[last].name
}

func (b bands) names() (names []string) {
	for _, each := range b {
		names = append(names, each.name)
	}
	return names
}

var incrementPattern = regexp.MustCompile(`^[^:+]*\+\s*(\d+(?:\.\d+)?)`)

// incrementOf reads the first period's increment in a TimeControl tag, such as "180+2".
func incrementOf(timeControl string) (increment time.Duration) {
	if parts := incrementPattern.FindStringSubmatch(timeControl); parts != nil {
		increment, _ = time.ParseDuration(parts[1] + "s") // one too large to read is no help
	}
	return increment
}
