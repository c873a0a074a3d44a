package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/internal/policy"
	"halftwist/variants/mobius/internal/movepolicy"
)

// stops holds the squares where a rook, or a queen, does something that it would
// not do a square further on: within a rank of any piece, or for a queen on a
// diagonal of an enemy or of its own. That leaves a stop at each end of every empty stretch.
// Squares that an enemy pawn attacks are left out.
type stops struct{ rook, queen, pawnAttacks strip.Set }

func (b *Board) findStops(s *stops, us color) {
	theirs := &b.pieces.Sides[us&1^1]
	b.pieces.PawnAttacks(us.Other(), &s.pawnAttacks)
	for pieces := b.pieces.PiecesOf(us, queen); pieces != 0; pieces &= pieces - 1 {
		sq := b.pieces.Squares[pieces.First()]
		s.queen.AddAround(sq, strip.Diagonals(sq, 0))
	}
	for w := range strip.Words {
		near := strip.WholeRanks(b.pieces.Occupied[w] | b.pieces.Occupied.Beyond(w, 1))
		diagonal := strip.Aside(theirs.Beyond(w, 2), 2) | strip.Aside(theirs.Beyond(w, 3), 3)
		s.rook[w], s.queen[w] = near&^s.pawnAttacks[w], (s.queen[w]|near|diagonal)&^s.pawnAttacks[w]
	}
}

// GenerateDistinct implements position.Position. In check, all moves are distinct.
func (b *Board) GenerateDistinct(buf []position.Move, ratings []int32) int {
	if b.State().InCheck {
		n := b.Generate(position.Quiet, buf)
		clear(ratings[:n])
		return n
	}
	us, list := b.State().Turn, moveList{moves: buf}
	var s stops
	b.findStops(&s, us)
	b.addSliderSteps(&list, us, &s.rook, &s.queen)
	b.addPawnSteps(&list, us)
	b.dropIllegal(&list, us)
	b.addKingMoves(&list, us, position.Quiet)
	b.takeSurvey().Rate(buf[:list.n], ratings)
	return list.n
}

// DescribeQuiets tells the move policy's refit about moves that GenerateDistinct gave.
func (b *Board) DescribeQuiets(quiets []position.Move) []policy.Description {
	return b.takeSurvey().Describe(quiets)
}

// takeSurvey makes room for a survey at first need, since most boards are never searched.
func (b *Board) takeSurvey() *movepolicy.Survey {
	if b.survey == nil {
		b.survey = new(movepolicy.Survey)
	}
	b.survey.Take(&b.pieces, b.State().Turn)
	return b.survey
}

// GenerateAlike implements position.Position.
func (b *Board) GenerateAlike(buf []position.Move) int {
	if b.State().InCheck {
		return 0
	}
	us, list := b.State().Turn, moveList{moves: buf}
	var s stops
	b.findStops(&s, us)
	for w := range strip.Words {
		s.rook[w], s.queen[w] = ^s.rook[w], ^s.queen[w]
	}
	b.addSliderSteps(&list, us, &s.rook, &s.queen)
	b.dropIllegal(&list, us)
	return list.n
}
