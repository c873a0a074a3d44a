//go:build !purego

package keys

import (
	"golang.org/x/sys/cpu"

	"halftwist/position"
)

// Score gives each move its key. Two bytes past each history must be readable.
func (h *Histories) Score(moves []position.Move, ratings, keys []int32) {
	// Before processors with VBMI2, gathers were slow.
	if cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512BW {
		scoreAVX512(h, moves, ratings[:len(moves)], keys[:len(moves)])
	} else {
		h.scoreGo(moves, ratings, keys)
	}
}

//go:noescape
func scoreAVX512(h *Histories, moves []position.Move, ratings, keys []int32)
