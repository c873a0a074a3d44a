package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// pinned returns the pieces of a side that alone shield its king from a slider. One
// slider can pin two pieces, one each way round the ring.
func (l *layout) pinned(us color) (found slots) {
	home, them := l.kings[us&1], us.Other()
	for pieces := l.sliders(them); pieces != 0; pieces &= pieces - 1 {
		from := l.squares[pieces.first()]
		switch strip.LineThrough(home, from) {
		case strip.NoLine:
		case strip.AlongLane:
			up, down := l.neighbours(home)
			theirUp, theirDown := l.neighbours(from)
			if up == theirDown {
				found |= l.slotIfOwned(up, us)
			}
			if down == theirUp {
				found |= l.slotIfOwned(down, us)
			}
		default:
			if shields := shortGap(home, from) & l.occupied.Around(home); shields.Count() == 1 &&
				(l.at(from).Kind() == queen || strip.Rank(from) == strip.Rank(home)) {
				found |= l.slotIfOwned(shields.First(home), us)
			}
		}
	}
	return found
}

func (l *layout) slotIfOwned(sq square, c color) slots {
	if l.at(sq).Color() != c {
		return 0
	}
	return 1 << (l.slotAt[sq%position.SquareLimit] % slotLimit)
}

// shortGap returns the squares between the centre and another square on its rank
// or its diagonal.
func shortGap(centre, other square) (gap strip.Window) {
	across := strip.Lane(other) - strip.Lane(centre)
	along := strip.Wrap(strip.Rank(other)-strip.Rank(centre)+strip.Reach) - strip.Reach
	steps := max(across, -across)
	for n := 1; n < steps; n++ {
		gap |= strip.Offset(centre, across*n/steps, along*n/steps)
	}
	return gap
}

// checkAnswers sets out to the squares where a piece other than the king ends the
// check. A slider that checks both ways round can be taken, but not blocked.
func (l *layout) checkAnswers(us color, out *strip.Set) {
	home, them := l.kings[us&1], us.Other()
	lane, rank := strip.Lane(home), strip.Rank(home)
	up, down := l.neighbours(home)
	fromAbove, fromBelow := slides(l.at(up), them), slides(l.at(down), them)
	near := l.nearAttackers(home, them, l.occupied.Around(home))
	*out = strip.Set{}
	switch {
	case near != 0:
		if !fromAbove && !fromBelow && near.Count() == 1 {
			out.AddAround(home, near|shortGap(home, near.First(home)))
		}
	case fromAbove && fromBelow:
		if up == down {
			out.Add(up)
		}
	case fromAbove:
		out.AddSpan(lane, strip.Wrap(rank+1), strip.Rank(up))
	default:
		out.AddSpan(lane, strip.Rank(down), strip.Wrap(rank-1))
	}
}

// Resolve implements position.Position.
func (b *Board) Resolve(m position.Move) position.Move {
	whole := b.unchecked(m.From(), m.To())
	if whole == position.NoMove || whole.Brief() != m.Brief() || b.exposesKing(whole) {
		return position.NoMove
	}
	return whole
}

// unchecked returns the mover's move between two squares, whatever it does to the
// king, or NoMove.
func (b *Board) unchecked(from, to square) move {
	us, mover, target := b.State().Turn, b.at(from), b.at(to)
	if mover == position.NoPiece || mover.Color() != us || to >= strip.Squares ||
		target != position.NoPiece && target.Color() == us || !b.reaches(mover, from, to) {
		return position.NoMove
	}
	special := position.Ordinary
	if mover.Kind() == pawn {
		special = pawnOn(us, from).special
	}
	return position.NewMove(from, to, mover, target.Kind(), special)
}

// reaches reports whether a piece's way of moving takes him to another square.
func (l *layout) reaches(mover piece, from, to square) bool {
	switch kind := mover.Kind(); {
	case kind == king:
		return strip.Distance(from, to) == 1
	case kind == pawn:
		entry := pawnOn(mover.Color(), from)
		if l.occupied.Has(to) {
			return entry.attacks&strip.WindowOf(from, to) != 0
		}
		return to == entry.step || to == entry.leap && !l.occupied.Has(entry.step)
	case strip.Lane(from) != strip.Lane(to):
		return shortReach(kind, from, l.occupied.Around(from))&strip.WindowOf(from, to) != 0
	}
	up, down := l.laneEnds(to)
	return up == from || down == from
}

// exposesKing reports whether a move leaves the mover in check.
func (b *Board) exposesKing(m move) bool {
	state := b.State()
	return (state.InCheck || strip.LineThrough(b.kings[state.Turn&1], m.From()) != strip.NoLine) && b.inCheckAfter(m, state.Turn)
}
