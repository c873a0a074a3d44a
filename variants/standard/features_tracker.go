package standard

import (
	"halftwist/eval"
	"halftwist/position"
)

// sight is all that a network sees of a position. Any two can be compared, a
// set at a time, for the rows in which they differ.
type sight struct {
	// pieces and squares are as in a Board.
	pieces  [position.PieceLimit]uint64
	squares [64]position.Piece
	// targets holds the pieces, other than kings, that each sort of attacker reaches.
	targets [2 * attackerSorts]uint64
	lenses  [2]lens
}

func (s *sight) of(c color, k position.Kind) uint64 {
	return s.pieces[(uint(c)<<3|uint(k))%position.PieceLimit]
}

func (s *sight) occupied() uint64 {
	return s.of(position.White, position.NoKind) | s.of(position.Black, position.NoKind)
}

func (s *sight) put(piece position.Placed) {
	s.pieces[piece.Piece%position.PieceLimit] ^= bit(piece.Square)
	s.pieces[piece.Piece&8] ^= bit(piece.Square)
	s.squares[piece.Square&63] = piece.Piece
}

func (s *sight) lift(piece position.Placed) {
	s.put(piece)
	s.squares[piece.Square&63] = position.NoPiece
}

// play changes the pieces, and returns the squares that it touched.
func (s *sight) play(change *position.Change) (touched uint64) {
	s.lift(change.Removed[0])
	if taken := change.Removed[1]; taken.Piece != position.NoPiece {
		s.lift(taken)
	}
	if rook := change.Added[1]; rook.Piece != position.NoPiece {
		s.put(rook)
		touched = bit(rook.Square)
	}
	s.put(change.Added[0])
	return touched | bit(change.Added[0].Square)
}

// complete works out what follows from the pieces.
func (s *featureSet) complete(now *sight) {
	now.lenses[0] = s.lenses[0][first(now.of(position.White, position.King))]
	now.lenses[1] = s.lenses[1][first(now.of(position.Black, position.King))]
	if s.threats {
		now.findTargets()
	}
}

// tracker keeps a sight for each ply of the line.
type tracker struct {
	*featureSet
	board *Board
	line  [eval.MaxLine + 1]sight
	// slots holds the last sight that was built afresh through each lens. The
	// next one usually differs little from it.
	slots []sight
}

func (s *featureSet) NewTracker() eval.FeatureTracker {
	return &tracker{featureSet: s, slots: make([]sight, s.Layout().CacheEntries)}
}

func (t *tracker) OutputBucket() int { return headOf(int(t.board.State().Pieces)) }

// self finds the Board also in a type that embeds it.
func (b *Board) self() *Board { return b }

func (t *tracker) Reset(root position.Position, views *[2]eval.Delta) {
	t.board = root.(interface{ self() *Board }).self()
	now := &t.line[0]
	now.pieces, now.squares = t.board.pieces, t.board.squares
	t.complete(now)
	for side, l := range now.lenses {
		t.fromSlot(now, l, &views[side])
	}
}

// Advance goes one ply, since every position on the way may have other children.
func (t *tracker) Advance(line []position.Change, known int, views *[2]eval.Delta) int {
	before, now, change := &t.line[known], &t.line[known+1], &line[known]
	views[0].Start(eval.FromKnown)
	views[1].Start(eval.FromKnown)
	if change.Added[0].Piece == position.NoPiece {
		*now = *before
		return known + 1
	}
	now.pieces, now.squares = before.pieces, before.squares
	touched := now.play(change)
	t.complete(now)
	if t.threats {
		listCommon(before, now, touched, now.lenses, &views[0].Common, &views[1].Common)
	}
	for side, l := range now.lenses {
		if l == before.lenses[side] {
			l.listMove(change, &views[side].Bucketed)
		} else {
			t.fromSlot(now, l, &views[side])
		}
	}
	return known + 1
}

func (l lens) listMove(change *position.Change, rows *eval.RowChanges) {
	// Writing both places and counting those in use leaves no branch to guess.
	added, removed := &change.Added, &change.Removed
	rows.Added.Rows[0], rows.Added.Rows[1] = l.pieceRow(added[0].Piece, added[0].Square), l.pieceRow(added[1].Piece, added[1].Square)
	rows.Removed.Rows[0], rows.Removed.Rows[1] = l.pieceRow(removed[0].Piece, removed[0].Square), l.pieceRow(removed[1].Piece, removed[1].Square)
	rows.Added.Count, rows.Removed.Count = 1+int(min(added[1].Piece, 1)), 1+int(min(removed[1].Piece, 1))
}

// fromSlot describes a sight by how it differs from the last one of its lens.
func (t *tracker) fromSlot(now *sight, l lens, view *eval.Delta) {
	before := &t.slots[l.slot()]
	view.Start(l.slot())
	var touched uint64
	for piece, pieces := range &now.pieces {
		touched |= pieces ^ before.pieces[piece]
	}
	for set := touched & now.occupied(); set != 0; set &= set - 1 {
		view.Bucketed.Added.Add(l.pieceRow(now.squares[first(set)], first(set)))
	}
	for set := touched & before.occupied(); set != 0; set &= set - 1 {
		view.Bucketed.Removed.Add(l.pieceRow(before.squares[first(set)], first(set)))
	}
	if t.threats {
		listCommon(before, now, touched, [2]lens{l, l}, &view.Common, &view.Common)
	}
	*before = *now
}
