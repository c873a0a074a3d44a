package movepolicy

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

type (
	square = position.Square
	color  = position.Color
)

// Survey is what the moves of one position have in common. Pairs are for a rook and a queen.
type Survey struct {
	reaches      [2]layout.Reach
	ours, theirs *layout.Reach
	pieces       *layout.Layout
	us           color
	home, target square

	// twice is what two of our pieces attack, and checks is whence their king would be.
	twice  strip.Set
	checks [2]strip.Set
	// prey is their sliders that it would pay to take, and loose their unguarded pawns.
	prey  [2]strip.Set
	loose strip.Set
	// hanging is our pieces that are attacked and unguarded.
	hanging strip.Set
	// stake is the most that we stand to lose: nothing, a pawn, a rook or a queen.
	// dearest is where that slider stands.
	stake   int
	dearest square
	// phase tells who has a queen, and peril what checks they have.
	phase, peril int

	// before is what the slider on from does there, as seen by a move along its lane and by one across.
	from   square
	before [2]uint8
}

// Take surveys a position for the side to move.
func (s *Survey) Take(l *layout.Layout, us color) {
	us, them := us&1, us&1^1
	l.FindReaches(&s.reaches)
	ours, theirs := &s.reaches[us], &s.reaches[them]
	s.ours, s.theirs, s.pieces, s.us, s.home, s.target, s.from = ours, theirs, l, us, l.Kings[us], l.Kings[them], strip.Squares
	s.phase = layout.One(l.PiecesOf(us, position.Queen) != 0) + 2*layout.One(l.PiecesOf(them, position.Queen) != 0)
	s.peril = layout.One(theirs.CheckWords != [2]uint8{}) + 2*layout.One(theirs.Contacts != [2]uint8{})

	s.checks, s.prey = [2]strip.Set{}, [2]strip.Set{}
	l.AddChecks(&s.checks[0], &s.checks[1], s.target)
	var steps strip.Set
	steps.AddAround(s.home, strip.KingSteps(s.home))
	var anyHanging uint64
	for w := range strip.Words {
		rooks, queens := ours.Sliders[0][w], ours.Sliders[1][w]
		s.twice[w] = rooks&queens | (rooks|queens)&ours.Pawns[w] | ours.Pieces[w]&steps[w]
		s.loose[w] = l.Pawns[them][w] &^ theirs.All[w]
		s.hanging[w] = l.Sides[us][w] & theirs.All[w] &^ ours.All[w]
		anyHanging |= s.hanging[w]
	}
	s.stake, s.dearest = layout.One(anyHanging != 0), strip.Squares
	s.surveySliders()
}

func (s *Survey) surveySliders() {
	l := s.pieces
	for pieces := l.Sliders(s.us); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		isQueen := int(l.At(sq) & 1)
		if s.hanging.Bit(sq)|s.theirs.Pawns.Bit(sq)|s.theirs.Sliders[0].Bit(sq)&isQueen != 0 && 2+isQueen > s.stake {
			s.stake, s.dearest = 2+isQueen, sq
		}
	}
	for pieces := l.Sliders(s.us ^ 1); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		unguarded := 1 - s.theirs.All.Bit(sq)
		s.prey[0][sq/64%8] |= uint64(unguarded|int(l.At(sq)&1)) << (sq % 64)
		s.prey[1][sq/64%8] |= uint64(unguarded) << (sq % 64)
	}
	if rooks := l.PiecesOf(s.us, position.Rook); rooks&(rooks-1) != 0 {
		var first, second strip.Set
		l.AddSliderAttacks(&first, l.Squares[rooks.First()])
		l.AddSliderAttacks(&second, l.Squares[(rooks&(rooks-1)).First()])
		for w := range strip.Words {
			s.twice[w] |= first[w] & second[w]
		}
	}
}

// contest tells in five bits which of their pieces attack a square, and whether our pawns do.
func (s *Survey) contest(sq square) int {
	t := s.theirs
	return t.Pawns.Bit(sq) | t.Sliders[0].Bit(sq)<<1 | t.Sliders[1].Bit(sq)<<2 | t.All.Bit(sq)<<3 | s.ours.Pawns.Bit(sq)<<4
}

// meets returns 1 if a set holds any square of a window.
func meets(set *strip.Set, centre square, w strip.Window) int {
	return layout.One(set.Around(centre)&w != 0)
}
