package movepolicy

import (
	"cmp"
	"math/bits"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// Survey holds what the descriptions of all the mover's quiet moves have in common.
type Survey struct {
	occupied uint64
	// reach holds the attacks of each piece but the pawns.
	reach [64]uint64
	// The opponent's pieces; pieces are its knights, bishops and rooks. One more attacker
	// may win those that are pressed. ring is the squares around its king.
	king, queens, pieces, pawns, pressed, ring uint64
	// Each kind of the mover's gains by taking its prey, and is lost where it is unsafe.
	prey, unsafe [position.KindLimit]uint64
	// hanging are the mover's pieces that the opponent could take at a gain.
	hanging, dearestHanging uint64
	// stakes tells in its top two bits what still hangs after a move by any other
	// piece than dearestHanging, and after one by that piece.
	stakes [2]uint8
	// place, by exclusive or, turns a square to the mover's perspective, with its king on the
	// left, and puts the phase of the game in the top two bits.
	place            uint8
	contest, terrain layers
}

// control is the squares that one side attacks: by pawns, by nothing dearer than a
// bishop, a rook or a queen, at all, and twice or more.
type control struct{ pawn, minor, rook, queen, all, twice uint64 }

// Take surveys a position.
func (s *Survey) Take(b *bb.Placement, state *position.State) {
	us, them := state.Turn&1, state.Turn.Other()&1
	s.occupied = b.Occupied()
	var ours, theirs control
	s.findControl(b, us, &ours)
	s.findControl(b, them, &theirs)
	s.findPrey(b, them, &ours, &theirs)
	s.findDanger(b, us, &ours, &theirs)
	s.findContest(b, us, &ours, &theirs)
	s.findTerrain(b, us)

	const nonPawnsPerPhase = 4
	s.place = 56*uint8(us) | 7*uint8(b.King(us)>>2&1) | min((state.NonPawnPieces[0]+state.NonPawnPieces[1])/nonPawnsPerPhase, 3)<<6
}

func (s *Survey) findControl(b *bb.Placement, side color, c *control) {
	pawns := b.Of(side, position.Pawn)
	left, right := bb.Shift(pawns&^bb.FileA>>1, bb.PawnStep(side)), bb.Shift(pawns&^bb.FileH<<1, bb.PawnStep(side))
	all, twice := left|right, left&right
	add := func(sq square, attacks uint64) {
		s.reach[sq&63], all, twice = attacks, all|attacks, twice|all&attacks
	}
	c.pawn = all
	for set := b.Of(side, position.Knight); set != 0; set &= set - 1 {
		add(bb.First(set), bb.KnightAttacks[bb.First(set)])
	}
	for set := b.Of(side, position.Bishop); set != 0; set &= set - 1 {
		add(bb.First(set), bb.BishopAttacks(bb.First(set), s.occupied))
	}
	c.minor = all
	for set := b.Of(side, position.Rook); set != 0; set &= set - 1 {
		add(bb.First(set), bb.RookAttacks(bb.First(set), s.occupied))
	}
	c.rook = all
	for set := b.Of(side, position.Queen); set != 0; set &= set - 1 {
		add(bb.First(set), bb.RookAttacks(bb.First(set), s.occupied)|bb.BishopAttacks(bb.First(set), s.occupied))
	}
	c.queen = all
	add(b.King(side), bb.KingAttacks[b.King(side)])
	c.all, c.twice = all, twice
}

func (s *Survey) findPrey(b *bb.Placement, them color, ours, theirs *control) {
	pieces := b.Side(them)
	s.king, s.queens, s.pawns = b.Of(them, position.King), b.Of(them, position.Queen), b.Of(them, position.Pawn)
	s.pieces, s.ring = pieces&^(s.king|s.queens|s.pawns), bb.KingAttacks[b.King(them)]
	s.pressed = pieces & ours.all &^ theirs.twice &^ theirs.pawn
	ofAll := pieces&^theirs.all | s.king
	ofMinors := ofAll | b.Straights(them)
	s.prey = [...]uint64{position.Pawn: ofAll | pieces&^s.pawns, ofMinors, ofMinors, ofAll | s.queens, ofAll, ofAll, 0}
}

func (s *Survey) findDanger(b *bb.Placement, us color, ours, theirs *control) {
	pawns, queens := b.Of(us, position.Pawn), b.Of(us, position.Queen)
	outnumbered := theirs.twice &^ ours.pawn
	// A piece is itself one of those that attack the square it goes to.
	lost := theirs.all&^ours.twice | outnumbered
	s.unsafe = [...]uint64{position.Pawn: theirs.all &^ ours.all, lost | theirs.pawn, lost | theirs.pawn, lost | theirs.minor, lost | theirs.rook, lost, 0}

	s.hanging = (theirs.all&^ours.all | outnumbered&^ours.twice | theirs.pawn&^pawns | theirs.minor&b.Of(us, position.Rook) | theirs.rook&queens) &
		b.Side(us) &^ b.Of(us, position.King)
	dearest := cmp.Or(s.hanging&queens, s.hanging&^pawns, s.hanging)
	s.dearestHanging = dearest & -dearest
	for i, left := range [...]uint64{s.hanging, s.hanging &^ s.dearestHanging} {
		s.stakes[i] = (bb.Some(left) + bb.Some(left&^pawns) + bb.Some(left&queens)) << 6
	}
}

// findContest spends three bits on the opponent's cheapest attacker. Guards are
// the pieces that alone defend another from attack.
func (s *Survey) findContest(b *bb.Placement, us color, ours, theirs *control) {
	pawns := b.Of(us, position.Pawn)
	wards := b.Side(us) & theirs.all &^ ours.twice &^ b.Of(us, position.King)
	guards := bb.PawnSpan(us.Other(), wards&^bb.HomeRank(us)) & pawns
	for set := b.Side(us) &^ pawns; set != 0; set &= set - 1 {
		guards |= set & -set & -uint64(bb.Some(s.reach[bb.First(set)]&wards))
	}
	byMinor, byRook, byQueen, byKing := theirs.minor&^theirs.pawn, theirs.rook&^theirs.minor, theirs.queen&^theirs.rook, theirs.all&^theirs.queen
	s.contest = layers{
		theirs.pawn | byRook | byKing, byMinor | byRook, byQueen | byKing, theirs.twice,
		ours.all, ours.twice, ours.pawn, guards,
	}
	s.contest.interleave()
}

// findTerrain marks what lies before and behind the pawns, what an enemy pawn's
// step would attack, and whether the opponent has a queen.
func (s *Survey) findTerrain(b *bb.Placement, us color) {
	them, pawns := us.Other(), b.Of(us, position.Pawn)
	theirFront := ahead(them, s.pawns)
	kicks := bb.PawnSpan(them, bb.Shift(s.pawns, bb.PawnStep(them))&^s.occupied&^bb.LastRanks)
	everywhere := -uint64(bb.Some(s.queens))
	s.terrain = layers{theirFront, theirFront&^bb.FileA>>1 | theirFront&^bb.FileH<<1, ahead(us, pawns), ahead(them, pawns), kicks, everywhere}
	s.terrain.interleave()
}

// ahead returns the squares in front of a side's pawns, on their files.
func ahead(c color, pawns uint64) uint64 {
	if c == position.Black {
		return bits.ReverseBytes64(ahead(position.White, bits.ReverseBytes64(pawns)))
	}
	pawns |= pawns << 8
	pawns |= pawns << 16
	return (pawns | pawns<<32) << 8
}
