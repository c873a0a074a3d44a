package movepolicy

import (
	_ "embed"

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

type aspects = [policy.Aspects]uint8

//go:embed weights.bin
var file string

var weights = policy.Embedded(file)

// Rate rates quiet moves.
func (s *Survey) Rate(quiets []position.Move, ratings []int32) {
	var d policy.Description
	for i, m := range quiets {
		s.Describe(m, &d)
		ratings[i] = weights.Rate(&d)
	}
}

// Describe tells of a quiet move. The weights are fitted to the meaning of every bit,
// so any change here or in the survey calls for a refit.
func (s *Survey) Describe(m position.Move, d *policy.Description) {
	from, to, kind := m.From(), m.To(), m.Mover().Kind()
	stake := s.stake * layout.One(from != s.dearest)
	attacked := s.theirs.All.Bit(to)
	d.Aspects[0] = uint8(s.contest(from) | s.ours.All.Bit(from)<<5 | stake<<6)
	d.Aspects[1] = uint8(s.contest(to) | s.twice.Bit(to)<<5 | (s.theirs.Checks[0].Bit(to)|s.theirs.Checks[1].Bit(to))<<6 | s.theirs.All.Bit(from)<<7)
	switch kind {
	case position.Pawn:
		d.Sort = uint8(pawnSort + attacked&^s.ours.All.Bit(to))
		s.describePawn(from, to, stake, &d.Aspects)
	case position.King:
		d.Sort = kingSort
		s.describeKing(from, to, &d.Aspects)
	default:
		isQueen, across := int(kind&1), layout.One(strip.Lane(from) != strip.Lane(to))
		unsafe := s.theirs.Pawns.Bit(to) | s.theirs.Sliders[0].Bit(to)&isQueen | attacked&^s.twice.Bit(to)
		d.Sort = uint8(sliderSort + 4*isQueen + 2*across + unsafe)
		s.describeSlider(kind, from, to, across, stake, &d.Aspects)
	}
}

// describeSlider tells how the piece comes to lie to both kings, what it does there, and
// what it did before.
func (s *Survey) describeSlider(kind position.Kind, from, to square, across, stake int, a *aspects) {
	l := s.pieces
	if from != s.from {
		s.from = from
		up, down := l.Neighbours(from)
		aims, room := s.beside(kind, from, from)
		rest := room&7/2<<5 | layout.One(room&(3<<3) != 0)<<7
		s.before = [2]uint8{uint8(aims>>1 | rest), uint8((aims|s.along(kind, from, up)|s.along(kind, from, down))>>1 | rest)}
	}
	aims, room := s.beside(kind, from, to)
	if across == 0 {
		a[7] = uint8(layout.Haunt(s.target, from)%layout.Haunts | layout.Haunt(s.home, from)%layout.Haunts<<3 | s.peril<<6)
	} else {
		up, down := l.LaneEnds(to)
		aims |= s.along(kind, to, up) | s.along(kind, to, down)
		a[7] = uint8(l.FacesOf(to, up, down, s.us) | layout.IsEdge(from)<<7)
	}
	a[2] = uint8(layout.Haunt(s.target, to) | s.phase<<6)
	a[3] = uint8(layout.Haunt(s.home, to) | s.peril<<6)
	a[4], a[5], a[6] = uint8(aims|stake<<6), uint8(room), s.before[across&1]
}

// What a slider attacks or guards.
const (
	aimKing = 1 << iota
	aimPrey
	aimSlider
	aimLoosePawn
	aimHanging
	aimOwnSlider
)

// beside tells what a slider would aim at from a square, outside its lane. room counts its
// safe moves from there, and those that give check.
func (s *Survey) beside(kind position.Kind, from, sq square) (aims, room int) {
	l := s.pieces
	occupied := l.Occupied.Around(sq) &^ strip.WindowOf(sq, from)
	short := layout.ShortReach(kind, sq, occupied)
	aims = aimKing * s.checks[kind&1].Bit(sq)
	for w := short & occupied; w != 0; w &= w - 1 {
		aims |= s.along(kind, sq, w.First(sq))
	}
	safe := short &^ (occupied | s.theirs.All.Around(sq))
	checks := safe & s.checks[kind&1].Around(sq)
	return aims, min(safe.Count(), 7) | min(checks.Count(), 3)<<3 | layout.One(strip.Distance(sq, s.target) <= strip.Reach)<<5 | layout.IsEdge(sq)<<6
}

// along tells what a slider on a square gains by seeing the piece on another.
func (s *Survey) along(kind position.Kind, sq, end square) int {
	if end == sq {
		return 0
	}
	seen := s.pieces.At(end)
	return aimPrey*s.prey[kind&1].Bit(end) | aimLoosePawn*s.loose.Bit(end) | aimHanging*s.hanging.Bit(end) |
		aimSlider*layout.One(layout.Slides(seen, s.us^1)) | aimOwnSlider*(layout.One(layout.Slides(seen, s.us))&^s.ours.All.Bit(end))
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

// describePawn tells how far the pawn is and what stops it, how it lies to both kings,
// and what it comes to attack and guard.
func (s *Survey) describePawn(from, to square, stake int, a *aspects) {
	l, us, them := s.pieces, s.us&1, s.us&1^1
	lane, ranks, theirs := strip.Lane(from), paths[us][strip.Rank(from)%128], &l.PawnLanes[them]
	stoppers := theirs[max(lane-1, 0)].Or(theirs[lane]).Or(theirs[min(lane+1, strip.Lanes-1)])
	path := layout.One(stoppers.And(ranks) != strip.Ring{}) + layout.One(theirs[lane].And(ranks) != strip.Ring{})
	was, now := layout.PawnOn(us, from), layout.PawnOn(us, to)
	theirPawns := l.Pawns[them].Around(to)
	ahead, behind := l.PasserEnds(us, from)
	a[2] = now.Advance + uint8(strip.Half*(path+3*layout.One(l.Sliders(them) != 0)))
	a[3] = uint8(layout.Haunt(s.home, from) | s.phase<<6)
	a[4] = uint8(layout.Haunt(s.home, to) | s.peril<<6)
	a[5] = uint8(meets(&l.Sides[them], to, now.Attacks&^theirPawns) | layout.One(now.Attacks&theirPawns != 0)<<1 |
		meets(&l.Pawns[us], to, now.Attacks)<<2 | meets(&l.Pawns[us], from, was.Attacks)<<3 | layout.One(was.Step != to)<<4 | stake<<6)
	a[6] = uint8(ahead*layout.Occupants + behind | layout.IsEdge(from)<<6 | s.ours.All.Bit(to)<<7)
	a[7] = uint8(layout.Haunt(s.target, to) | path<<6)
}

// describeKing tells what the king walks toward, and its cover before and after.
func (s *Survey) describeKing(from, to square, a *aspects) {
	l, us, them := s.pieces, s.us&1, s.us&1^1
	if from != s.from {
		s.from, s.before = from, [2]uint8{s.wayToPawns(us), s.wayToPawns(them)}
	}
	step := trend(strip.Wrap(strip.Rank(to)-strip.Rank(from)+1), 1)
	toward := func(way uint8) int { return 1 + (step-1)*(int(way)-1) }
	force, was, now := l.Force(them), strip.KingSteps(from), strip.KingSteps(to)
	newFaces := 0
	if strip.Lane(to) != strip.Lane(from) {
		up, down := l.LaneEnds(to)
		newFaces = l.FacesOf(to, up, down, us)
	}
	a[2] = uint8(9*toward(s.before[0]) + 3*toward(s.before[1]) + trend(strip.Distance(from, s.target), strip.Distance(to, s.target)) | force<<6)
	a[3] = uint8(l.FacesFrom(from, us) | s.peril&1<<7)
	a[4] = uint8(newFaces | s.peril&1<<7)
	a[5] = uint8(layout.IsEdge(from) | layout.IsEdge(to)<<1 | trend(layout.Advance(us, to), layout.Advance(us, from))<<2 | s.peril<<4 | force<<6)
	a[6] = uint8(min((now&s.theirs.All.Around(to)).Count(), 3) | min(int(s.ours.RingAttacks), 3)<<2 |
		meets(&s.hanging, to, now)<<4 | meets(&s.loose, to, now)<<5 | meets(&s.prey[1], to, now)<<6)
	a[7] = uint8(min((now&l.Pawns[us].Around(to)).Count(), 7) | min((was&l.Pawns[us].Around(from)).Count(), 7)<<3 | s.phase<<6)
}

// wayToPawns is 2 if a side's nearest pawn is up from our king, 0 if down, and else 1.
func (s *Survey) wayToPawns(owner color) uint8 {
	lanes := &s.pieces.PawnLanes[owner&1]
	above, below := layout.GapsTo(lanes[0].Or(lanes[1]).Or(lanes[2]).Or(lanes[3]), strip.Rank(s.home))
	return uint8(trend(below, above))
}

// trend is 0, 1 or 2, as a is below, at or above b.
func trend(a, b int) int { return layout.One(a >= b) + layout.One(a > b) }
