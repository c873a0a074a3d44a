//go:build !purego

package movepolicy

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// List appends the movers' moves, each with its rating, and returns the new count.
func (s *Survey) List(movers []Mover, moves *[MaxMoves]position.Move, ratings *[MaxMoves]int32, count uint) uint {
	switch {
	case bb.HasByteVectors:
		return listAVX512(s, movers, moves, ratings, count)
	case bb.HasVectors:
		return listAVX2(s, movers, moves, ratings, count)
	}
	return s.listGo(movers, moves, ratings, count)
}

func (s *Survey) interleave() {
	if bb.HasByteVectors {
		interleaveAVX512(s)
		return
	}
	s.contest.interleave()
	s.terrain.interleave()
}

//go:noescape
func listAVX2(s *Survey, movers []Mover, moves *[MaxMoves]position.Move, ratings *[MaxMoves]int32, count uint) uint

//go:noescape
func listAVX512(s *Survey, movers []Mover, moves *[MaxMoves]position.Move, ratings *[MaxMoves]int32, count uint) uint

//go:noescape
func interleaveAVX512(s *Survey)

// gait is a kind of piece's eight directions: how far each rotates a set, and where it may land.
//
//nolint:unused // the linter does not read assembly
type gait struct{ by, lands [8]uint64 }

//nolint:unused // the linter does not read assembly
var (
	squares = bb.Squares
	// byRanks gathers each rank's bytes from eight sets, the last set's first.
	byRanks = func() (order [64]uint8) {
		for i := range order {
			order[i] = uint8((7-i%8)*8 + i/8)
		}
		return order
	}()
	gaits = func() (all [position.KindLimit]gait) {
		steps := [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
		leaps := [8][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
		for kind := position.Knight; kind <= position.King; kind++ {
			for i, step := range steps {
				if kind == position.Knight {
					step = leaps[i]
				}
				all[kind].by[i] = uint64(step[0]+8*step[1]) % 64
				for to := range square(64) {
					file, rank := int(to%8)-step[0], int(to/8)-step[1]
					if uint(file) < 8 && uint(rank) < 8 {
						all[kind].lands[i] |= bb.AttacksOf(position.Piece(kind), square(8*rank+file), 0) & bb.Bit(to)
					}
				}
			}
		}
		return all
	}()
)

// star is a square's rays on an empty board, with a lane for each of raySteps.
//
//nolint:unused // the linter does not read assembly
type star struct{ up, down [4]uint64 }

//nolint:unused // the linter does not read assembly
var (
	raySteps = [4]uint64{1, 8, 7, 9}
	rays     = func() (all [64]star) {
		for sq := range square(64) {
			for i, step := range raySteps {
				var line uint64
				for _, next := range [...]square{sq + square(step), sq - square(step)} {
					if next < 64 && bb.Has(bb.KingAttacks[sq], next) != 0 {
						line = bb.Line[sq][next]
					}
				}
				all[sq].up[i], all[sq].down[i] = line&(-bb.Bit(sq)<<1), line&(bb.Bit(sq)-1)
			}
		}
		return all
	}()
	raysUsed = [position.KindLimit][4]int64{position.Bishop: {0, 0, -1, -1}, position.Rook: {-1, -1, 0, 0}, position.Queen: {-1, -1, -1, -1}}
	leaps    = [2][64]uint64{bb.KnightAttacks, bb.KingAttacks}
)
