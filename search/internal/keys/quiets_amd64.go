//go:build !purego

package keys

import (
	"golang.org/x/sys/cpu"

	"halftwist/position"
)

// Score gives each move its key. Two bytes past each history must be readable, and each list needs Slack.
func (h *Histories) Score(moves []position.Move, ratings, keys []int32) {
	switch {
	case cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512BW: // before VBMI2, gathers were slow
		scoreAVX512(h, moves, ratings[:len(moves)], keys[:len(moves)])
	case cpu.X86.HasAVX2:
		_, _ = moves[:len(moves)+Slack], ratings[:len(moves)+Slack]
		scoreAVX2(h, moves, ratings, keys[:len(moves)+Slack])
	default:
		h.scoreGo(moves, ratings, keys)
	}
}

//go:noescape
func scoreAVX2(h *Histories, moves []position.Move, ratings, keys []int32)

//go:noescape
func scoreAVX512(h *Histories, moves []position.Move, ratings, keys []int32)
