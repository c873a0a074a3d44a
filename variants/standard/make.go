package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// Make implements position.Position.
func (b *Board) Make(m position.Move, change *position.Change) {
	state := b.passTurn()
	piece, from, to := m.Mover(), m.From(), m.To()
	*change = position.Change{}
	change.Removed[0] = position.Placed{Piece: piece, Square: from}
	change.Added[0] = position.Placed{Piece: piece, Square: to}
	if m.Special() == position.Castling {
		b.castle(state, m, change)
	} else {
		if m.Captured() != position.NoKind {
			b.capture(state, m, change)
		}
		b.pieces.Lift(piece, from)
		b.pieces.Put(piece, to)
		hashPiece(state, piece, pieceKey(piece, from)^pieceKey(piece, to))
		if piece.Kind() == position.Pawn {
			b.finishPawnMove(state, m, change)
		}
	}
	if b.now.castlers != 0 {
		b.loseCastling(state, m)
	}
	if state.HalfmoveClock == 0 {
		state.Dead = b.isDead()
	}
	b.findChecks(state)
}

// passTurn saves the position and hands the move to the other side.
func (b *Board) passTurn() *position.State {
	b.past = append(b.past, b.now)
	state := b.PushState()
	state.Key ^= keys.blackToMove
	if b.now.passant != 0 {
		state.Key ^= keys.passant[bb.First(b.now.passant)]
		b.now.passant = 0
	}
	return state
}

// victimOf returns the piece that a capture takes.
func victimOf(m move) position.Placed {
	victim := position.Placed{Piece: position.NewPiece(m.Mover().Color().Other(), m.Captured()), Square: m.To()}
	if m.Special() == position.EnPassant {
		victim.Square = passantVictim(victim.Square)
	}
	return victim
}

func (b *Board) capture(state *position.State, m move, change *position.Change) {
	victim := victimOf(m)
	change.Removed[1] = victim
	b.pieces.Lift(victim.Piece, victim.Square)
	hashPiece(state, victim.Piece, pieceKey(victim.Piece, victim.Square))
	state.HalfmoveClock, state.Reversible = 0, 0
	state.Pieces--
	if m.Captured() != position.Pawn {
		state.NonPawnPieces[victim.Piece.Color()]--
	}
}

// finishPawnMove restarts the clock, and promotes or allows en passant.
func (b *Board) finishPawnMove(state *position.State, m move, change *position.Change) {
	pawn, from, to := m.Mover(), m.From(), m.To()
	state.HalfmoveClock, state.Reversible = 0, 0
	if from^to == 16 {
		b.allowPassant(state, (from+to)/2)
	} else if kind := m.Promotion(); kind != position.NoKind {
		promoted := position.NewPiece(pawn.Color(), kind)
		change.Added[0].Piece = promoted
		b.pieces.Lift(pawn, to)
		b.pieces.Put(promoted, to)
		hashPiece(state, pawn, pieceKey(pawn, to))
		hashPiece(state, promoted, pieceKey(promoted, to))
		state.NonPawnPieces[pawn.Color()]++
	}
}

// allowPassant records the square only if it can be used, as repetition requires.
func (b *Board) allowPassant(state *position.State, sq square) {
	if b.passantTakers(state.Turn, sq) != 0 {
		b.now.passant = bb.Bit(sq)
		state.Key ^= keys.passant[sq&63]
	}
}

func (b *Board) castle(state *position.State, m move, change *position.Change) {
	king, rook := m.Mover(), position.NewPiece(m.Mover().Color(), position.Rook)
	kingTo, rookTo := castledSquares(m.From(), m.To())
	change.Added[0].Square = kingTo
	change.Removed[1] = position.Placed{Piece: rook, Square: m.To()}
	change.Added[1] = position.Placed{Piece: rook, Square: rookTo}
	b.pieces.Lift(king, m.From())
	b.pieces.Lift(rook, m.To())
	b.pieces.Put(king, kingTo)
	b.pieces.Put(rook, rookTo)
	hashPiece(state, king, pieceKey(king, m.From())^pieceKey(king, kingTo)^pieceKey(rook, m.To())^pieceKey(rook, rookTo))
}

func (b *Board) loseCastling(state *position.State, m move) {
	touched := bb.Bit(m.From()) | bb.Bit(m.To())
	if m.Mover().Kind() == position.King {
		touched |= bb.HomeRank(m.Mover().Color())
	}
	state.Key ^= castlersKey(b.now.castlers & touched)
	b.now.castlers &^= touched
}

// Unmake implements position.Position.
func (b *Board) Unmake(m position.Move) {
	piece, from, to := m.Mover(), m.From(), m.To()
	if m.Special() == position.Castling {
		rook := position.NewPiece(piece.Color(), position.Rook)
		kingTo, rookTo := castledSquares(from, to)
		b.pieces.Lift(piece, kingTo)
		b.pieces.Lift(rook, rookTo)
		b.pieces.Put(rook, to)
	} else {
		b.pieces.Lift(b.pieces.Mailbox[to&63], to)
		if m.Captured() != position.NoKind {
			victim := victimOf(m)
			b.pieces.Put(victim.Piece, victim.Square)
		}
	}
	b.pieces.Put(piece, from)
	b.UnmakeNull()
}

// MakeNull implements position.Position.
func (b *Board) MakeNull(change *position.Change) {
	*change = position.Change{}
	state := b.passTurn()
	state.Reversible = 0
	b.findChecks(state)
}

// UnmakeNull implements position.Position.
func (b *Board) UnmakeNull() {
	last := len(b.past) - 1
	b.now = b.past[last]
	b.past = b.past[:last]
	b.PopState()
}
