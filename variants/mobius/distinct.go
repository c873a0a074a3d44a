package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// The ratings of what a quiet move does, which add up.
const (
	checkRating  = 60
	escapeRating = 30  // an attacked piece moves
	aimRating    = 10  // a piece gets level with a piece that no pawn guards
	dangerRating = -50 // a piece stops where it is attacked
)

// stops holds the squares where a rook, or a queen, does something that it would
// not do a square further on: within a rank of any piece, or for a queen on a
// diagonal of an enemy or its own. That leaves a stop at each end of every empty stretch.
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
	b.rate(buf[:list.n], ratings, &s.pawnAttacks)
	return list.n
}

func (b *Board) rate(moves []move, ratings []int32, pawnAttacks *strip.Set) {
	them := b.State().Turn&1 ^ 1
	target, threats := b.pieces.Kings[them], b.threatened()
	var checks [2]strip.Set // for a rook and for a queen
	var aims strip.Set
	b.pieces.AddChecks(&checks[0], &checks[1], target)
	for w := range strip.Words {
		aims[w] = strip.WholeRanks(b.pieces.Sides[them][w] &^ pawnAttacks[w])
	}
	ratings = ratings[:len(moves)]
	for i, m := range moves {
		rating, to := 0, m.To()
		if kind := m.Mover().Kind(); kind == rook || kind == queen {
			rating = checkRating*checks[kind&1].Bit(to) + aimRating*aims.Bit(to) +
				escapeRating*threats.Bit(m.From()) + dangerRating*threats.Bit(to)
		}
		ratings[i] = int32(rating)
	}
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
