package inputs

import (
	"halftwist/eval"
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// snapshot is all that a network sees of a position. Any two can be compared, a
// set at a time, for the rows in which they differ.
type snapshot struct {
	bb.Placement
	attacks      bb.AttackMap
	perspectives [2]perspective
}

func (s *snapshot) scene() scene { return scene{&s.Placement, &s.attacks} }

func (s *snapshot) lists(deltas *[2]eval.Delta) *twinLists {
	return &twinLists{&deltas[0].Common, &deltas[1].Common, uint16(s.perspectives[0].flip), uint16(s.perspectives[1].flip)}
}

// play changes the pieces.
func (s *snapshot) play(change *position.Change) {
	s.Lift(change.Removed[0].Piece, change.Removed[0].Square)
	if taken := change.Removed[1]; taken.Piece != position.NoPiece {
		s.Lift(taken.Piece, taken.Square)
	}
	if rook := change.Added[1]; rook.Piece != position.NoPiece {
		s.Put(rook.Piece, rook.Square)
	}
	s.Put(change.Added[0].Piece, change.Added[0].Square)
}

// complete works out what follows from the pieces.
func (s *featureSet) complete(now *snapshot) {
	s.findPerspectives(now)
	if s.threats {
		now.attacks.Find(&now.Placement)
	}
}

func (s *featureSet) findPerspectives(now *snapshot) {
	now.perspectives[0] = s.perspectives[0][now.King(position.White)]
	now.perspectives[1] = s.perspectives[1][now.King(position.Black)]
}

// tracker keeps a snapshot for each ply of the line.
type tracker struct {
	*featureSet
	board  bb.Board
	pieces *bb.Placement
	state  *position.State
	line   [eval.MaxLine + 1]snapshot
	// refreshCache holds the last snapshot that was built afresh through each perspective. The
	// next one usually differs little from it.
	refreshCache []snapshot
}

func (s *featureSet) NewTracker() eval.FeatureTracker {
	return &tracker{featureSet: s, refreshCache: make([]snapshot, s.Layout().CacheEntries)}
}

func (t *tracker) OutputBucket() int { return outputBucket(int(t.state.Pieces)) }

func (t *tracker) Reset(root position.Position, deltas *[2]eval.Delta) {
	t.board = root.(bb.Board)
	t.pieces, t.state = t.board.Placement(), root.State()
	now := &t.line[0]
	now.Placement = *t.pieces
	t.complete(now)
	for side, p := range now.perspectives {
		t.refresh(now, p, &deltas[side])
	}
}

// Advance goes one ply, since every position on the way may have other children.
func (t *tracker) Advance(line []position.Change, known int, deltas *[2]eval.Delta) int {
	before, now, change := &t.line[known], &t.line[known+1], &line[known]
	deltas[0].Start(eval.FromKnown)
	deltas[1].Start(eval.FromKnown)
	if change.Added[0].Piece == position.NoPiece {
		*now = *before
		return known + 1
	}
	source := now.scene()
	if known+1 == len(line) && t.threats {
		// The board stands here, and the search will want its attacks too.
		source = scene{t.pieces, t.board.AttackMap()}
		now.Placement = *t.pieces // not in one assignment, which would copy both by way of the stack
		now.attacks = *source.attacks
		t.findPerspectives(now)
	} else {
		now.Placement = before.Placement
		now.play(change)
		t.complete(now)
	}
	if t.threats {
		now.lists(deltas).list(before.scene(), source)
	}
	for side, p := range &now.perspectives {
		if p == before.perspectives[side] {
			p.listMove(change, &deltas[side].Bucketed)
		} else {
			t.refresh(now, p, &deltas[side])
		}
	}
	return known + 1
}

func (p perspective) listMove(change *position.Change, rows *eval.RowChanges) {
	// Writing both places and counting those in use leaves no branch to guess.
	added, removed := &change.Added, &change.Removed
	rows.Added.Rows[0], rows.Added.Rows[1] = p.pieceRow(added[0].Piece, added[0].Square), p.pieceRow(added[1].Piece, added[1].Square)
	rows.Removed.Rows[0], rows.Removed.Rows[1] = p.pieceRow(removed[0].Piece, removed[0].Square), p.pieceRow(removed[1].Piece, removed[1].Square)
	rows.Added.Count, rows.Removed.Count = 1+int(min(added[1].Piece, 1)), 1+int(min(removed[1].Piece, 1))
}

// refresh describes a snapshot by how it differs from the last one of its perspective.
func (t *tracker) refresh(now *snapshot, p perspective, delta *eval.Delta) {
	before := &t.refreshCache[p.cacheEntry()]
	delta.Start(p.cacheEntry())
	var touched uint64
	for piece, pieces := range &now.Sets {
		touched |= pieces ^ before.Sets[piece]
	}
	for set := touched & now.Occupied(); set != 0; set &= set - 1 {
		delta.Bucketed.Added.Add(p.pieceRow(now.Mailbox[bb.First(set)], bb.First(set)))
	}
	for set := touched & before.Occupied(); set != 0; set &= set - 1 {
		delta.Bucketed.Removed.Add(p.pieceRow(before.Mailbox[bb.First(set)], bb.First(set)))
	}
	if t.threats {
		lists := twinLists{&delta.Common, &delta.Common, uint16(p.flip), uint16(p.flip)}
		lists.list(before.scene(), now.scene())
	}
	*before = *now
}
