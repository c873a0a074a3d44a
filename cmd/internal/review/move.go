package review

import (
	"regexp"
	"time"

	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

// Move is what a review makes of one move of the main line.
type Move struct {
	// Ply counts from 1.
	Ply  int            `json:"ply"`
	Side position.Color `json:"side"`
	// Move is position.NoMove for a pass, which is not judged.
	Move position.Move `json:"-"`
	// Before and After are the evaluations round the move, from White's side.
	Before string `json:"before"`
	After  string `json:"after"`
	// Loss is the winning chances that the move gave up, from 0 to 2.
	Loss float64 `json:"loss"`
	// Accuracy is from 0 to 100.
	Accuracy float64 `json:"accuracy"`
	// Best and Played both start in the position before the move, and have the mover's
	// score. What follows the move in Played is its refutation.
	Best   search.Line `json:"-"`
	Played search.Line `json:"-"`
	// Clock is the mover's time after the move, if a [%clk] gives it.
	Clock    time.Duration `json:"-"`
	HasClock bool          `json:"-"`

	// Mark is 0 for a sound move, which has none of the fields below.
	Mark pgn.Mark `json:"mark,omitempty"`
	// Name is written as "12... Nf6".
	Name   string `json:"name,omitempty"`
	Remark string `json:"remark,omitempty"`
	// Allowed are the motifs by which the refutation wins, and Missed those by which
	// the best line would have. The chief one is first. Their plies count from the
	// opponent's reply, and from the best move.
	Allowed []tactics.Motif `json:"allowed,omitempty"`
	Missed  []tactics.Motif `json:"missed,omitempty"`

	// volatility is how sharp the game was round the move.
	volatility float64
	// punishment and chance are as tactics.Reason gives them.
	punishment, chance int
	// finish tells of the mate that was to come, after an unmarked last move.
	finish string
}

var clockCommand = regexp.MustCompile(`\[%clk\s+(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)\s*\]`)

func readClock(comment string) (left time.Duration, ok bool) {
	parts := clockCommand.FindStringSubmatch(comment)
	if parts == nil {
		return 0, false
	}
	left, err := time.ParseDuration("0" + parts[1] + "h" + parts[2] + "m" + parts[3] + "s")
	return left, err == nil
}
