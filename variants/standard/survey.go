package standard

import (
	"cmp"
	"math/bits"

	"halftwist/position"
)

// survey holds what the looks of all the mover's quiet moves have in common.
type survey struct {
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
	// place, by exclusive or, turns a square to the mover's view, with its king on the
	// left, and puts the phase of the game in the top two bits.
	place            uint8
	contest, terrain layers
}

// control is the squares that one side attacks: by pawns, by nothing dearer than a
// bishop, a rook or a queen, at all, and twice or more.
type control struct{ pawn, minor, rook, queen, all, twice uint64 }

func (s *survey) take(b *Board) {
	state := b.State()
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
	s.place = 56*uint8(us) | 7*uint8(b.king(us)>>2&1) | min((state.NonPawnPieces[0]+state.NonPawnPieces[1])/nonPawnsPerPhase, 3)<<6
}

func (s *survey) findControl(b *Board, side color, c *control) {
	pawns := b.of(side, position.Pawn)
	left, right := shift(pawns&^fileA>>1, pawnStep(side)), shift(pawns&^fileH<<1, pawnStep(side))
	all, twice := left|right, left&right
	add := func(sq square, attacks uint64) {
		s.reach[sq&63], all, twice = attacks, all|attacks, twice|all&attacks
	}
	c.pawn = all
	for set := b.of(side, position.Knight); set != 0; set &= set - 1 {
		add(first(set), knightAttacks[first(set)])
	}
	for set := b.of(side, position.Bishop); set != 0; set &= set - 1 {
		add(first(set), bishopAttacks(first(set), s.occupied))
	}
	c.minor = all
	for set := b.of(side, position.Rook); set != 0; set &= set - 1 {
		add(first(set), rookAttacks(first(set), s.occupied))
	}
	c.rook = all
	for set := b.of(side, position.Queen); set != 0; set &= set - 1 {
		add(first(set), rookAttacks(first(set), s.occupied)|bishopAttacks(first(set), s.occupied))
	}
	c.queen = all
	add(b.king(side), kingAttacks[b.king(side)])
	c.all, c.twice = all, twice
}

func (s *survey) findPrey(b *Board, them color, ours, theirs *control) {
	pieces := b.side(them)
	s.king, s.queens, s.pawns = b.of(them, position.King), b.of(them, position.Queen), b.of(them, position.Pawn)
	s.pieces, s.ring = pieces&^(s.king|s.queens|s.pawns), kingAttacks[b.king(them)]
	s.pressed = pieces & ours.all &^ theirs.twice &^ theirs.pawn
	ofAll := pieces&^theirs.all | s.king
	ofMinors := ofAll | b.straights(them)
	s.prey = [...]uint64{position.Pawn: ofAll | pieces&^s.pawns, ofMinors, ofMinors, ofAll | s.queens, ofAll, ofAll, 0}
}

func (s *survey) findDanger(b *Board, us color, ours, theirs *control) {
	pawns, queens := b.of(us, position.Pawn), b.of(us, position.Queen)
	outnumbered := theirs.twice &^ ours.pawn
	// A piece is itself one of those that attack the square it goes to.
	lost := theirs.all&^ours.twice | outnumbered
	s.unsafe = [...]uint64{position.Pawn: theirs.all &^ ours.all, lost | theirs.pawn, lost | theirs.pawn, lost | theirs.minor, lost | theirs.rook, lost, 0}

	s.hanging = (theirs.all&^ours.all | outnumbered&^ours.twice | theirs.pawn&^pawns | theirs.minor&b.of(us, position.Rook) | theirs.rook&queens) &
		b.side(us) &^ b.of(us, position.King)
	dearest := cmp.Or(s.hanging&queens, s.hanging&^pawns, s.hanging)
	s.dearestHanging = dearest & -dearest
	for i, left := range [...]uint64{s.hanging, s.hanging &^ s.dearestHanging} {
		s.stakes[i] = (some(left) + some(left&^pawns) + some(left&queens)) << 6
	}
}

// findContest spends three bits on the opponent's cheapest attacker. Guards are
// the pieces that alone defend another from attack.
func (s *survey) findContest(b *Board, us color, ours, theirs *control) {
	pawns := b.of(us, position.Pawn)
	wards := b.side(us) & theirs.all &^ ours.twice &^ b.of(us, position.King)
	guards := pawnSpan(us.Other(), wards&^homeRank(us)) & pawns
	for set := b.side(us) &^ pawns; set != 0; set &= set - 1 {
		guards |= set & -set & -uint64(some(s.reach[first(set)]&wards))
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
func (s *survey) findTerrain(b *Board, us color) {
	them, pawns := us.Other(), b.of(us, position.Pawn)
	theirFront := ahead(them, s.pawns)
	kicks := pawnSpan(them, shift(s.pawns, pawnStep(them))&^s.occupied&^lastRanks)
	everywhere := -uint64(some(s.queens))
	s.terrain = layers{theirFront, theirFront&^fileA>>1 | theirFront&^fileH<<1, ahead(us, pawns), ahead(them, pawns), kicks, everywhere}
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
