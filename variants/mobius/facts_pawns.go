package mobius

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
)

// mates counts the ways that a pawn stands to those of its side in one lane beside it.
const mates = 8

// mateIn classes the nearest of them: none, far behind, from two ranks behind to
// two ahead, or far ahead. A guard comes first.
func mateIn(lane uint64, ranks int) int {
	if near := lane << 2 >> (ranks & 63) % 32; near != 0 {
		return int(nearestMate[near])
	}
	if lane&(1<<(ranks&63)-1) != 0 {
		return 1
	}
	return (mates - 1) * one(lane != 0)
}

var nearestMate = func() (table [32]uint8) {
	for near := range table {
		for _, bit := range [...]int{4, 0, 3, 2, 1} {
			if near>>bit&1 != 0 {
				table[near] = uint8(2 + bit)
			}
		}
	}
	return table
}()

// guardingMate is the class of a pawn one rank behind.
const guardingMate = 3

// noteArc notes how the pawns of arc 0 (ranks 1-39) or 1 stand to each other.
func (s *sheet) noteArc(l *layout, arc int) {
	// Both are by the side from whose back rank the bits count.
	var own, other [2]files
	inArc := s.firstArc ^ -slots(arc)
	here := [2]slots{l.piecesOf(white, pawn) & inArc, l.piecesOf(black, pawn) & inArc}
	for c := range color(2) {
		for pieces := here[c]; pieces != 0; pieces &= pieces - 1 {
			sq := l.squares[pieces.first()]
			ranks := pawnOn(c, sq).advance
			own[c][strip.Lane(sq)+1] |= 1 << (ranks & 63)
			other[c^1][strip.Lane(sq)+1] |= 1 << ((strip.Half - ranks) & 63)
		}
	}
	s.passed &^= here[white] | here[black]
	for c := range color(2) {
		ours, theirs := &own[c], &other[c]
		for pieces := here[c]; pieces != 0; pieces &= pieces - 1 {
			sq := l.squares[pieces.first()]
			file, ranks := strip.Lane(sq)+1, int(pawnOn(c, sq).advance)
			path := pathOf(theirs, file, ranks)
			s.passed |= pieces & -pieces & -slots(one(path == passed))
			inner, outer := mateIn(ours[file+1], ranks), mateIn(ours[file-1], ranks)
			if file > strip.Lanes/2 {
				inner, outer = outer, inner
			}
			guarded := one(inner == guardingMate) | one(outer == guardingMate)
			piece := &s.pieces[pieces.first()]
			if stands := factOf(c, factAdvance+(2*path+guarded)*strip.Half+ranks); stands != piece[0] {
				piece[0] = stands
				piece[2], piece[3] = kingPlace(c, sq, one(path == passed), 0, l.kings[c]), kingPlace(c, sq, one(path == passed), 1, l.kings[c^1])
			}
			piece[1] = factOf(c, factShape+(path*(mates+1)+outer+mates*isEdge(sq))*mates+inner)
		}
		s.sides[c].arcs[arc&1] = factOf(c, factArc+5*min(here[c].count(), 4)+min(here[c^1].count(), 4))
	}
}

// A king within nearRanks of a pawn is placed exactly. Further off, only a passed
// pawn notes how many ranks he is ahead or behind.
const (
	nearRanks  = 4
	nearPlaces = lanePairs * (2*nearRanks + 1)
	farPlaces  = nearPlaces + strip.Ranks
)

// kingPlaces holds White's facts about a pawn and a king. It is by whether the pawn is
// passed, whether the king is the enemy's, their lanes, and his ranks ahead of it.
var kingPlaces = func() (table [2][2][strip.Lanes * strip.Lanes][256]fact) {
	for i := range 2 * len(table[0][0]) {
		whose, lanes := i%2, square(i/2)
		pair := lanePair(lanes/strip.Lanes, lanes)
		for along := 1 - strip.Ranks; along < strip.Ranks; along++ {
			ahead := (along+strip.Ranks+strip.Half)%strip.Ranks - strip.Half
			place := nearPlaces + strip.Half + ahead
			if max(ahead, -ahead) <= nearRanks {
				place = pair*(2*nearRanks+1) + nearRanks + ahead
				table[0][whose][lanes][uint8(along)] = factOf(color(whose), factNearKing+whose*nearPlaces+place)
			}
			table[1][whose][lanes][uint8(along)] = factOf(white, factPasserKing+whose*farPlaces+place)
		}
	}
	return table
}()

func kingPlace(owner color, sq square, isPassed, whose int, home square) fact {
	along := int8(home/strip.Lanes-sq/strip.Lanes) * pawnOn(owner, sq).heading
	return kingPlaces[isPassed&1][whose&1][sq%strip.Lanes*strip.Lanes+home%strip.Lanes][uint8(along)] ^ fact(owner)
}

// placeKing notes anew how each pawn stands to a king.
func (s *sheet) placeKing(l *layout, us color) {
	for whose := range 2 {
		owner := us ^ color(whose)
		for pieces := l.piecesOf(owner, pawn); pieces != 0; pieces &= pieces - 1 {
			slot := pieces.first()
			s.pieces[slot][2+whose] = kingPlace(owner, l.squares[slot], int(s.passed>>slot), whose, l.kings[us&1])
		}
	}
}

// A king's cover is his nearest pawn each way, in his own lane and those beside it.
const (
	coverLanes = 5
	coverGaps  = 6
)

var coverGap = bands(2, 3, 5, 9, strip.Half+1)

// gapsTo returns the ranks up and down to the nearest of a ring, as far as strip.Half+1.
func gapsTo(ring strip.Ring, rank int) (above, below int) {
	const far = strip.Half + 1
	switch {
	case ring == strip.Ring{}:
		return far, far
	case ring.And(strip.RingOf(rank)) != strip.Ring{}:
		return 0, 0
	}
	up, down := ring.Neighbours(rank)
	return min(strip.Wrap(up-rank), far), min(strip.Wrap(rank-down), far)
}

// noteKing notes where a king is, and how far he is from pawns.
func (s *sheet) noteKing(l *layout, us color) {
	home, side := l.kings[us&1], &s.sides[us&1]
	rank, lane := strip.Rank(home), strip.Lane(home)
	side.home = factOf(us, factHome+isEdge(home)*(strip.Half+1)+advance(us, home))
	side.covers, side.walks = [3]fact{}, [3]fact{}
	if l.sliders(us^1) != 0 {
		for other := max(0, lane-1); other <= min(strip.Lanes-1, lane+1); other++ {
			// The pairs are 0 and 1 for a king on the edge, and otherwise 4 to 6.
			pair := lanePair(home, square(other))
			above, below := gapsTo(l.pawnLanes[us&1][other], rank)
			side.covers[other-lane+1] = factOf(us, factCover+(pair-pair/4*2)*coverGaps*coverGaps+unordered(int(coverGap[above]), int(coverGap[below]), coverGaps))
		}
	}
	// A king walks to the pawns once no queen hunts him.
	for whose := 0; whose < 2 && l.piecesOf(us^1, queen) == 0; whose++ {
		if lanes := &l.pawnLanes[(int(us)^whose)&1]; l.piecesOf(us^color(whose), pawn) != 0 {
			above, below := gapsTo(lanes[0].Or(lanes[1]).Or(lanes[2]).Or(lanes[3]), rank)
			side.walks[whose] = factOf(us, factWalk+whose*(strip.Half+1)+min(above, below))
		}
	}
}

func (s *sheet) noteKingsApart(l *layout, us color) {
	s.sides[us&1].walks[2] = noFact
	if l.piecesOf(us^1, queen) == 0 && l.material(us) > l.material(us^1) {
		s.sides[us&1].walks[2] = factOf(us, factWalk+2*(strip.Half+1)+strip.Distance(l.kings[white], l.kings[black]))
	}
}

// notePawnThreats counts the pawns that a side attacks, and its own that are loose.
func (s *sheet) notePawnThreats(l *layout, us color, ours, theirs *reach) {
	var hanging, pressed, loose int
	for w := range strip.Words {
		loose += bits.OnesCount64(l.pawns[us&1][w] &^ ours.all[w])
		if attacked := l.pawns[us&1^1][w] & ours.all[w] &^ theirs.pawns[w]; attacked != 0 {
			hanging += bits.OnesCount64(attacked &^ theirs.all[w])
			pressed += bits.OnesCount64(attacked & theirs.all[w])
		}
	}
	side := &s.sides[us&1]
	side.pawnThreat = factOf(us^1, factPawnThreat+4*min(hanging, 2)+min(pressed, 3))
	side.loosePawns = factOf(us, factLoosePawns+min(loose, 6))
}

var (
	passerBand = bands(10, 20, 28, 34)
	// A passer tells apart what is first in its path, and first behind it.
	classAhead  = [occupants]uint8{ownPawn: 1, ownSlider: 1, ownKing: 1, theirSlider: 2, theirKing: 3}
	classBehind = [occupants]uint8{ownSlider: 1, theirSlider: 2}
)

// notePassers notes what helps or hinders each passed pawn, and who wins the race.
func (s *sheet) notePassers(l *layout, turn color, reaches *[2]reach) {
	s.passers = [mostPieces]fact{}
	for c := range s.sides {
		s.sides[c].race, s.sides[c].rival = noFact, noFact
	}
	if s.passed == 0 {
		return
	}
	runners := [2]runner{{noRace, noRace}, {noRace, noRace}}
	for pieces := s.passed; pieces != 0; pieces &= pieces - 1 {
		sq := l.squares[pieces.first()]
		us := l.at(sq).Color() & 1
		ours, theirs := &reaches[us], &reaches[us^1]
		ahead, behind := l.passerEnds(us, sq)
		stand := l.held(us, sq, ours, theirs)
		if theirs.all.Has(sq) {
			stand = 3 - ours.all.Bit(sq)
		}
		band := int(passerBand[pawnOn(us, sq).advance%64])
		s.passers[pieces.first()] = factOf(us, factPasserStand+((band*4+int(classAhead[ahead]))*3+int(classBehind[behind]))*4+stand)
		runners[us].enter(l, us, one(us == turn), sq, ahead)
	}
	for us := range color(2) {
		run := runners[us]
		if run.fastest != noRace {
			s.sides[us].rival = factOf(us^1, factRival+run.fastest)
		}
		if run.uncaught != noRace {
			s.sides[us].race = factOf(us, factRace+one(l.winsRace(us, one(us == turn), run, runners[us^1]))*strip.Half+run.uncaught)
		}
	}
}
