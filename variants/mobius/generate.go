package mobius

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// moveList is the caller's buffer, filled from the front.
type moveList struct {
	moves []move
	n     int
}

func (list *moveList) add(m move) {
	list.moves[list.n] = m
	list.n++
}

// leaving returns the part that all moves of a piece share.
func leaving(from square, mover piece) move {
	return position.NewMove(from, 0, mover, position.NoKind, position.Ordinary)
}

// onto returns the part of a move that its destination decides.
func (b *Board) onto(to square) move {
	return position.NewMove(0, to, position.NoPiece, b.pieces.At(to).Kind(), position.Ordinary)
}

// Generate implements position.Position.
func (b *Board) Generate(stage position.Stage, buf []position.Move) int {
	us := b.State().Turn & 1
	list := moveList{moves: buf}
	if stage&position.Noisy != 0 {
		b.addPawnCaptures(&list, us)
		b.addSliderCaptures(&list, us)
	}
	if stage&position.Quiet != 0 {
		b.addPawnSteps(&list, us)
		open := everywhere
		if b.State().InCheck {
			b.checkAnswers(us, &open)
		}
		b.addSliderSteps(&list, us, &open, &open)
	}
	if list.n != 0 {
		b.dropIllegal(&list, us)
	}
	b.addKingMoves(&list, us, stage)
	return list.n
}

// addPawnCaptures adds promotions too.
func (b *Board) addPawnCaptures(list *moveList, us color) {
	mover := position.NewPiece(us, pawn)
	var targets strip.Set
	b.pieces.PawnAttacks(us, &targets)
	for w := range strip.Words {
		for word := targets[w] & b.pieces.Sides[us&1^1][w]; word != 0; word &= word - 1 {
			to := square(w*64 + bits.TrailingZeros64(word))
			for origins := layout.PawnOn(us, to).AttackedFrom & b.pieces.Pawns[us&1].Around(to); origins != 0; origins &= origins - 1 {
				from := origins.First(to)
				list.add(position.NewMove(from, to, mover, b.pieces.At(to).Kind(), layout.PawnOn(us, from).Special))
			}
		}
	}
	goal := strip.At(0, layout.BackRank(us.Other()))
	for w := b.pieces.Pawns[us&1].Around(goal) & lastSteps; w != 0; w &= w - 1 {
		from := w.First(goal)
		if entry := layout.PawnOn(us, from); !b.pieces.Occupied.Has(entry.Step) {
			list.add(position.NewMove(from, entry.Step, mover, position.NoKind, entry.Special))
		}
	}
}

// lastSteps is the rank on each side of a window's centre.
const lastSteps strip.Window = 0xf0f << ((strip.Reach - 1) * strip.Lanes)

func (b *Board) addPawnSteps(list *moveList, us color) {
	mover := position.NewPiece(us, pawn)
	for pieces := b.pieces.PiecesOf(us, pawn); pieces != 0; pieces &= pieces - 1 {
		from := b.pieces.Squares[pieces.First()]
		entry := layout.PawnOn(us, from)
		if b.pieces.Occupied.Has(entry.Step) || entry.Special != position.Ordinary {
			continue
		}
		list.add(position.NewMove(from, entry.Step, mover, position.NoKind, position.Ordinary))
		if !b.pieces.Occupied.Has(entry.Leap) {
			list.add(position.NewMove(from, entry.Leap, mover, position.NoKind, position.Ordinary))
		}
	}
}

func (b *Board) addSliderCaptures(list *moveList, us color) {
	theirs := &b.pieces.Sides[us&1^1]
	for pieces := b.pieces.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		from := b.pieces.Squares[pieces.First()]
		mover := b.pieces.At(from)
		up, down := b.pieces.Neighbours(from)
		if theirs.Has(up) {
			list.add(leaving(from, mover) | b.onto(up))
		}
		if theirs.Has(down) && down != up {
			list.add(leaving(from, mover) | b.onto(down))
		}
		b.addWindow(list, from, layout.ShortReach(mover.Kind(), from, b.pieces.Occupied.Around(from))&theirs.Around(from))
	}
}

var everywhere = strip.Set{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

// addSliderSteps adds the quiet moves of rooks and queens to the given squares.
func (b *Board) addSliderSteps(list *moveList, us color, forRooks, forQueens *strip.Set) {
	for pieces := b.pieces.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		from, open := b.pieces.Squares[pieces.First()], forRooks
		if b.pieces.At(from).Kind() == queen {
			open = forQueens
		}
		var reach strip.Set
		b.pieces.AddSliderAttacks(&reach, from)
		shared := leaving(from, b.pieces.At(from))
		for w := range strip.Words {
			for word := reach[w] & open[w] &^ b.pieces.Occupied[w]; word != 0; word &= word - 1 {
				to := square(w*64 + bits.TrailingZeros64(word))
				list.add(shared | position.NewMove(0, to, position.NoPiece, position.NoKind, position.Ordinary))
			}
		}
	}
}

func (b *Board) addWindow(list *moveList, from square, targets strip.Window) {
	for ; targets != 0; targets &= targets - 1 {
		list.add(leaving(from, b.pieces.At(from)) | b.onto(targets.First(from)))
	}
}

// dropIllegal removes the moves that ignore a check or break a pin. The list
// holds no king move.
func (b *Board) dropIllegal(list *moveList, us color) {
	pinned, inCheck := b.pinned(us), b.State().InCheck
	if pinned == 0 && !inCheck {
		return
	}
	var answers strip.Set
	if inCheck {
		b.checkAnswers(us, &answers)
	}
	home, moves := b.pieces.Kings[us&1], list.moves[:list.n]
	list.n = 0
	for _, m := range moves {
		free := pinned>>(b.pieces.SlotAt[m.From()]%layout.SlotLimit)&1 == 0
		if (free || strip.LineThrough(home, m.From()) == strip.LineThrough(home, m.To())) && (!inCheck || answers.Has(m.To())) {
			list.add(m)
		}
	}
}

func (b *Board) addKingMoves(list *moveList, us color, stage position.Stage) {
	b.addWindow(list, b.pieces.Kings[us&1], b.kingTargets(us, stage))
}

// kingTargets returns the squares that the king of the side to move may go to.
func (b *Board) kingTargets(us color, stage position.Stage) (targets strip.Window) {
	home := b.pieces.Kings[us&1]
	if stage&position.Noisy != 0 {
		targets |= b.pieces.Sides[us&1^1].Around(home)
	}
	if stage&position.Quiet != 0 {
		targets |= ^b.pieces.Occupied.Around(home)
	}
	if targets &= strip.KingSteps(home); targets == 0 {
		return 0
	}
	return targets &^ b.threatened().Around(home)
}

// HasMoves implements position.Position.
func (b *Board) HasMoves() bool {
	return b.kingTargets(b.State().Turn, position.AllMoves) != 0 || b.othersCanMove()
}

func (b *Board) othersCanMove() bool {
	var buf [maxMoves]move
	return b.Generate(position.AllMoves, buf[:]) != 0
}
