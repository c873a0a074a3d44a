package bitboard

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
	KnightAttacks [64]uint64
	KingAttacks   [64]uint64
	PawnAttacks   [2][64]uint64
	// Between holds the squares strictly between two aligned squares, and Line
	// the whole line through them. Both are empty for squares not aligned.
	Between [64][64]uint64
	Line    [64][64]uint64
)

func init() {
	fillSliders()
	for sq := range square(64) {
		KnightAttacks[sq] = walk(sq, leaps, ^uint64(0))
		KingAttacks[sq] = walk(sq, straight, ^uint64(0)) | walk(sq, diagonal, ^uint64(0))
		PawnAttacks[position.White][sq] = PawnSpan(position.White, Bit(sq)&^Rank8)
		PawnAttacks[position.Black][sq] = PawnSpan(position.Black, Bit(sq)&^Rank1)
	}
	for from := range square(64) {
		fillLines(from, RookAttacks)
		fillLines(from, BishopAttacks)
	}
}

// walk finds attacks the slow way, a step at a time up to the first blocker.
func walk(from square, directions []direction, occupied uint64) (attacks uint64) {
	for _, d := range directions {
		file, rank := int(from%8)+d.file, int(from/8)+d.rank
		for ; uint(file) < 8 && uint(rank) < 8; file, rank = file+d.file, rank+d.rank {
			reached := Bit(square(rank*8 + file))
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
		to := First(set)
		Between[from][to] = attacks(from, Bit(to)) & attacks(to, Bit(from))
		Line[from][to] = attacks(from, 0)&attacks(to, 0) | Bit(from) | Bit(to)
	}
}

// AttacksOf returns the squares that a piece attacks from sq.
func AttacksOf(piece position.Piece, sq square, occupied uint64) uint64 {
	switch piece.Kind() {
	case position.Pawn:
		return PawnAttacks[piece.Color()][sq&63]
	case position.Knight:
		return KnightAttacks[sq&63]
	case position.Bishop:
		return BishopAttacks(sq, occupied)
	case position.Rook:
		return RookAttacks(sq, occupied)
	case position.Queen:
		return RookAttacks(sq, occupied) | BishopAttacks(sq, occupied)
	default:
		return KingAttacks[sq&63]
	}
}
