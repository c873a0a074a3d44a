package standard

import (
	"math/rand/v2"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// keys are the Zobrist keys. Those of NoPiece are zero, so that a quiet move
// hashes like a capture.
var keys = newKeys()

type keyTable struct {
	pieces           [position.PieceLimit][64]uint64
	castler, passant [64]uint64
	blackToMove      uint64
}

func newKeys() (table keyTable) {
	random := rand.NewPCG(0x68616c66, 0x7477697374)
	for sq := range 64 {
		for piece := range position.Piece(position.PieceLimit) {
			if piece.Kind() != position.NoKind {
				table.pieces[piece][sq] = random.Uint64()
			}
		}
		table.castler[sq], table.passant[sq] = random.Uint64(), random.Uint64()
	}
	table.blackToMove = random.Uint64()
	return table
}

func pieceKey(piece position.Piece, sq square) uint64 {
	return keys.pieces[piece%position.PieceLimit][sq&63]
}

// hashPiece folds a piece's key into every key that covers it.
func hashPiece(state *position.State, piece position.Piece, key uint64) {
	state.Key ^= key
	if piece.Kind() == position.Pawn {
		state.PawnKey ^= key
	} else {
		state.NonPawnKeys[piece.Color()] ^= key
	}
}

func castlersKey(rooks uint64) (key uint64) {
	for ; rooks != 0; rooks &= rooks - 1 {
		key ^= keys.castler[bb.First(rooks)]
	}
	return key
}

// KeyAfter implements position.Position.
func (b *Board) KeyAfter(m position.Move) uint64 {
	piece, to := m.Mover(), m.To()
	return b.State().Key ^ keys.blackToMove ^ pieceKey(piece, m.From()) ^ pieceKey(piece, to) ^ pieceKey(b.pieces.Mailbox[to&63], to)
}
