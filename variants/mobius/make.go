package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// arriving returns the piece that stands on a move's destination afterwards.
func arriving(m move) piece {
	if m.Special() != position.Ordinary {
		return position.NewPiece(m.Mover().Color(), queen)
	}
	return m.Mover()
}

// victim returns the piece that a capture takes.
func victim(m move) piece { return position.NewPiece(m.Mover().Color().Other(), m.Captured()) }

// hash adds a piece to the keys, or takes it out again.
func hash(state *position.State, p piece, sq square) {
	key := layout.KeyOf(p, sq)
	state.Key ^= key
	if p.Kind() == pawn {
		state.PawnKey ^= key
	} else {
		state.NonPawnKeys[p.Color()] ^= key
	}
}

// Make implements position.Position.
func (b *Board) Make(m position.Move, change *position.Change) {
	from, to, mover, arrived := m.From(), m.To(), m.Mover(), arriving(m)
	us := mover.Color()
	state := b.PushState()
	*change = position.Change{}
	change.Removed[0] = position.Placed{Piece: mover, Square: from}
	change.Added[0] = position.Placed{Piece: arrived, Square: to}

	if m.Captured() != position.NoKind {
		change.Removed[1] = position.Placed{Piece: victim(m), Square: to}
		state.Pieces--
		state.Dead = state.Pieces == 2
		state.HalfmoveClock, state.Reversible = 0, 0
		if m.Captured() != pawn {
			state.NonPawnPieces[us^1]--
		}
		b.taken[state.Pieces%layout.SlotLimit] = b.pieces.Lift(victim(m), to)
		hash(state, victim(m), to)
	}
	if mover.Kind() == pawn {
		state.HalfmoveClock, state.Reversible = 0, 0
		if arrived != mover {
			state.NonPawnPieces[us]++
		}
	}
	b.pieces.Put(arrived, to, b.pieces.Lift(mover, from))
	hash(state, mover, from)
	hash(state, arrived, to)
	state.Key ^= turnKey

	target := b.pieces.Kings[us^1]
	state.InCheck = strip.LineThrough(target, from)|strip.LineThrough(target, to) != strip.NoLine && b.pieces.Attacked(target, us)
}

// Unmake implements position.Position.
func (b *Board) Unmake(m position.Move) {
	b.pieces.Put(m.Mover(), m.From(), b.pieces.Lift(arriving(m), m.To()))
	if m.Captured() != position.NoKind {
		b.pieces.Put(victim(m), m.To(), b.taken[b.State().Pieces%layout.SlotLimit])
	}
	b.PopState()
}

// MakeNull implements position.Position.
func (b *Board) MakeNull(change *position.Change) {
	state := b.PushState()
	state.Key ^= turnKey
	state.Reversible = 0
	*change = position.Change{}
}

// UnmakeNull implements position.Position.
func (b *Board) UnmakeNull() { b.PopState() }

// KeyAfter implements position.Position. It is exact for every move.
func (b *Board) KeyAfter(m position.Move) uint64 {
	// A move that takes nothing has a victim of no kind, whose keys are zero.
	return b.State().Key ^ turnKey ^ layout.KeyOf(m.Mover(), m.From()) ^ layout.KeyOf(arriving(m), m.To()) ^ layout.KeyOf(victim(m), m.To())
}

// GivesCheck implements position.Position.
func (b *Board) GivesCheck(m position.Move) bool {
	them := m.Mover().Color().Other()
	target := b.pieces.Kings[them]
	return strip.LineThrough(target, m.From())|strip.LineThrough(target, m.To()) != strip.NoLine && b.inCheckAfter(m, them)
}

// inCheckAfter tries a move that need not be legal, and takes it back.
func (b *Board) inCheckAfter(m move, side color) bool {
	var victimSlot uint8
	if m.Captured() != position.NoKind {
		victimSlot = b.pieces.Lift(victim(m), m.To())
	}
	b.pieces.Put(arriving(m), m.To(), b.pieces.Lift(m.Mover(), m.From()))
	inCheck := b.pieces.Attacked(b.pieces.Kings[side&1], side.Other())
	b.pieces.Put(m.Mover(), m.From(), b.pieces.Lift(arriving(m), m.To()))
	if m.Captured() != position.NoKind {
		b.pieces.Put(victim(m), m.To(), victimSlot)
	}
	return inCheck
}
