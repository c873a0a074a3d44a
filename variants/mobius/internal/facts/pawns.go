package facts

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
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
	return (mates - 1) * layout.One(lane != 0)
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
func (s *sheet) noteArc(l *layout.Layout, arc int) {
	// Both are by the side from whose back rank the bits count.
	var own, other [2]layout.Files
	inArc := s.firstArc ^ -layout.Slots(arc)
	here := [2]layout.Slots{l.PiecesOf(position.White, position.Pawn) & inArc, l.PiecesOf(position.Black, position.Pawn) & inArc}
	for c := range color(2) {
		for pieces := here[c]; pieces != 0; pieces &= pieces - 1 {
			sq := l.Squares[pieces.First()]
			ranks := layout.PawnOn(c, sq).Advance
			own[c][strip.Lane(sq)+1] |= 1 << (ranks & 63)
			other[c^1][strip.Lane(sq)+1] |= 1 << ((strip.Half - ranks) & 63)
		}
	}
	s.passed &^= here[position.White] | here[position.Black]
	for c := range color(2) {
		ours, theirs := &own[c], &other[c]
		for pieces := here[c]; pieces != 0; pieces &= pieces - 1 {
			sq := l.Squares[pieces.First()]
			file, ranks := strip.Lane(sq)+1, int(layout.PawnOn(c, sq).Advance)
			path := layout.PathOf(theirs, file, ranks)
			s.passed |= pieces & -pieces & -layout.Slots(layout.One(path == layout.Passed))
			inner, outer := mateIn(ours[file+1], ranks), mateIn(ours[file-1], ranks)
			if file > strip.Lanes/2 {
				inner, outer = outer, inner
			}
			guarded := layout.One(inner == guardingMate) | layout.One(outer == guardingMate)
			piece := &s.pieces[pieces.First()]
			if stands := factOf(c, factAdvance+(2*path+guarded)*strip.Half+ranks); stands != piece[0] {
				piece[0] = stands
				piece[2], piece[3] = kingPlace(c, sq, layout.One(path == layout.Passed), 0, l.Kings[c]), kingPlace(c, sq, layout.One(path == layout.Passed), 1, l.Kings[c^1])
			}
			piece[1] = factOf(c, factShape+(path*(mates+1)+outer+mates*layout.IsEdge(sq))*mates+inner)
		}
		s.sides[c].arcs[arc&1] = factOf(c, factArc+5*min(here[c].Count(), 4)+min(here[c^1].Count(), 4))
	}
}

// A king within nearRanks of a pawn is placed exactly. Further off, only a passed
// pawn notes how many ranks it is ahead or behind.
const (
	nearRanks  = 4
	nearPlaces = layout.LanePairs * (2*nearRanks + 1)
	farPlaces  = nearPlaces + strip.Ranks
)

// kingPlaces holds White's facts about a pawn and a king. It is by the king's ranks
// ahead of the pawn, whether the pawn is passed, whether the king is the enemy's, and their lanes.
var kingPlaces = func() (table [256][2][2][strip.Lanes * strip.Lanes]fact) {
	for i := range 2 * len(table[0][0][0]) {
		whose, lanes := i%2, square(i/2)
		pair := layout.LanePair(lanes/strip.Lanes, lanes)
		for along := 1 - strip.Ranks; along < strip.Ranks; along++ {
			ahead := (along+strip.Ranks+strip.Half)%strip.Ranks - strip.Half
			place := nearPlaces + strip.Half + ahead
			if max(ahead, -ahead) <= nearRanks {
				place = pair*(2*nearRanks+1) + nearRanks + ahead
				table[uint8(along)][0][whose][lanes] = factOf(color(whose), factNearKing+whose*nearPlaces+place)
			}
			table[uint8(along)][1][whose][lanes] = factOf(position.White, factPasserKing+whose*farPlaces+place)
		}
	}
	return table
}()

func kingPlace(owner color, sq square, isPassed, whose int, home square) fact {
	along := int8(home/strip.Lanes-sq/strip.Lanes) * layout.PawnOn(owner, sq).Heading
	return kingPlaces[uint8(along)][isPassed&1][whose&1][sq%strip.Lanes*strip.Lanes+home%strip.Lanes] ^ fact(owner)
}

// placeKing notes anew how each pawn stands to a king.
func (s *sheet) placeKing(l *layout.Layout, us color) {
	for whose := range 2 {
		owner := us ^ color(whose)
		for pieces := l.PiecesOf(owner, position.Pawn); pieces != 0; pieces &= pieces - 1 {
			slot := pieces.First()
			s.pieces[slot][2+whose] = kingPlace(owner, l.Squares[slot], int(s.passed>>slot), whose, l.Kings[us&1])
		}
	}
}

// A king's cover is its nearest pawn each way, in its own lane and those beside it.
const (
	coverLanes = 5
	coverGaps  = 6
)

var coverGap = layout.Bands(2, 3, 5, 9, strip.Half+1)

// noteKing notes where a king is, and how far it is from pawns.
func (s *sheet) noteKing(l *layout.Layout, us color) {
	home, side := l.Kings[us&1], &s.sides[us&1]
	rank, lane := strip.Rank(home), strip.Lane(home)
	side.home = factOf(us, factHome+layout.IsEdge(home)*(strip.Half+1)+layout.Advance(us, home))
	side.covers, side.walks = [3]fact{}, [3]fact{}
	if l.Sliders(us^1) != 0 {
		for other := max(0, lane-1); other <= min(strip.Lanes-1, lane+1); other++ {
			// The pairs are 0 and 1 for a king on the edge, and otherwise 4 to 6.
			pair := layout.LanePair(home, square(other))
			above, below := layout.GapsTo(l.PawnLanes[us&1][other], rank)
			side.covers[other-lane+1] = factOf(us, factCover+(pair-pair/4*2)*coverGaps*coverGaps+layout.Unordered(int(coverGap[above]), int(coverGap[below]), coverGaps))
		}
	}
	// A king walks to the pawns once no queen hunts it.
	for whose := 0; whose < 2 && l.PiecesOf(us^1, position.Queen) == 0; whose++ {
		if lanes := &l.PawnLanes[(int(us)^whose)&1]; l.PiecesOf(us^color(whose), position.Pawn) != 0 {
			above, below := layout.GapsTo(lanes[0].Or(lanes[1]).Or(lanes[2]).Or(lanes[3]), rank)
			side.walks[whose] = factOf(us, factWalk+whose*(strip.Half+1)+min(above, below))
		}
	}
}

func (s *sheet) noteKingsApart(l *layout.Layout, us color) {
	s.sides[us&1].walks[2] = noFact
	if l.PiecesOf(us^1, position.Queen) == 0 && l.Material(us) > l.Material(us^1) {
		s.sides[us&1].walks[2] = factOf(us, factWalk+2*(strip.Half+1)+strip.Distance(l.Kings[position.White], l.Kings[position.Black]))
	}
}

var (
	passerBand = layout.Bands(10, 20, 28, 34)
	// A passer tells apart what is first in its path, and first behind it.
	classAhead  = [layout.Occupants]uint8{layout.OwnPawn: 1, layout.OwnSlider: 1, layout.OwnKing: 1, layout.TheirSlider: 2, layout.TheirKing: 3}
	classBehind = [layout.Occupants]uint8{layout.OwnSlider: 1, layout.TheirSlider: 2}
)

// notePassers notes what helps or hinders each passed pawn, and who wins the race.
func (s *sheet) notePassers(l *layout.Layout, turn color, reaches *[2]layout.Reach) {
	s.passers = [layout.MostPieces]fact{}
	for c := range s.sides {
		s.sides[c].race, s.sides[c].rival = noFact, noFact
	}
	if s.passed == 0 {
		return
	}
	runners := [2]layout.Runner{layout.NoRunner(), layout.NoRunner()}
	for pieces := s.passed; pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		us := l.At(sq).Color() & 1
		ours, theirs := &reaches[us], &reaches[us^1]
		ahead, behind := l.PasserEnds(us, sq)
		stand := l.Held(us, sq, ours, theirs)
		if theirs.All.Has(sq) {
			stand = 3 - ours.All.Bit(sq)
		}
		band := int(passerBand[layout.PawnOn(us, sq).Advance%64])
		s.passers[pieces.First()] = factOf(us, factPasserStand+((band*4+int(classAhead[ahead]))*3+int(classBehind[behind]))*4+stand)
		runners[us].Enter(l, us, layout.One(us == turn), sq, ahead)
	}
	for us := range color(2) {
		run := runners[us]
		if run.Fastest != layout.NoRace {
			s.sides[us].rival = factOf(us^1, factRival+run.Fastest)
		}
		if run.Uncaught != layout.NoRace {
			s.sides[us].race = factOf(us, factRace+layout.One(l.WinsRace(us, layout.One(us == turn), run, runners[us^1]))*strip.Half+run.Uncaught)
		}
	}
}
