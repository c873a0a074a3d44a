package referee

import (
	"fmt"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/uci/client"
)

// Warning is a slip by an engine that costs it nothing.
type Warning struct {
	Side position.Color
	Text string
}

// warn keeps a side's first slip of the game, with the position that shows it.
func (b *board) warn(side position.Color, text string) {
	for _, earlier := range b.Warnings {
		if earlier.Side == side {
			return
		}
	}
	b.Warnings = append(b.Warnings, Warning{side, fmt.Sprintf("%s, in the position %s", text, b.pos.FEN())})
}

// lineChecker returns an OnInfo that plays each line out on the board.
func (b *board) lineChecker(side position.Color) func(client.Info, time.Duration) {
	return func(info client.Info, _ time.Duration) {
		pos := b.pos.Clone()
		for _, text := range info.PV {
			m, err := pos.ParseMove(text)
			if err != nil {
				b.warn(side, fmt.Sprintf("its PV %.200q has the illegal move %.20q", strings.Join(info.PV, " "), text))
				return
			}
			// Engines commonly go on in a dead position.
			if outcome := position.Judge(pos); outcome.Over() && outcome.Reason != position.DeadPosition {
				b.warn(side, fmt.Sprintf("its PV %.200q goes on with %s after the game's end", strings.Join(info.PV, " "), text))
				return
			}
			position.Play(pos, m)
		}
	}
}
