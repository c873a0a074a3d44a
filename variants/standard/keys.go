package standard

import (
	"math/rand/v2"

	"halftwist/position"
)

// keys are the Zobrist keys. Those of NoPiece are zero, so that a quiet move
// hashes like a capture.
var keys = newKeys()

type keyTable struct {
	men              [position.PieceLimit][64]uint64
	castler, passant [64]uint64
	blackToMove      uint64
}

func newKeys() (table keyTable) {
	random := rand.NewPCG(0x68616c66, 0x7477697374)
	for sq := range 64 {
		for man := range position.Piece(position.PieceLimit) {
			if man.Kind() != position.NoKind {
				table.men[man][sq] = random.Uint64()
			}
		}
		table.castler[sq], table.passant[sq] = random.Uint64(), random.Uint64()
	}
	table.blackToMove = random.Uint64()
	return table
}

func manKey(man position.Piece, sq square) uint64 { return keys.men[man%position.PieceLimit][sq&63] }

// hashMan folds a man's key into every key that covers it.
func hashMan(state *position.State, man position.Piece, key uint64) {
	state.Key ^= key
	if man.Kind() == position.Pawn {
		state.PawnKey ^= key
	} else {
		state.NonPawnKeys[man.Color()] ^= key
	}
}

func castlersKey(rooks uint64) (key uint64) {
	for ; rooks != 0; rooks &= rooks - 1 {
		key ^= keys.castler[first(rooks)]
	}
	return key
}

// KeyAfter implements position.Position.
func (b *Board) KeyAfter(m position.Move) uint64 {
	man, to := m.Mover(), m.To()
	return b.State().Key ^ keys.blackToMove ^ manKey(man, m.From()) ^ manKey(man, to) ^ manKey(b.squares[to&63], to)
}
