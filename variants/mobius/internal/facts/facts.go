package facts

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

type (
	square = position.Square
	color  = position.Color
	piece  = position.Piece
)

// fact is twice a row, plus one if it is in Black's perspective. A side's perspective holds its own
// pieces, and what threatens them. To put each fact in both perspectives would double the cost.
//
// No fact tells up from down, left from right or White from Black, so a network
// has all the symmetries of the game, and learns from all images of a position at once.
type fact uint16

// noFact has row 0, which is never listed in either perspective.
const noFact fact = 0

func factOf(side color, row int) fact { return fact(2*row + int(side)) }

// The first number of each block of facts. Files name them all by featureSetName,
// so a change needs a new name.
const (
	// Each pawn.
	factAdvance     = 1                                            // by path, guard and ranks
	factShape       = factAdvance + layout.PawnPaths*2*strip.Half  // by path, and the pawns in the lanes beside
	factNearKing    = factShape + layout.PawnPaths*(mates+1)*mates // by whose king, and where it is
	factPasserKing  = factNearKing + 2*nearPlaces                  // likewise, however far
	factPasserStand = factPasserKing + 2*farPlaces                 // by advance, the pieces ahead and behind, and attacks
	// Each rook and queen, by kind.
	factFaces  = factPasserStand + 5*4*3*4                       // by both ends of its lane
	factStand  = factFaces + 2*layout.Faces*layout.Faces         // by edge lane, short moves, attackers and guard
	factHaunts = factStand + 2*2*8*3*2                           // by whose king, lanes and ranks from it
	factHome   = factHaunts + 2*2*layout.LanePairs*layout.Haunts // the king, by edge lane and advance
	// Each side.
	factCover      = factHome + 2*(strip.Half+1)                 // by lane beside the king, and its nearest pawn each way
	factWalk       = factCover + coverLanes*coverGaps*coverGaps  // ranks to the nearest pawn of each side, and steps to the other king
	factArc        = factWalk + 3*(strip.Half+1)                 // by 0-4 pawns of each side in an arc
	factBalance    = factArc + 5*5                               // by both sides' non-pawn pieces, and 0-2 pawns
	factPawnThreat = factBalance + forces*forces*3               // by their pawns that hang, and that no pawn guards
	factLoosePawns = factPawnThreat + 3*4                        // 0-6
	factRing       = factLoosePawns + 7                          // by edge lane, flights, attacked squares and holes
	factKingFaces  = factRing + 2*6*5*3                          // by edge lane and both ends of the king's lane
	factChecks     = factKingFaces + 2*layout.Faces*layout.Faces // by kind, safe checks, contact and the best fork
	factRace       = factChecks + 2*4*2*3                        // by whether it is won, and moves to go
	factRival      = factRace + 2*strip.Half                     // the moves that their fastest passer needs
	factCount      = factRival + strip.Half

	// armies classes a side's pieces, by 0-2 queens, 0-2 rooks and pawns. The bucketed rows
	// are the side's own army and the opponent's.
	armies = 3 * 3 * (layout.PawnsPerSide + 1)
	// forces classes a side's non-pawn pieces: no queen or some, and 0-2 rooks.
	forces = 2 * 3
)

// facts gives each fact a place, so that two positions are compared place by place.
type facts struct {
	_       [0]uint64 // listChanges reads whole words
	passers [layout.MostPieces]fact
	sides   [2]sideFacts
	// pieces is by slot. It comes last, since its end is never used.
	pieces [layout.SlotLimit][4]fact
}

type sideFacts struct {
	// These depend on the pawns, the kings and the armies alone.
	home    fact
	covers  [3]fact
	walks   [3]fact
	arcs    [2]fact
	balance fact

	pawnThreat, loosePawns, ring, kingFaces, race, rival fact
	checks                                               [2]fact
	_                                                    [2]fact
}

// sheet is a position's facts, and what is needed to redo only those that change.
type sheet struct {
	facts
	// armies is 0 in an empty sheet, and otherwise counts from 1.
	armies [2]uint16

	arcKeys        [2]uint64
	kings          [2]square
	pawns, sliders layout.Slots
	// firstArc marks the pawns on ranks 1-39.
	passed, firstArc layout.Slots
}

// update makes the sheet that of a layout. It must be empty, or of an earlier
// position in the same line of play.
func (s *sheet) update(l *layout.Layout, turn color, pawnKey uint64, reaches *[2]layout.Reach) {
	pawns, sliders := l.PiecesOf(position.White, position.Pawn)|l.PiecesOf(position.Black, position.Pawn), l.Sliders(position.White)|l.Sliders(position.Black)
	fresh := s.armies[position.White] == 0
	traded := fresh || pawns != s.pawns || sliders != s.sliders
	if traded {
		for gone := s.pawns&^pawns | s.sliders&^sliders; gone != 0; gone &= gone - 1 {
			s.pieces[gone.First()] = [4]fact{}
		}
		s.pawns, s.sliders, s.passed = pawns, sliders, s.passed&pawns
		s.noteArmies(l)
		s.firstArc = 0
		for pieces := pawns; pieces != 0; pieces &= pieces - 1 {
			s.firstArc |= pieces & -pieces & -layout.Slots(layout.One(l.Squares[pieces.First()] < strip.Squares/2))
		}
	}
	marched := traded
	for arc, key := range [...]uint64{l.FirstArcKey, l.FirstArcKey ^ pawnKey} {
		if fresh || key != s.arcKeys[arc] {
			s.arcKeys[arc], marched = key, true
			s.noteArc(l, arc)
		}
	}
	if marched || s.kings != l.Kings {
		for c := range color(2) {
			moved := s.kings[c] != l.Kings[c]
			if moved && !fresh {
				s.placeKing(l, c)
			}
			if marched || moved {
				s.noteKing(l, c)
			}
			s.noteKingsApart(l, c)
		}
		s.kings = l.Kings
	}

	l.FindReaches(reaches)
	for us := range color(2) {
		ours, theirs := &reaches[us], &reaches[us^1]
		s.noteSliders(l, us, ours, theirs)
		s.noteTally(l, us, &ours.Tally)
		s.noteChecks(l, us, ours, theirs)
	}
	s.notePassers(l, turn, reaches)
}

func (s *sheet) noteArmies(l *layout.Layout) {
	var force [2]int
	for c := range color(2) {
		force[c] = 3*layout.One(l.PiecesOf(c, position.Queen) != 0) + min(l.PiecesOf(c, position.Rook).Count(), 2)
	}
	for c := range color(2) {
		pawns := l.PiecesOf(c, position.Pawn).Count()
		s.armies[c] = uint16(1 + (3*min(l.PiecesOf(c, position.Queen).Count(), 2)+force[c]%3)*(layout.PawnsPerSide+1) + pawns)
		s.sides[c].balance = factOf(c, factBalance+(force[c]*forces+force[c^1])*3+min(pawns, 2))
	}
}
