package standard

import (
	"math/bits"

	"halftwist/position"
)

type direction struct{ file, rank int }

var (
	straight = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonal = []direction{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	leaps    = []direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// magic finds a slider's attacks from one square: the blockers in mask, times
// the multiplier, give an index into the square's part of sliderAttacks.
type magic struct {
	mask, multiplier uint64
	// reach is the attacks on an empty board.
	reach         uint64
	offset, shift uint32
}

// sliderSlots is a power of two, so that indexing needs no bounds check.
const sliderSlots = 1 << 17

// The tables are filled once, at start-up.
var (
	rookMagics, bishopMagics   [64]magic
	sliderAttacks              [sliderSlots]uint64
	knightAttacks, kingAttacks [64]uint64
	pawnAttacks                [2][64]uint64
	// between holds the squares strictly between two aligned squares, and line
	// the whole line through them. Both are empty for squares not aligned.
	between, line [64][64]uint64
)

func init() {
	offset := uint32(0)
	for sq := range square(64) {
		rookMagics[sq], offset = newMagic(sq, straight, rookMultipliers[sq], offset)
		bishopMagics[sq], offset = newMagic(sq, diagonal, bishopMultipliers[sq], offset)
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

func newMagic(sq square, directions []direction, multiplier uint64, offset uint32) (m magic, next uint32) {
	// A man on the far edge blocks nothing.
	edges := lastRanks&^(rank1<<(sq&56)) | (fileA|fileH)&^(fileA<<(sq&7))
	m = magic{multiplier: multiplier, reach: walk(sq, directions, 0), offset: offset}
	m.mask = m.reach &^ edges
	m.shift = uint32(64 - bits.OnesCount64(m.mask))
	for blockers := m.mask; ; blockers = (blockers - 1) & m.mask {
		sliderAttacks[m.slot(blockers)] = walk(sq, directions, blockers)
		if blockers == 0 {
			return m, offset + 1<<(64-m.shift)
		}
	}
}

func fillLines(from square, attacks func(square, uint64) uint64) {
	for set := attacks(from, 0); set != 0; set &= set - 1 {
		to := first(set)
		between[from][to] = attacks(from, bit(to)) & attacks(to, bit(from))
		line[from][to] = attacks(from, 0)&attacks(to, 0) | bit(from) | bit(to)
	}
}

func (m *magic) slot(occupied uint64) uint64 {
	return (occupied&m.mask*m.multiplier>>(m.shift&63) + uint64(m.offset)) % sliderSlots
}

func rookAttacks(sq square, occupied uint64) uint64 {
	return sliderAttacks[rookMagics[sq&63].slot(occupied)]
}

func bishopAttacks(sq square, occupied uint64) uint64 {
	return sliderAttacks[bishopMagics[sq&63].slot(occupied)]
}

// attacksOf returns the squares that a man attacks from sq.
func attacksOf(man position.Piece, sq square, occupied uint64) uint64 {
	switch man.Kind() {
	case position.Pawn:
		return pawnAttacks[man.Color()][sq&63]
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
