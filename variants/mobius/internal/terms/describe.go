package terms

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

type (
	square = position.Square
	color  = position.Color
)

// describer lists the terms of a position.
type describer struct {
	lists   [2]termList
	reaches [2]layout.Reach
	// arcs is indexed by arc, then side.
	arcs [2][2]arcFacts
}

// describeArc adds the terms that depend on one arc's pawns alone.
func (d *describer) describeArc(l *layout.Layout, arc int) {
	for c := range color(2) {
		d.arcs[arc][c] = describeArc(l, &d.lists[c], c, arc)
	}
}

// describePieces adds all other terms, once the arcs' facts are known.
func (d *describer) describePieces(l *layout.Layout, turn color) {
	l.FindReaches(&d.reaches)
	for c := range color(2) {
		describeSliders(l, &d.lists[c], c, &d.reaches[c], &d.reaches[c^1])
	}
	var runners [2]layout.Runner
	for us := range color(2) {
		list, ours, theirs, onMove := &d.lists[us], &d.reaches[us], &d.reaches[us^1], layout.One(us == turn)
		list.add(termOnMove, onMove)
		describeArmy(l, list, us)
		describeAttacks(l, list, us, onMove, ours, theirs)
		if l.Sliders(us) != 0 {
			describeChecks(list, onMove, ours)
		}
		if l.Sliders(us^1) != 0 {
			describeShelter(l, list, us, ours)
		}
		if l.PiecesOf(us^1, position.Queen) == 0 {
			describeKingWalk(l, list, us, &d.arcs)
		}
		runners[us] = describePassers(l, list, us, onMove, &d.arcs, ours, theirs)
	}
	for us := range color(2) {
		describeRace(l, &d.lists[us], us, layout.One(us == turn), runners[us], runners[us^1])
	}
}

func describeArmy(l *layout.Layout, list *termList, us color) {
	pawns, rooks, queens := l.PiecesOf(us, position.Pawn).Count(), l.PiecesOf(us, position.Rook).Count(), l.PiecesOf(us, position.Queen).Count()
	list.add(termPawns, pawns)
	list.add(termRooks, rooks)
	list.add(termQueens, queens)
	list.note(termPieces + 3*min(queens, 2) + min(rooks, 2))
	list.add(termPawnCount+min(pawns, 3), layout.One(pawns <= 3))
	home := l.Kings[us&1]
	list.add(termKingEdge, layout.IsEdge(home))
	list.add(termKingAdvance, layout.Advance(us, home))
	if l.PiecesOf(us.Other(), position.Queen) == 0 && l.Material(us) > l.Material(us.Other()) {
		list.add(termKingsApart, strip.Distance(home, l.Kings[us&1^1]))
	}
}
