package tactics

import (
	"slices"

	"halftwist/position"
)

// hangingPiece is one that the first move wins outright.
func hangingPiece(c *course, ply int) *Motif {
	m := c.moves[ply]
	if ply > 0 || m.Captured() == position.NoKind || m.Special() == position.EnPassant ||
		c.held(0) < 2*c.pawn/3 || m.Captured() == position.Pawn && c.end > 0 || !c.at[0].SEE(m, c.pawn/2-c.gain[0]) {
		return nil
	}
	return &Motif{Theme: HangingPiece, By: c.at[1].piece(m.To()), Targets: []Piece{c.at[0].piece(m.To())}}
}

// fork is a move that threatens two pieces, one of which then falls.
func fork(c *course, ply int) *Motif {
	if ply+2 > c.end || c.moves[ply].Special() == position.Castling || discoveredCheck(c, ply) != nil {
		return nil
	}
	b, forker, reply := c.at[ply+1], c.moves[ply].To(), c.moves[ply+1]
	// To give up a greater piece for the forker is one way to lose by it.
	wins := reply.To() == forker
	if wins && (c.moves[ply+2].To() != forker || b.worth(reply.From()) < b.worth(forker)+c.pawn) {
		return nil // a trade or a decoy
	}
	var targets []position.Square
	for sq := range b.army(c.attacker.Other()) {
		if b.kindAt(sq) == position.Pawn || !b.attacks(forker, sq) {
			continue
		}
		taken := c.takenAt(sq, ply+1)
		byForker := taken <= ply+4 && c.moves[taken].From() == forker && reply.To() != forker
		if byForker || b.kindAt(sq) == position.King || b.isPrey(sq, forker) {
			targets, wins = append(targets, sq), wins || byForker || taken == ply+2
		}
	}
	if len(targets) < 2 || !wins {
		return nil
	}
	slices.SortStableFunc(targets, func(x, y position.Square) int { return b.worth(y) - b.worth(x) })
	return c.motif(Fork, ply, forker, targets...)
}

// skewer is a piece that steps out of a slider's line, and leaves the one behind to be
// taken. If that one is worth more, it was a pin.
func skewer(c *course, ply int) *Motif {
	if !c.isPrize(ply + 2) {
		return nil
	}
	b, reply, capture := c.at[ply+1], c.moves[ply+1], c.moves[ply+2]
	for _, x := range b.xrays(c.attacker) {
		if x.slider != capture.From() || x.front != reply.From() || x.back != capture.To() {
			continue
		}
		if b.worth(x.front) < b.worth(x.back) {
			return c.motif(Pin, ply, x.slider, x.front, x.back)
		}
		return c.motif(Skewer, ply, x.slider, x.front, x.back)
	}
	return nil
}

// uncovered returns the slider that a ply lets attack a square, if there is one.
func (c *course) uncovered(ply int, sq position.Square) (slider position.Square, ok bool) {
	m := c.moves[ply]
	for _, from := range c.at[ply+1].Attackers(sq, c.attacker) {
		if from != m.To() && m.Special() != position.Castling && !c.at[ply].attacks(from, sq) {
			return from, true
		}
	}
	return 0, false
}

func discoveredCheck(c *course, ply int) *Motif {
	king := c.at[ply+1].king(c.attacker.Other())
	slider, ok := c.uncovered(ply, king)
	switch {
	case !ok:
		return nil
	case c.at[ply+1].attacks(c.moves[ply].To(), king):
		return c.motif(DoubleCheck, ply, slider, king)
	}
	return c.motif(DiscoveredAttack, ply, slider, king)
}

// discoveredAttack is a move that opens a slider's line. Either the slider takes what
// it now attacks, or saving that costs what the moved piece takes.
func discoveredAttack(c *course, ply int) *Motif {
	if m := discoveredCheck(c, ply); m != nil && (c.isPrize(ply) || c.isPrize(ply+2) || c.isPrize(ply+4)) {
		return m
	}
	if !c.isPrize(ply + 2) {
		return nil
	}
	b, moved, capture := c.at[ply+1], c.moves[ply].To(), c.moves[ply+2]
	for sq := range b.army(c.attacker.Other()) {
		slider, ok := c.uncovered(ply, sq)
		if !ok {
			continue
		}
		falls := capture.From() == slider && capture.To() == sq && c.moves[ply+1].To() != sq
		distracts := capture.From() == moved && c.moves[ply+1].To() != moved && b.kindAt(sq) != position.Pawn && b.isPrey(sq, slider)
		if falls || distracts {
			return c.motif(DiscoveredAttack, ply, slider, sq)
		}
	}
	return nil
}

// pinnedPrey is a piece that is lost because it cannot run.
func pinnedPrey(c *course, ply int) *Motif {
	b, m := c.at[ply+1], c.moves[ply]
	for _, x := range b.pins(c.attacker) {
		taken := c.takenAt(x.front, ply+1)
		// The move must make the pin or add to it, and not win by a check elsewhere.
		pressed := m.To() == x.slider || b.attacks(m.To(), x.front) && !b.State().InCheck
		if pressed && taken <= ply+4 && c.isPrize(taken) && b.kindAt(x.front) != position.Pawn && slices.Contains(x.line, c.moves[taken].To()) {
			return c.motif(Pin, ply, x.slider, x.front, x.back)
		}
	}
	return nil
}

// pinnedGuard is a piece that would take the one just moved, were it not pinned.
func pinnedGuard(c *course, ply int) *Motif {
	b, m := c.at[ply+1], c.moves[ply]
	if ply+1 < len(c.moves) && c.moves[ply+1].To() == m.To() {
		return nil
	}
	for _, x := range b.pins(c.attacker) {
		matters := b.kindAt(x.back) == position.King || c.isPrize(ply)
		if matters && !slices.Contains(x.line, m.To()) && b.attacks(x.front, m.To()) && b.isPrey(m.To(), x.front) {
			return c.motif(Pin, ply, x.slider, x.front, x.back)
		}
	}
	return nil
}

// trappedPiece is one that is attacked, loses material wherever it goes, and falls.
func trappedPiece(c *course, ply int) *Motif {
	b := c.at[ply+1]
	if !c.isPrize(ply+2) || b.State().InCheck {
		return nil
	}
	prey, reply := c.moves[ply+2].To(), c.moves[ply+1]
	if reply.To() == prey {
		prey = reply.From()
	}
	hunters := b.Attackers(prey, c.attacker)
	hunter := slices.IndexFunc(hunters, func(sq position.Square) bool { return b.isPrey(prey, sq) })
	if hunter < 0 || b.kindAt(prey) == position.Pawn || slices.ContainsFunc(b.pins(c.attacker), func(x xray) bool { return x.front == prey }) {
		return nil
	}
	for _, m := range position.LegalMoves(b.Position) {
		if m.From() == prey && b.SEE(m, -c.pawn) {
			return nil
		}
	}
	return c.motif(TrappedPiece, ply, hunters[hunter], prey)
}

// removedDefender is a piece that is taken or drawn away, after which the one that it
// guarded falls. Its targets are those two.
func removedDefender(c *course, ply int) *Motif {
	if !c.isPrize(ply + 2) {
		return nil
	}
	b, m, reply, prey := c.at[ply], c.moves[ply], c.moves[ply+1], c.moves[ply+2].To()
	if b.kindAt(prey) == position.Pawn || prey == m.To() || prey == reply.To() || len(c.at[ply+3].Attackers(prey, c.attacker.Other())) > 0 {
		return nil
	}
	forced := reply.To() == m.To() || c.at[ply+1].State().InCheck
	for _, guard := range b.Attackers(prey, c.attacker.Other()) {
		if guard == m.To() || guard == reply.From() && forced {
			return &Motif{Theme: RemovedDefender, Ply: ply, By: c.at[ply+1].piece(m.To()), Targets: []Piece{b.piece(guard), b.piece(prey)}}
		}
	}
	return nil
}

// promotion is any on the way to the win.
func promotion(c *course, ply int) *Motif {
	m := c.moves[ply]
	if m.Promotion() == position.NoKind {
		return nil
	}
	return c.motif(Promotion, ply, m.To())
}
