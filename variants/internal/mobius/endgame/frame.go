package endgame

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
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

// frameOf returns the frame of pieces listed in the ending's order, and the symmetry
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
	if pieces := e.place(frame, 0, 0); !e.hasPawn() && strip.Rank(pieces[1].Square)%strip.Half == 0 {
		return 2
	}
	return 4
}

// place returns the pieces of a position. Places past the ending's pieces are unused.
func (e *ending) place(frame, row, column int) (pieces [maxPieces]placed) {
	for i, p := range e.pieces {
		pieces[i].Piece = p
	}
	if e.hasPawn() {
		pieces[0].Square = strip.At(frame%halfLanes, strip.Half-1-frame/halfLanes)
	} else {
		pieces[0].Square, pieces[1].Square = square(frame%halfLanes), square(frame/halfLanes)
	}
	pieces[e.anchors].Square = square(row)
	pieces[len(e.pieces)-1].Square = square(column)
	return pieces
}

// locate is the inverse of place, for pieces in any order and in any frame's image.
func (e *ending) locate(pieces []placed, swapped bool) (frame, row, column int) {
	var squares [maxPieces]square
	var filled uint
	for _, piece := range pieces {
		if swapped {
			piece = placed{
				Piece:  position.NewPiece(piece.Piece.Color().Other(), piece.Piece.Kind()),
				Square: symmetry{origin: strip.Half}.apply(piece.Square),
			}
		}
		for i, p := range e.pieces {
			if p == piece.Piece && filled>>i&1 == 0 {
				squares[i], filled = piece.Square, filled|1<<i
				break
			}
		}
	}
	frame, s := e.frameOf(squares[0], squares[1])
	if e.rows() > 1 {
		row = int(s.apply(squares[e.anchors]))
	}
	return frame, row, int(s.apply(squares[len(e.pieces)-1]))
}
