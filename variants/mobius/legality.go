package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// pinned returns the pieces of a side that alone shield its king from a slider. One
// slider can pin two pieces, one each way round the ring.
func (b *Board) pinned(us color) (found layout.Slots) {
	home, them := b.pieces.Kings[us&1], us.Other()
	for pieces := b.pieces.Sliders(them); pieces != 0; pieces &= pieces - 1 {
		from := b.pieces.Squares[pieces.First()]
		switch strip.LineThrough(home, from) {
		case strip.NoLine:
		case strip.AlongLane:
			up, down := b.pieces.Neighbours(home)
			theirUp, theirDown := b.pieces.Neighbours(from)
			if up == theirDown {
				found |= b.slotIfOwned(up, us)
			}
			if down == theirUp {
				found |= b.slotIfOwned(down, us)
			}
		default:
			if shields := shortGap(home, from) & b.pieces.Occupied.Around(home); shields.Count() == 1 &&
				(b.pieces.At(from).Kind() == queen || strip.Rank(from) == strip.Rank(home)) {
				found |= b.slotIfOwned(shields.First(home), us)
			}
		}
	}
	return found
}

func (b *Board) slotIfOwned(sq square, c color) layout.Slots {
	if b.pieces.At(sq).Color() != c {
		return 0
	}
	return 1 << (b.pieces.SlotAt[sq%position.SquareLimit] % layout.SlotLimit)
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
func (b *Board) checkAnswers(us color, out *strip.Set) {
	home, them := b.pieces.Kings[us&1], us.Other()
	lane, rank := strip.Lane(home), strip.Rank(home)
	up, down := b.pieces.Neighbours(home)
	fromAbove, fromBelow := layout.Slides(b.pieces.At(up), them), layout.Slides(b.pieces.At(down), them)
	near := b.pieces.NearAttackers(home, them, b.pieces.Occupied.Around(home))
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
	us, mover, target := b.State().Turn, b.pieces.At(from), b.pieces.At(to)
	if mover == position.NoPiece || mover.Color() != us || to >= strip.Squares ||
		target != position.NoPiece && target.Color() == us || !b.reaches(mover, from, to) {
		return position.NoMove
	}
	special := position.Ordinary
	if mover.Kind() == pawn {
		special = layout.PawnOn(us, from).Special
	}
	return position.NewMove(from, to, mover, target.Kind(), special)
}

// reaches reports whether a piece's way of moving takes it to another square.
func (b *Board) reaches(mover piece, from, to square) bool {
	switch kind := mover.Kind(); {
	case kind == king:
		return strip.Distance(from, to) == 1
	case kind == pawn:
		entry := layout.PawnOn(mover.Color(), from)
		if b.pieces.Occupied.Has(to) {
			return entry.Attacks&strip.WindowOf(from, to) != 0
		}
		return to == entry.Step || to == entry.Leap && !b.pieces.Occupied.Has(entry.Step)
	case strip.Lane(from) != strip.Lane(to):
		return layout.ShortReach(kind, from, b.pieces.Occupied.Around(from))&strip.WindowOf(from, to) != 0
	}
	up, down := b.pieces.LaneEnds(to)
	return up == from || down == from
}

// exposesKing reports whether a move leaves the mover in check.
func (b *Board) exposesKing(m move) bool {
	state := b.State()
	return (state.InCheck || strip.LineThrough(b.pieces.Kings[state.Turn&1], m.From()) != strip.NoLine) && b.inCheckAfter(m, state.Turn)
}
