package position

import "slices"

// State is what a board keeps up to date for the search to read.
type State struct {
	// Key hashes everything that repetition depends on.
	Key uint64
	// PawnKey hashes the pawns of both sides.
	PawnKey uint64
	// NonPawnKeys hash each side's other pieces, its king included.
	NonPawnKeys [2]uint64
	// Ply counts half-moves from move 1 with White to play.
	Ply int32
	// HalfmoveClock counts plies since the last capture or pawn move.
	HalfmoveClock int32
	// Reversible counts the plies back over which the position could have stood
	// before: it restarts at a capture, a pawn move, a null move or a set-up.
	Reversible int32
	// Turn is the side to move.
	Turn Color
	// InCheck is whether the side to move is in check.
	InCheck bool
	// Dead is whether too few pieces remain for either side to mate.
	Dead bool
	// Pieces counts all pieces on the board.
	Pieces uint8
	// NonPawnPieces counts each side's pieces other than pawns and the king.
	NonPawnPieces [2]uint8
	// A size that is no multiple of 16 is copied in overlapping parts, which stall the next copy.
	_ [14]byte
}

// MoveNumber returns the number of the move being played, as FEN gives it.
func (s *State) MoveNumber() int { return int(s.Ply)/2 + 1 }

// Base is embedded in every board. It keeps the State and its history, and
// holds the default of every Position method that has one.
type Base struct {
	now    State
	past   []State
	unread Change
	// played holds what Play did after each entry of past. It is not kept up by Make
	// and Unmake, so a key tells whether it still holds.
	played []playedMove
}

type playedMove struct {
	move     Move
	keyAfter uint64
}

// searchRoom is spare history, so that a search on a clone never allocates.
const searchRoom = 512

// embedsBase is met only by embedding Base, so Position can gain methods with defaults.
type embedsBase interface{ base() *Base }

func (b *Base) base() *Base { return b }

// State implements Position.
func (b *Base) State() *State { return &b.now }

// CloneBase returns a copy that shares nothing with b.
func (b *Base) CloneBase() Base {
	return Base{now: b.now, past: append(make([]State, 0, len(b.past)+searchRoom), b.past...), played: slices.Clone(b.played)}
}

// PushState saves the state, then advances its turn and its three counters. The
// board brings the rest up to date.
func (b *Base) PushState() *State {
	b.past = append(b.past, b.now)
	b.now.Turn ^= 1
	b.now.Ply++
	b.now.HalfmoveClock++
	b.now.Reversible++
	return &b.now
}

// PopState restores what PushState saved.
func (b *Base) PopState() {
	last := len(b.past) - 1
	b.now = b.past[last]
	b.past = b.past[:last]
}

// KeyAgo returns the key of 1 to State.Reversible plies ago.
func (b *Base) KeyAgo(plies int) uint64 { return b.past[len(b.past)-plies].Key }

// Occurrences implements Position.
func (b *Base) Occurrences() int {
	count := 1
	for ago := 4; ago <= int(b.now.Reversible); ago += 2 {
		if b.KeyAgo(ago) == b.now.Key {
			count++
		}
	}
	return count
}

// Repeats implements Position.
func (b *Base) Repeats(ply int) bool {
	seen := false
	for ago := 4; ago <= int(b.now.Reversible); ago += 2 {
		if b.KeyAgo(ago) == b.now.Key {
			if seen || ago < ply {
				return true
			}
			seen = true
		}
	}
	return false
}

// CanRepeat implements Position by overlooking every such move.
func (b *Base) CanRepeat(int) bool { return false }

// GenerateAlike implements Position for a board without Rules.ManyMoves.
func (b *Base) GenerateAlike([]Move) int { return 0 }
