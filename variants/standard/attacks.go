package standard

import (
	"halftwist/position"
)

type direction struct{ file, rank int }

var (
	straight = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonal = []direction{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	leaps    = []direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// The tables are filled once, at start-up.
var (
	knightAttacks, kingAttacks [64]uint64
	pawnAttacks                [2][64]uint64
	// between holds the squares strictly between two aligned squares, and line
	// the whole line through them. Both are empty for squares not aligned.
	between, line [64][64]uint64
)

func init() {
	fillSliders()
	for sq := range square(64) {
		knightAttacks[sq] = walk(sq, leaps, ^uint64(0))
		kingAttacks[sq] = walk(sq, straight, ^uint64(0)) | walk(sq, diagonal, ^uint64(0))
		pawnAttacks[position.White][sq] = pawnSpan(position.White, bit(sq)&^rank8)
		pawnAttacks[position.Black][sq] = pawnSpan(position.Black, bit(sq)&^rank1)
	}
	for from := range square(64) {
		fillLines(from, rookAttacks)
		fillLines(from, bishopAttacks)
	}
	fillReturns()
}

// walk finds attacks the slow way, a step at a time up to the first blocker.
func walk(from square, directions []direction, occupied uint64) (attacks uint64) {
	for _, d := range directions {
		file, rank := int(from%8)+d.file, int(from/8)+d.rank
		for ; uint(file) < 8 && uint(rank) < 8; file, rank = file+d.file, rank+d.rank {
			reached := bit(square(rank*8 + file))
			attacks |= reached
			if occupied&reached != 0 {
				break
			}
		}
	}
	return attacks
}

func fillLines(from square, attacks func(square, uint64) uint64) {
	for set := attacks(from, 0); set != 0; set &= set - 1 {
		to := first(set)
		between[from][to] = attacks(from, bit(to)) & attacks(to, bit(from))
		line[from][to] = attacks(from, 0)&attacks(to, 0) | bit(from) | bit(to)
	}
}

// attacksOf returns the squares that a piece attacks from sq.
func attacksOf(piece position.Piece, sq square, occupied uint64) uint64 {
	switch piece.Kind() {
	case position.Pawn:
		return pawnAttacks[piece.Color()][sq&63]
	case position.Knight:
		return knightAttacks[sq&63]
	case position.Bishop:
		return bishopAttacks(sq, occupied)
	case position.Rook:
		return rookAttacks(sq, occupied)
	case position.Queen:
		return rookAttacks(sq, occupied) | bishopAttacks(sq, occupied)
	default:
		return kingAttacks[sq&63]
	}
}

// Attacks returns the squares that a piece on sq attacks, up to the first occupied
// one in each direction.
func Attacks(piece position.Piece, sq position.Square, occupied uint64) uint64 {
	return attacksOf(piece, sq&63, occupied)
}
