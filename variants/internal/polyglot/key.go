package polyglot

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/standard"
)

// Where each part of a position has its constants. The pieces come first.
const (
	castlingRandoms  = 12 * 64
	enPassantRandoms = castlingRandoms + 4
	turnRandom       = enPassantRandoms + 8
)

// Key returns the key under which books file a position.
func Key(b *standard.Board) uint64 {
	var key uint64
	for pieces := b.Occupied(); pieces != 0; pieces &= pieces - 1 {
		sq := bits.TrailingZeros64(pieces)
		piece := b.PieceAt(position.Square(sq))
		key ^= randoms[64*(2*int(piece.Kind()-position.Pawn)+int(piece.Color().Other()))+sq]
	}
	for rooks := b.CastlingRooks(); rooks != 0; rooks &= rooks - 1 {
		side := b.PieceAt(position.Square(bits.TrailingZeros64(rooks))).Color()
		right := 2 * int(side)
		if queenside := rooks&-rooks < b.Pieces(position.NewPiece(side, position.King)); queenside {
			right++
		}
		key ^= randoms[castlingRandoms+right]
	}
	if sq, ok := b.EnPassant(); ok {
		key ^= enPassantKey(int(sq % 8))
	}
	if b.State().Turn == position.White {
		key ^= randoms[turnRandom]
	}
	return key
}

func enPassantKey(column int) uint64 { return randoms[enPassantRandoms+column] }

// pinnedEnPassantKeys returns the other keys that a position may have. The
// format counts an en passant right whenever a pawn stands beside the one that
// stepped, while the board forgets the right if that capture is illegal.
func pinnedEnPassantKeys(b *standard.Board) []uint64 {
	state := b.State()
	if _, ok := b.EnPassant(); ok || state.HalfmoveClock != 0 {
		return nil
	}
	ours := b.Pieces(position.NewPiece(state.Turn, position.Pawn))
	theirs := b.Pieces(position.NewPiece(state.Turn.Other(), position.Pawn))
	occupied := b.Occupied()
	if state.Turn == position.Black {
		ours, theirs, occupied = bits.ReverseBytes64(ours), bits.ReverseBytes64(theirs), bits.ReverseBytes64(occupied)
	}
	// From here on the mover plays up the board, and a byte is one row.
	takers := uint8(ours >> 32)
	stepped := uint8(theirs>>32) &^ uint8(occupied>>40) &^ uint8(occupied>>48) & (takers<<1 | takers>>1)
	var keys []uint64
	for ; stepped != 0; stepped &= stepped - 1 {
		keys = append(keys, Key(b)^enPassantKey(bits.TrailingZeros8(stepped)))
	}
	return keys
}
