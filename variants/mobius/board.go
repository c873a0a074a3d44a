package mobius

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
	move   = position.Move
)

const (
	white = position.White
	black = position.Black
	pawn  = position.Pawn
	rook  = position.Rook
	queen = position.Queen
	king  = position.King
)

// slotLimit is above every slot. A piece keeps one slot for the whole game, which
// on so empty a board is a faster way to find him than a scan of the squares.
const slotLimit = 32

// slots is a set of pieces.
type slots uint32

func (s slots) first() int { return bits.TrailingZeros32(uint32(s)) % slotLimit }
func (s slots) count() int { return bits.OnesCount32(uint32(s)) }

// Board is a position of Möbius Chess. Parse makes one.
type Board struct {
	position.Base
	layout

	// taken holds the slot of each captured piece, by the number of pieces he left.
	taken [slotLimit]uint8

	// threats keeps Threats for the last few plies, by ply.
	threats [64]knownThreats
}

// layout is where the pieces stand, in each of the forms that some query wants.
type layout struct {
	occupied strip.Set
	sides    [2]strip.Set
	pawns    [2]strip.Set
	// firstArcKey is the part of State.PawnKey from ranks 1-39.
	firstArcKey uint64
	pawnLanes   [2][strip.Lanes]strip.Ring

	lanes   [strip.Lanes]strip.Ring
	pieces  [position.PieceLimit]slots
	squares [slotLimit]square
	kings   [2]square
	mailbox [position.SquareLimit]piece
	slotAt  [position.SquareLimit]uint8
	// links holds laneEnds for each occupied square.
	links [position.SquareLimit]struct{ up, down square }
}

var _ position.Position = (*Board)(nil)

const turnKey = 0x9e3779b97f4a7c15

var pieceKeys = func() (keys [position.PieceLimit][position.SquareLimit]uint64) {
	random := rand.NewPCG(strip.Ranks, strip.Lanes)
	for _, letter := range []byte(piecesLetters) {
		for sq := range strip.Squares {
			keys[position.PieceFromLetter(letter)][sq] = random.Uint64()
		}
	}
	return keys
}()

func keyOf(p piece, sq square) uint64 {
	return pieceKeys[p%position.PieceLimit][sq%position.SquareLimit]
}

// Rules implements position.Position.
func (b *Board) Rules() *position.Rules { return &rules }

// Clone implements position.Position.
func (b *Board) Clone() position.Position {
	return &Board{Base: b.CloneBase(), layout: b.layout, taken: b.taken}
}

// PieceAt implements position.Position.
func (b *Board) PieceAt(sq position.Square) position.Piece { return b.at(sq) }

// CanMate implements position.Position: only a bare king cannot.
func (b *Board) CanMate(c position.Color) bool { return b.piecesOf(c, pawn)|b.sliders(c) != 0 }

func (l *layout) at(sq square) piece { return l.mailbox[sq%position.SquareLimit] }

func (l *layout) piecesOf(c color, k position.Kind) slots {
	return l.pieces[position.NewPiece(c, k)%position.PieceLimit]
}

func (l *layout) sliders(c color) slots { return l.piecesOf(c, rook) | l.piecesOf(c, queen) }

func (l *layout) put(p piece, sq square, slot uint8) {
	l.mailbox[sq%position.SquareLimit] = p
	l.slotAt[sq%position.SquareLimit] = slot
	l.squares[slot%slotLimit] = sq
	if p.Kind() == king {
		l.kings[p.Color()] = sq
	}
	up, down := l.laneEnds(sq)
	l.links[up%position.SquareLimit].down, l.links[down%position.SquareLimit].up = sq, sq
	l.links[sq%position.SquareLimit].up, l.links[sq%position.SquareLimit].down = up, down
	l.toggle(p, sq, slot)
}

func (l *layout) lift(p piece, sq square) (slot uint8) {
	slot = l.slotAt[sq%position.SquareLimit]
	l.mailbox[sq%position.SquareLimit] = position.NoPiece
	up, down := l.neighbours(sq)
	l.links[up%position.SquareLimit].down, l.links[down%position.SquareLimit].up = down, up
	l.toggle(p, sq, slot)
	return slot
}

func (l *layout) toggle(p piece, sq square, slot uint8) {
	l.occupied.Toggle(sq)
	lane, rank := &l.lanes[strip.Lane(sq)], strip.RingOf(strip.Rank(sq))
	*lane = lane.Xor(rank)
	l.sides[p.Color()].Toggle(sq)
	if p.Kind() == pawn {
		l.pawns[p.Color()].Toggle(sq)
		lane = &l.pawnLanes[p.Color()][strip.Lane(sq)]
		*lane = lane.Xor(rank)
		l.firstArcKey ^= keyOf(p, sq) & -uint64(one(sq < strip.Squares/2))
	}
	l.pieces[p%position.PieceLimit] ^= 1 << (slot % slotLimit)
}

// AppendPieces appends every piece on the board to pieces.
func (b *Board) AppendPieces(pieces []position.Placed) []position.Placed {
	all := b.piecesOf(white, king) | b.piecesOf(black, king) | b.piecesOf(white, pawn) | b.piecesOf(black, pawn) | b.sliders(white) | b.sliders(black)
	for ; all != 0; all &= all - 1 {
		sq := b.squares[all.first()]
		pieces = append(pieces, position.Placed{Piece: b.at(sq), Square: sq})
	}
	return pieces
}
