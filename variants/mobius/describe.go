package mobius

import (
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/network"
)

// describer lists the terms of a position.
type describer struct {
	lists   [2]termList
	reaches [2]reach
	// arcs is indexed by arc, then side.
	arcs [2][2]arcFacts
}

// force classes a side's non-pawn pieces: none, a rook, two rooks or a queen, and more.
func (l *layout) force(c color) int {
	return min(l.piecesOf(c, rook).count()+2*l.piecesOf(c, queen).count(), network.Forces-1)
}

func (l *layout) material(c color) int {
	return l.piecesOf(c, pawn).count() + 5*l.piecesOf(c, rook).count() + 10*l.piecesOf(c, queen).count()
}

// describeArc adds the terms that depend on one arc's pawns alone.
func (d *describer) describeArc(b *Board, arc int) {
	for c := range color(2) {
		d.arcs[arc][c] = b.describeArc(&d.lists[c], c, arc)
	}
}

// describePieces adds all other terms, once the arcs' facts are known.
func (d *describer) describePieces(b *Board) {
	for c := range color(2) {
		b.findReach(c, &d.reaches[c])
	}
	for c := range color(2) {
		b.describeSliders(&d.lists[c], c, &d.reaches[c], &d.reaches[c^1])
	}
	var runners [2]runner
	for us := range color(2) {
		list, ours, theirs, onMove := &d.lists[us], &d.reaches[us], &d.reaches[us^1], one(us == b.State().Turn)
		list.add(termOnMove, onMove)
		b.describeArmy(list, us)
		b.describeAttacks(list, us, onMove, ours, theirs)
		if b.sliders(us) != 0 {
			b.describeChecks(list, us, onMove, ours, theirs)
		}
		if b.sliders(us^1) != 0 {
			b.describeShelter(list, us, ours, theirs)
		}
		if b.piecesOf(us^1, queen) == 0 {
			b.describeKingWalk(list, us, &d.arcs)
		}
		runners[us] = b.describePassers(list, us, onMove, &d.arcs, ours, theirs)
	}
	for us := range color(2) {
		b.describeRace(&d.lists[us], us, one(us == b.State().Turn), runners[us], runners[us^1])
	}
}

func (l *layout) describeArmy(list *termList, us color) {
	pawns, rooks, queens := l.piecesOf(us, pawn).count(), l.piecesOf(us, rook).count(), l.piecesOf(us, queen).count()
	list.add(termPawns, pawns)
	list.add(termRooks, rooks)
	list.add(termQueens, queens)
	list.note(termPieces + 3*min(queens, 2) + min(rooks, 2))
	list.add(termPawnCount+min(pawns, 3), one(pawns <= 3))
	home := l.kings[us&1]
	list.add(termKingEdge, isEdge(home))
	list.add(termKingAdvance, advance(us, home))
	if l.piecesOf(us.Other(), queen) == 0 && l.material(us) > l.material(us.Other()) {
		list.add(termKingsApart, strip.Distance(home, l.kings[us&1^1]))
	}
}

// fullCredit is the credit of an advantage that can be turned into a win.
const fullCredit = 16

// credit returns the part of its advantage that a side may count. Without pawns,
// the tables show that a rook cannot win, nor a queen against a piece.
func (l *layout) credit(us color) int {
	if l.piecesOf(us, pawn) != 0 {
		return fullCredit
	}
	switch {
	case l.force(us) <= 1:
		return 0
	case l.sliders(us).count() == 1 && l.sliders(us.Other()) != 0:
		return 1
	}
	return fullCredit
}
