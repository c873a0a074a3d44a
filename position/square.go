package position

// Square numbers a square from 0. The numbering is the board's own; Rules
// translates it to columns, rows and names.
type Square uint16

// SquareLimit is above every Square of every board.
const SquareLimit = 512

// SquareSet holds one bit for each square.
type SquareSet [SquareLimit / 64]uint64

// Has reports whether the square is in the set.
func (s *SquareSet) Has(sq Square) bool { return s[sq%SquareLimit/64]>>(sq%64)&1 != 0 }

// Bit is Has as 1 or 0, for arithmetic without a branch.
func (s *SquareSet) Bit(sq Square) int { return int(s[sq%SquareLimit/64] >> (sq % 64) & 1) }

// Add puts the square in the set.
func (s *SquareSet) Add(sq Square) { s[sq%SquareLimit/64] |= 1 << (sq % 64) }
