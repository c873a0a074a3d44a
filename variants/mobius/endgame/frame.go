package endgame

import (
	"halftwist/position"
	"halftwist/variants/mobius/internal/strip"
)

// In a pawnless frame the black king is on rank 0 and the white king on ranks
// 0-40. In a pawn's frame the pawn is on ranks 1-39, and frames count back from
// promotion. Either way the first anchor is in lane 0 or 1.
const (
	halfLanes  = strip.Lanes / 2
	kingFrames = (strip.Half + 1) * strip.Lanes * halfLanes
	pawnFrames = (strip.Half - 1) * halfLanes
)

// symmetry maps the board onto itself: it moves rank origin to 0, and then
// reflects the ranks and mirrors the lanes if told to.
type symmetry struct {
	origin          int
	reflect, mirror bool
}

func (s symmetry) apply(sq square) square {
	lane, rank := strip.Lane(sq), strip.Wrap(strip.Rank(sq)-s.origin)
	if s.reflect {
		rank = strip.Wrap(-rank)
	}
	if s.mirror {
		lane = strip.Lanes - 1 - lane
	}
	return strip.At(lane, rank)
}

func (e *ending) frames() int {
	if e.hasPawn() {
		return pawnFrames
	}
	return kingFrames
}

// frameOf returns the frame of men listed in the ending's order, and the symmetry
// that brings them to it.
func (e *ending) frameOf(first, second square) (frame int, s symmetry) {
	s.mirror = strip.Lane(first) >= halfLanes
	if e.hasPawn() {
		s.reflect = strip.Rank(first) > strip.Half
		first = s.apply(first)
		return (strip.Half-1-strip.Rank(first))*halfLanes + strip.Lane(first), s
	}
	s.origin = strip.Rank(first)
	s.reflect = strip.Wrap(strip.Rank(second)-s.origin) > strip.Half
	return int(s.apply(second))*halfLanes + strip.Lane(s.apply(first)), s
}

// copies returns how many frames, with the first anchor's rank fixed if it is a
// king, the symmetries fold into one.
func (e *ending) copies(frame int) int {
	if men := e.place(frame, 0, 0); !e.hasPawn() && strip.Rank(men[1].Square)%strip.Half == 0 {
		return 2
	}
	return 4
}

// place returns the men of a position. Places past the ending's men are unused.
func (e *ending) place(frame, row, column int) (men [maxMen]placed) {
	for i, p := range e.men {
		men[i].Piece = p
	}
	if e.hasPawn() {
		men[0].Square = strip.At(frame%halfLanes, strip.Half-1-frame/halfLanes)
	} else {
		men[0].Square, men[1].Square = square(frame%halfLanes), square(frame/halfLanes)
	}
	men[e.anchors].Square = square(row)
	men[len(e.men)-1].Square = square(column)
	return men
}

// locate is the inverse of place, for men in any order and in any frame's image.
func (e *ending) locate(men []placed, swapped bool) (frame, row, column int) {
	var squares [maxMen]square
	var filled uint
	for _, man := range men {
		if swapped {
			man = placed{
				Piece:  position.NewPiece(man.Piece.Color().Other(), man.Piece.Kind()),
				Square: symmetry{origin: strip.Half}.apply(man.Square),
			}
		}
		for i, p := range e.men {
			if p == man.Piece && filled>>i&1 == 0 {
				squares[i], filled = man.Square, filled|1<<i
				break
			}
		}
	}
	frame, s := e.frameOf(squares[0], squares[1])
	if e.rows() > 1 {
		row = int(s.apply(squares[e.anchors]))
	}
	return frame, row, int(s.apply(squares[len(e.men)-1]))
}
