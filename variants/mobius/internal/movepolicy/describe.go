package movepolicy

import (
	_ "embed"
	"encoding/binary"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/internal/policy"
	"halftwist/variants/mobius/internal/layout"
)

// The sorts of move. Each is followed by that of a piece that looks to be lost where it goes.
const (
	pawnSort = 2 * iota
	kingSort
	// sliderSort is for a rook along its lane, and then across; then the same for a queen.
	sliderSort
)

// usedAspects is how many bytes describe a move. Others would cost more time than they save.
const usedAspects = 4

//go:embed weights.bin
var file string

var weights = policy.Embedded(file)

// biases sums each sort's weights for the aspects that are always zero.
var biases = func() (sums [policy.Sorts]int32) {
	for sort := range sums {
		for aspect := usedAspects; aspect < policy.Aspects; aspect++ {
			sums[sort] += int32(weights[sort][aspect][0])
		}
	}
	return sums
}()

// aspects packs the used bytes of a policy.Description, so that they stay in a register.
type aspects uint32

func pack(origin, deed, place, cover int) aspects {
	return aspects(origin | deed<<8 | place<<16 | cover<<24)
}

// Rate rates quiet moves.
func (s *Survey) Rate(quiets []position.Move, ratings []int32) {
	ratings = ratings[:len(quiets)]
	for i, m := range quiets {
		sort, a := s.describe(m)
		of := &weights[sort&(policy.Sorts-1)]
		ratings[i] = policy.Rating(biases[sort&(policy.Sorts-1)] +
			int32(of[0][uint8(a)]) + int32(of[1][uint8(a>>8)]) + int32(of[2][uint8(a>>16)]) + int32(of[3][a>>24]))
	}
}

// Describe tells of quiet moves. The weights are fitted to the meaning of every bit,
// so any change here or in the survey calls for a refit.
func (s *Survey) Describe(quiets []position.Move) []policy.Description {
	described := make([]policy.Description, len(quiets))
	for i, m := range quiets {
		sort, a := s.describe(m)
		described[i].Sort = uint8(sort)
		binary.LittleEndian.PutUint32(described[i].Aspects[:], uint32(a))
	}
	return described
}

// describe tells what a slider does where it stops, and how it lies to their king. Its
// cover is how it lies to its own, or what ends the lane that it enters.
func (s *Survey) describe(m position.Move) (sort int, a aspects) {
	from, to, kind := m.From(), m.To(), m.Mover().Kind()
	switch kind {
	case position.Pawn:
		return s.describePawn(from, to)
	case position.King:
		return kingSort, s.describeKing(from, to)
	}
	isQueen := int(kind & 1)
	if from != s.mover {
		s.mover, s.origin = from, s.describeOrigin(from, isQueen)
	}
	sort = sliderSort + 4*isQueen + s.unsafe[isQueen].Bit(to)
	deed := s.aimsFrom(to, isQueen) | s.checks[isQueen].Bit(to)<<4 | s.theirs.All.Bit(to)<<5 | s.origin>>2&3<<6
	place := layout.Haunt(s.target, to) | s.phase<<6
	if strip.Lane(from) == strip.Lane(to) {
		return sort, pack(s.origin, deed, place, layout.Haunt(s.home, to)|s.peril<<6)
	}
	up, down := s.pieces.LaneEnds(to)
	return sort + 2, pack(s.origin, deed|s.aimsAlong(to, up, down, isQueen), place, s.pieces.FacesOf(to, up, down, s.us)|s.peril&1<<7)
}

// aimsFrom has a bit for each aim that a slider on a square has outside its lane.
func (s *Survey) aimsFrom(sq square, isQueen int) int {
	return int(s.aiming[isQueen&1][sq%strip.Lanes][sq/64%8] >> (sq & 60) & (1<<aims - 1))
}

// describeOrigin tells a slider's danger, what else is at stake, and what it would give up.
func (s *Survey) describeOrigin(from square, isQueen int) int {
	up, down := s.pieces.Neighbours(from)
	had := s.aimsFrom(from, isQueen) | s.aimsAlong(from, up, down, isQueen)
	return s.danger(from, isQueen) | s.stake*layout.One(from != s.dearest)<<2 | had&^(1<<aimPrey)<<4 | layout.IsEdge(from)<<4
}

func (s *Survey) aimsAlong(sq, up, down square, isQueen int) int {
	at, slots := &s.aimsAt[isQueen&1], &s.pieces.SlotAt
	return int(at[slots[up%position.SquareLimit]%layout.SlotLimit]|at[slots[down%position.SquareLimit]%layout.SlotLimit]) * layout.One(up != sq)
}

// paths holds the ranks that a side's pawn has yet to cross.
var paths = func() (table [2][128]strip.Ring) {
	for i := range 2 * strip.Ranks {
		us, rank := color(i%2), i/2
		for ahead := strip.Wrap(rank + layout.Heading(us, rank)); ahead%strip.Half != 0; ahead = strip.Wrap(ahead + layout.Heading(us, rank)) {
			table[us][rank] = table[us][rank].Or(strip.RingOf(ahead))
		}
	}
	return table
}()

// describePawn tells the pawn's danger, what it comes to attack and guard, how far it is
// and whether a pawn opposes it, and how it covered its king.
func (s *Survey) describePawn(from, to square) (sort int, a aspects) {
	l, us, them := s.pieces, s.us&1, s.us&1^1
	now, guarded := layout.PawnOn(us, to), s.ours.All.Bit(to)
	opposed := layout.One(l.PawnLanes[them][strip.Lane(from)].And(paths[us][strip.Rank(from)%128]) != strip.Ring{})
	met, enemies := now.Attacks&l.Occupied.Around(to), now.Attacks&l.Sides[them].Around(to)
	return pawnSort + s.theirs.All.Bit(to)&^guarded, pack(
		s.theirs.All.Bit(from)|s.ours.All.Bit(from)<<1|s.ours.Pawns.Bit(from)<<2|layout.IsEdge(from)<<3|s.peril<<4|s.stake<<6,
		layout.One(enemies != 0)|layout.One(enemies&^l.Pawns[them].Around(to) != 0)<<1|layout.One(met != enemies)<<2|
			guarded<<3|s.ours.Pawns.Bit(to)<<4|layout.One(layout.PawnOn(us, from).Step != to)<<5|s.stake<<6,
		int(now.Advance)+strip.Half*(opposed+2*layout.One(l.Sliders(them) != 0)),
		layout.Haunt(s.home, from)|s.phase<<6,
	)
}

// describeKing tells what the king walks toward, and its cover before and after.
func (s *Survey) describeKing(from, to square) aspects {
	if from != s.mover {
		s.mover, s.origin = from, s.wayToPawns(s.us)|s.wayToPawns(s.us^1)<<2|s.pieces.FacesFrom(from, s.us)<<4
	}
	l, us := s.pieces, s.us&1
	step := trend(strip.Wrap(strip.Rank(to)-strip.Rank(from)+1), 1) - 1
	toOurs, toTheirs := 1+step*(s.origin&3-1), 1+step*(s.origin>>2&3-1)
	force, ring := l.Force(us^1), strip.KingSteps(to)
	return pack(
		s.origin>>4|layout.One(strip.Lane(to) != strip.Lane(from))<<7,
		9*toOurs+3*toTheirs+trend(strip.Distance(from, s.target), strip.Distance(to, s.target))|force<<6,
		layout.IsEdge(from)|layout.IsEdge(to)<<1|min((ring&s.theirs.All.Around(to)).Count(), 3)<<2|s.peril<<4|s.stake<<6,
		min((ring&l.Pawns[us].Around(to)).Count(), 7)|min((strip.KingSteps(from)&l.Pawns[us].Around(from)).Count(), 7)<<3|s.phase<<6,
	)
}

// wayToPawns is 2 if a side's nearest pawn is up from our king, 0 if down, and else 1.
// A king that a queen hunts goes after none.
func (s *Survey) wayToPawns(owner color) int {
	if s.pieces.PiecesOf(s.us^1, position.Queen) != 0 {
		return 1
	}
	lanes := &s.pieces.PawnLanes[owner&1]
	above, below := layout.GapsTo(lanes[0].Or(lanes[1]).Or(lanes[2]).Or(lanes[3]), strip.Rank(s.home))
	return trend(below, above)
}

// trend is 0, 1 or 2, as a is below, at or above b.
func trend(a, b int) int { return layout.One(a >= b) + layout.One(a > b) }
