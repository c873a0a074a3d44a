package bitboard

import "halftwist/position"

// AttackMap holds, for each Piece, the squares that such pieces attack. A side's
// NoKind has all that it attacks, and its Twice what two pieces of one kind do.
type AttackMap [position.PieceLimit]uint64

// Twice is the place in an AttackMap that no kind of piece takes.
const Twice position.Kind = 7

// Side returns one side's half of the map, by Kind.
func (a *AttackMap) Side(c color) *[position.KindLimit]uint64 {
	return (*[position.KindLimit]uint64)(a[uint(c&1)<<3:])
}

func (a *AttackMap) findGo(p *Placement) {
	occupied := p.Occupied()
	for c := range color(2) {
		pawns := p.Of(c, position.Pawn)
		left, right := Shift(pawns&^FileA>>1, PawnStep(c)), Shift(pawns&^FileH<<1, PawnStep(c))
		twice := left & right
		var knights, bishops, rooks, queens uint64
		for set := p.Of(c, position.Knight); set != 0; set &= set - 1 {
			reach := KnightAttacks[First(set)]
			twice, knights = twice|knights&reach, knights|reach
		}
		for set := p.Of(c, position.Bishop); set != 0; set &= set - 1 {
			reach := BishopAttacks(First(set), occupied)
			twice, bishops = twice|bishops&reach, bishops|reach
		}
		for set := p.Of(c, position.Rook); set != 0; set &= set - 1 {
			reach := RookAttacks(First(set), occupied)
			twice, rooks = twice|rooks&reach, rooks|reach
		}
		for set := p.Of(c, position.Queen); set != 0; set &= set - 1 {
			reach := RookAttacks(First(set), occupied) | BishopAttacks(First(set), occupied)
			twice, queens = twice|queens&reach, queens|reach
		}
		side, king := a.Side(c), KingAttacks[p.King(c)]
		side[0], side[1], side[2], side[3] = left|right|knights|bishops|rooks|queens|king, left|right, knights, bishops
		side[4], side[5], side[6], side[7] = rooks, queens, king, twice
	}
}
