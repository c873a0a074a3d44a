//go:build !amd64 || purego

package keys

import "halftwist/position"

// Score gives each move its key.
func (h *Histories) Score(moves []position.Move, ratings, keys []int32) {
	h.scoreGo(moves, ratings, keys)
}
