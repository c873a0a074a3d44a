package syzygy

import "sync"

// square runs from a1 = 0 to h8 = 63.
type square = uint8

// XOR with these mirrors a square left to right, and top to bottom.
const (
	mirrorColumns square = 7
	mirrorRows    square = 56
)

const (
	pawnSquares = 48
	// pawnColumns is how many columns a leading pawn has after mirroring.
	pawnColumns = 4
)

func column(sq square) int { return int(sq & 7) }
func row(sq square) int    { return int(sq >> 3) }

// aboveDiagonal is positive above a1-h8, zero on it and negative below.
func aboveDiagonal(sq square) int { return row(sq) - column(sq) }

func transpose(sq square) square { return sq>>3 | sq&7<<3 }

// pawnPriority orders the pawn squares from 47 down to 0: outer columns first,
// then lower rows, then the queen's side. The highest pawn leads.
func pawnPriority(sq square) int {
	fromEdge := min(column(sq), 7-column(sq))
	return pawnSquares - 1 - (fromEdge*12 + (row(sq)-1)*2 + column(sq)/4)
}

// numbering holds the format's numbers for the placements of the leading pieces,
// which are the ones that use up the board's symmetries.
type numbering struct {
	// choose holds the binomial coefficients.
	choose [65][MaxPieces]uint64

	// pair numbers two kings and trio three different pieces. The first piece is in
	// the triangle a1-d1-d4, and the first one off the long diagonal is below it.
	pair         [32][64]uint16
	trio         [32][64][64]uint16
	pairs, trios uint64

	// pawnStart[n][sq] is the first number of n like pawns led from sq, and
	// pawnSets[n][c] is how many such sets are led from column c.
	pawnStart [MaxPieces][64]uint64
	pawnSets  [MaxPieces][pawnColumns]uint64
}

var sharedNumbering = sync.OnceValue(func() *numbering {
	n := new(numbering)
	n.fillBinomials()
	n.numberPairs()
	n.numberTrios()
	n.numberPawns()
	return n
})

func (n *numbering) fillBinomials() {
	for from := range n.choose {
		n.choose[from][0] = 1
		for k := 1; k < MaxPieces && from > 0; k++ {
			n.choose[from][k] = n.choose[from-1][k-1] + n.choose[from-1][k]
		}
	}
}

// triangle lists a1-d1-d4 in the format's order, the diagonal last.
func triangle() []square { return []square{1, 2, 3, 10, 11, 19, 0, 9, 18, 27} }

// onDiagonal counts the pieces on the long diagonal before the first one off it.
// It returns -1 if that piece is above the diagonal: the placement is then the
// mirror image of another, and has no number.
func onDiagonal(pieces ...square) int {
	for i, sq := range pieces {
		if side := aboveDiagonal(sq); side > 0 {
			return -1
		} else if side < 0 {
			return i
		}
	}
	return len(pieces)
}

// Placements are numbered in order of onDiagonal, then of their squares.

func (n *numbering) numberPairs() {
	for diagonal := range 3 {
		for _, a := range triangle() {
			for b := range square(64) {
				columns, rows := column(a)-column(b), row(a)-row(b)
				if apart := columns*columns > 1 || rows*rows > 1; apart && onDiagonal(a, b) == diagonal {
					n.pair[a][b] = uint16(n.pairs)
					n.pairs++
				}
			}
		}
	}
}

func (n *numbering) numberTrios() {
	for diagonal := range 4 {
		for _, a := range triangle() {
			for rest := range 64 * 64 {
				b, c := square(rest/64), square(rest%64)
				if a != b && a != c && b != c && onDiagonal(a, b, c) == diagonal {
					n.trio[a][b][c] = uint16(n.trios)
					n.trios++
				}
			}
		}
	}
}

func (n *numbering) numberPawns() {
	for pawns := 1; pawns < MaxPieces; pawns++ {
		for c := range square(pawnColumns) {
			for sq := c + 8; sq < 56; sq += 8 {
				n.pawnStart[pawns][sq] = n.pawnSets[pawns][c]
				n.pawnSets[pawns][c] += n.choose[pawnPriority(sq)][pawns-1]
			}
		}
	}
}
