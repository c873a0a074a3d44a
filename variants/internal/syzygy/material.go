package syzygy

import (
	"math/bits"
	"strings"

	"halftwist/position"
	"halftwist/variants/standard"
)

// MaxPieces is the size of the largest tables, kings included.
const MaxPieces = 7

// material counts the pieces of an ending, in four bits for each position.Piece.
type material uint64

func (m material) with(p position.Piece, n int) material { return m + material(n)<<(4*p) }

func (m material) count(p position.Piece) int { return int(m >> (4 * p) & 15) }

// swapped exchanges the colours.
func (m material) swapped() material { return material(bits.RotateLeft64(uint64(m), 32)) }

func (m material) symmetric() bool { return m == m.swapped() }

func (m material) pawns(c position.Color) int { return m.count(position.NewPiece(c, position.Pawn)) }

func (m material) hasPawns() bool { return m.pawns(position.White)+m.pawns(position.Black) > 0 }

func (m material) pieces() int {
	total := 0
	for p := range position.Piece(position.PieceLimit) {
		total += m.count(p)
	}
	return total
}

// singles counts the pieces that have no twin, the kings among them.
func (m material) singles() int {
	total := 0
	for p := range position.Piece(position.PieceLimit) {
		if m.count(p) == 1 {
			total++
		}
	}
	return total
}

func materialOf(b *standard.Board) material {
	var m material
	for pieces := b.Occupied(); pieces != 0; pieces &= pieces - 1 {
		m = m.with(b.PieceAt(position.Square(bits.TrailingZeros64(pieces))), 1)
	}
	return m
}

// parseMaterial reads a name such as "KRPvKR", in any letter case.
func parseMaterial(name string) (material, bool) {
	white, black, found := strings.Cut(strings.ToUpper(name), "V")
	if pieces := len(white) + len(black); !found || pieces < 3 || pieces > MaxPieces {
		return 0, false
	}
	var m material
	for side, letters := range [...]string{white, black} {
		for _, letter := range []byte(letters) {
			kind := position.PieceFromLetter(letter).Kind()
			if kind == position.NoKind {
				return 0, false
			}
			m = m.with(position.NewPiece(position.Color(side), kind), 1)
		}
		if m.count(position.NewPiece(position.Color(side), position.King)) != 1 {
			return 0, false
		}
	}
	return m, true
}
