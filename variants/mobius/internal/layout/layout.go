package layout

import (
	"math/bits"
	"math/rand/v2"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

type (
	square = position.Square
	color  = position.Color
	piece  = position.Piece
)

// SlotLimit is above every slot. A piece keeps one slot for the whole game, which
// on so empty a board is a faster way to find it than a scan of the squares.
const SlotLimit = 32

// Slots is a set of pieces.
type Slots uint32

// First returns the lowest slot of a set that is not empty.
func (s Slots) First() int { return bits.TrailingZeros32(uint32(s)) % SlotLimit }

// Count returns the number of pieces.
func (s Slots) Count() int { return bits.OnesCount32(uint32(s)) }

// Layout is where the pieces stand, in each of the forms that some query wants.
type Layout struct {
	Occupied strip.Set
	Sides    [2]strip.Set
	Pawns    [2]strip.Set
	// FirstArcKey is the part of State.PawnKey from ranks 1-39.
	FirstArcKey uint64
	PawnLanes   [2][strip.Lanes]strip.Ring

	Lanes   [strip.Lanes]strip.Ring
	pieces  [position.PieceLimit]Slots
	Squares [SlotLimit]square
	Kings   [2]square
	mailbox [position.SquareLimit]piece
	SlotAt  [position.SquareLimit]uint8
	// links holds LaneEnds for each occupied square.
	links [position.SquareLimit]struct{ up, down square }

	// threats keeps what the side not to move attacks, for the last few plies.
	threats [64]knownThreats
}

// Board is a position of Möbius Chess.
type Board interface {
	position.Position
	Layout() *Layout
}

var pieceKeys = func() (keys [position.PieceLimit][position.SquareLimit]uint64) {
	random := rand.NewPCG(strip.Ranks, strip.Lanes)
	for _, letter := range []byte(Letters) {
		for sq := range strip.Squares {
			keys[position.PieceFromLetter(letter)][sq] = random.Uint64()
		}
	}
	return keys
}()

// KeyOf returns a piece's Zobrist key.
func KeyOf(p piece, sq square) uint64 {
	return pieceKeys[p%position.PieceLimit][sq%position.SquareLimit]
}

// At returns the piece on a square.
func (l *Layout) At(sq square) position.Piece { return l.mailbox[sq%position.SquareLimit] }

// PiecesOf returns a side's pieces of one kind.
func (l *Layout) PiecesOf(c color, k position.Kind) Slots {
	return l.pieces[position.NewPiece(c, k)%position.PieceLimit]
}

// Sliders returns a side's rooks and queens.
func (l *Layout) Sliders(c color) Slots {
	return l.PiecesOf(c, position.Rook) | l.PiecesOf(c, position.Queen)
}

// Put sets a piece on an empty square.
func (l *Layout) Put(p piece, sq square, slot uint8) {
	l.mailbox[sq%position.SquareLimit] = p
	l.SlotAt[sq%position.SquareLimit] = slot
	l.Squares[slot%SlotLimit] = sq
	if p.Kind() == position.King {
		l.Kings[p.Color()] = sq
	}
	up, down := l.LaneEnds(sq)
	l.links[up%position.SquareLimit].down, l.links[down%position.SquareLimit].up = sq, sq
	l.links[sq%position.SquareLimit].up, l.links[sq%position.SquareLimit].down = up, down
	l.toggle(p, sq, slot)
}

// Lift takes a piece off its square.
func (l *Layout) Lift(p piece, sq square) (slot uint8) {
	slot = l.SlotAt[sq%position.SquareLimit]
	l.mailbox[sq%position.SquareLimit] = position.NoPiece
	up, down := l.Neighbours(sq)
	l.links[up%position.SquareLimit].down, l.links[down%position.SquareLimit].up = down, up
	l.toggle(p, sq, slot)
	return slot
}

func (l *Layout) toggle(p piece, sq square, slot uint8) {
	l.Occupied.Toggle(sq)
	lane, rank := &l.Lanes[strip.Lane(sq)], strip.RingOf(strip.Rank(sq))
	*lane = lane.Xor(rank)
	l.Sides[p.Color()].Toggle(sq)
	if p.Kind() == position.Pawn {
		l.Pawns[p.Color()].Toggle(sq)
		lane = &l.PawnLanes[p.Color()][strip.Lane(sq)]
		*lane = lane.Xor(rank)
		l.FirstArcKey ^= KeyOf(p, sq) & -uint64(One(sq < strip.Squares/2))
	}
	l.pieces[p%position.PieceLimit] ^= 1 << (slot % SlotLimit)
}

// AppendPieces appends every piece on the board to pieces.
func (l *Layout) AppendPieces(pieces []position.Placed) []position.Placed {
	var all Slots
	for _, some := range &l.pieces {
		all |= some
	}
	for ; all != 0; all &= all - 1 {
		sq := l.Squares[all.First()]
		pieces = append(pieces, position.Placed{Piece: l.At(sq), Square: sq})
	}
	return pieces
}
