//go:build !purego

package bitboard

// Find fills the map.
func (a *AttackMap) Find(p *Placement) {
	switch {
	case HasByteVectors:
		findAVX512(a, p)
	case HasVectors:
		findAVX2(a, p)
	default:
		a.findGo(p)
	}
}

//go:noescape
func findAVX2(a *AttackMap, p *Placement)

//go:noescape
func findAVX512(a *AttackMap, p *Placement)

// A heading gives each of a vector's four lanes a direction: how far it shifts a set,
// and where it may land. The first two of a list go up the board, and the others down.
//
//nolint:unused // the linter does not read assembly
type heading struct{ by, lands [4]uint64 }

//nolint:unused // the linter does not read assembly
const (
	notA, notH, anywhere = ^FileA, ^FileH, ^uint64(0)
	notAB, notGH         = notA &^ (FileA << 1), notH &^ (FileH >> 1)
)

//nolint:unused // the linter does not read assembly
var (
	// slides are for bishops, rooks, queens as bishops and queens as rooks.
	slides = [4]heading{
		{[4]uint64{9, 1, 9, 1}, [4]uint64{notA, notA, notA, notA}},
		{[4]uint64{7, 8, 7, 8}, [4]uint64{notH, anywhere, notH, anywhere}},
		{[4]uint64{9, 1, 9, 1}, [4]uint64{notH, notH, notH, notH}},
		{[4]uint64{7, 8, 7, 8}, [4]uint64{notA, anywhere, notA, anywhere}},
	}
	// jumps are for White's pawns, Black's pawns, and knights twice over.
	jumps = [4]heading{
		{[4]uint64{9, 0, 6, 10}, [4]uint64{notA, 0, notGH, notAB}},
		{[4]uint64{7, 0, 15, 17}, [4]uint64{notH, 0, notH, notA}},
		{[4]uint64{0, 9, 6, 10}, [4]uint64{0, notH, notAB, notGH}},
		{[4]uint64{0, 7, 15, 17}, [4]uint64{0, notA, notA, notH}},
	}
)
