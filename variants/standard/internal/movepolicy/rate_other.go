//go:build !amd64 || purego

package movepolicy

import "halftwist/position"

// List appends the movers' moves, each with its rating, and returns the new count.
func (s *Survey) List(movers []Mover, moves *[MaxMoves]position.Move, ratings *[MaxMoves]int32, count uint) uint {
	return s.listGo(movers, moves, ratings, count)
}

func (s *Survey) interleave() {
	s.contest.interleave()
	s.terrain.interleave()
}
