package nnue

// The first networks all saw chess's pieces on their squares, so these names say
// nothing of feature sets.

// BucketRows is the number of rows for one king zone in chess.
//
// Deprecated: A feature set's Layout gives its rows.
const BucketRows = 2 * 6 * 64

// firstInputs are those of every file of version 1.
var firstInputs = inputs{name: "chess-men", zoneRows: BucketRows}

// New returns a network for the feature set "chess-men", whose weights are all zero.
func New(shape Shape) (*Network, error) { return newNetwork(shape, firstInputs) }

// View returns, for a chess king that sees the board from White's end, its zone
// and what to XOR every square with.
//
// Deprecated: A feature set lists a position's rows.
func (s *Shape) View(king int) (zone, mirror int) {
	mirror = king >> 2 & 1 * 7
	return int(s.Zones[(king>>3*4+(king^mirror)&3)&31]), mirror
}
