package movepolicy

import (
	"cmp"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// Survey holds what the descriptions of all the mover's quiet moves have in common.
type Survey struct {
	occupied uint64
	// The opponent's pieces; pieces are its knights, bishops and rooks. One more attacker
	// may win those that are pressed. ring is the squares around its king.
	king, queens, pieces, pawns, pressed, ring uint64
	// hanging are the mover's pieces that the opponent could take at a gain. The kernel
	// loads these two and the six above as one vector.
	hanging, dearestHanging uint64
	// Each kind of the mover's gains by taking its prey, and is lost where it is unsafe.
	prey, unsafe [position.KindLimit]uint64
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
func (s *Survey) Take(b *bb.Placement, attacks *bb.AttackMap, state *position.State) {
	us, them := state.Turn&1, state.Turn.Other()&1
	s.occupied = b.Occupied()
	var ours, theirs control
	ours.find(attacks.Side(us))
	theirs.find(attacks.Side(them))
	s.findPrey(b, them, &ours, &theirs)
	s.findDanger(b, us, &ours, &theirs)
	s.findContest(b, us, &ours, &theirs)
	s.findTerrain(b, us)
	s.interleave()

	const nonPawnsPerPhase = 4
	s.place = 56*uint8(us) | 7*uint8(b.King(us)>>2&1) | min((state.NonPawnPieces[0]+state.NonPawnPieces[1])/nonPawnsPerPhase, 3)<<6
}

func (c *control) find(by *[position.KindLimit]uint64) {
	c.pawn = by[position.Pawn]
	knight := c.pawn | by[position.Knight]
	c.minor = knight | by[position.Bishop]
	c.rook = c.minor | by[position.Rook]
	c.queen, c.all = c.rook|by[position.Queen], by[position.NoKind]
	c.twice = by[bb.Twice] | c.pawn&by[position.Knight] | knight&by[position.Bishop] | c.minor&by[position.Rook] |
		c.rook&by[position.Queen] | c.queen&by[position.King]
}

func (s *Survey) findPrey(b *bb.Placement, them color, ours, theirs *control) {
	pieces := b.Side(them)
	s.king, s.queens, s.pawns = b.Of(them, position.King), b.Of(them, position.Queen), b.Of(them, position.Pawn)
	s.pieces, s.ring = pieces&^(s.king|s.queens|s.pawns), bb.KingAttacks[b.King(them)]
	s.pressed = pieces & ours.all &^ theirs.twice &^ theirs.pawn
	ofAll := pieces&^theirs.all | s.king
	ofMinors := ofAll | b.Straights(them)
	p := &s.prey
	p[position.Pawn], p[position.Knight], p[position.Bishop] = ofAll|pieces&^s.pawns, ofMinors, ofMinors
	p[position.Rook], p[position.Queen], p[position.King] = ofAll|s.queens, ofAll, ofAll
}

func (s *Survey) findDanger(b *bb.Placement, us color, ours, theirs *control) {
	pawns, queens := b.Of(us, position.Pawn), b.Of(us, position.Queen)
	outnumbered := theirs.twice &^ ours.pawn
	// A piece is itself one of those that attack the square it goes to.
	lost := theirs.all&^ours.twice | outnumbered
	u := &s.unsafe
	u[position.Pawn], u[position.Knight], u[position.Bishop] = theirs.all&^ours.all, lost|theirs.pawn, lost|theirs.pawn
	u[position.Rook], u[position.Queen], u[position.King] = lost|theirs.minor, lost|theirs.rook, lost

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
	for set := wards & ours.all &^ ours.pawn; set != 0; set &= set - 1 {
		guards |= b.Attackers(bb.First(set), us, s.occupied)
	}
	byMinor, byRook, byQueen, byKing := theirs.minor&^theirs.pawn, theirs.rook&^theirs.minor, theirs.queen&^theirs.rook, theirs.all&^theirs.queen
	c := &s.contest
	c[0], c[1], c[2], c[3] = theirs.pawn|byRook|byKing, byMinor|byRook, byQueen|byKing, theirs.twice
	c[4], c[5], c[6], c[7] = ours.all, ours.twice, ours.pawn, guards
}

// findTerrain marks what lies before and behind the pawns, what an enemy pawn's
// step would attack, and whether the opponent has a queen.
func (s *Survey) findTerrain(b *bb.Placement, us color) {
	them, pawns := us.Other(), b.Of(us, position.Pawn)
	theirFront := ahead(them, s.pawns)
	kicks := bb.PawnSpan(them, bb.Shift(s.pawns, bb.PawnStep(them))&^s.occupied&^bb.LastRanks)
	everywhere := -uint64(bb.Some(s.queens))
	t := &s.terrain
	t[0], t[1], t[2], t[3] = theirFront, theirFront&^bb.FileA>>1|theirFront&^bb.FileH<<1, ahead(us, pawns), ahead(them, pawns)
	t[4], t[5], t[6], t[7] = kicks, everywhere, 0, 0
}

// ahead returns the squares in front of a side's pawns, on their files.
func ahead(c color, pawns uint64) uint64 {
	up, down := pawns<<8|pawns<<16, pawns>>8|pawns>>16
	up, down = up|up<<16, down|down>>16
	if c == position.Black {
		return down | down>>32
	}
	return up | up<<32
}
