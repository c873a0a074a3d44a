package positiontest

import (
	"slices"
	"strings"

	"halftwist/position"
)

// checkLegality is cheap enough for every move.
func (w *walk) checkLegality(now *snapshot, m position.Move) {
	us, givesCheck := now.state.Turn, w.pos.GivesCheck(m)
	var change position.Change
	w.pos.Make(m, &change)
	king := now.king(us)
	if m.Mover().Kind() == position.King {
		king = change.Added[0].Square
	}
	exposed, inCheck := len(w.pos.Attackers(king, us.Other())) > 0, w.pos.State().InCheck
	w.pos.Unmake(m)
	w.require(!exposed, "%s leaves the king in check", w.pos.FormatMove(m))
	w.require(givesCheck == inCheck, "GivesCheck(%s) = %v", w.pos.FormatMove(m), givesCheck)
	if rules := w.pos.Rules(); m.Mover().Kind() == position.Pawn && rules.PawnGoesUp != nil {
		_, from := rules.Locate(m.From())
		_, to := rules.Locate(m.To())
		up, promotes := (to-from+rules.Rows)%rules.Rows <= 2, m.Promotion() != position.NoKind
		w.require(up == rules.PawnGoesUp(us, from) && promotes == (to == rules.PromotionRows[us]),
			"%s contradicts PawnGoesUp or PromotionRows", w.pos.FormatMove(m))
	}
}

func (w *walk) checkMake(now *snapshot, m position.Move) {
	name, predicted, change := w.pos.FormatMove(m), w.pos.KeyAfter(m), usedChange()
	clone := w.pos.Clone()
	w.pos.Make(m, &change)
	after := observe(w.pos)
	w.requireFresh(&after)
	w.require(observe(clone) == *now, "a move changed a clone")
	w.pos.Unmake(m)
	w.require(observe(w.pos) == *now, "unmaking %s does not restore %s", name, now.fen)

	w.require(!change.Seen && change.Removed[0] == position.Placed{Piece: m.Mover(), Square: m.From()} &&
		applied(now, &change) == after.pieces, "%s reports %+v", name, change)

	clock, reversible := now.state.HalfmoveClock+1, now.state.Reversible+1
	if m.Captured() != position.NoKind || m.Mover().Kind() == position.Pawn {
		clock, reversible = 0, 0
	}
	w.require(after.state.Ply == now.state.Ply+1 && after.state.HalfmoveClock == clock && after.state.Reversible <= reversible,
		"%s leaves the counters at %+v", name, after.state)

	before, later := strings.Fields(now.fen), strings.Fields(after.fen)
	if m.Special() == position.Ordinary && slices.Equal(before[2:4], later[2:4]) {
		w.require(predicted == after.state.Key, "KeyAfter(%s) is wrong", name)
	}
	w.checkPartialKeys(now, &after, &change)
}

func applied(s *snapshot, change *position.Change) [position.SquareLimit]position.Piece {
	pieces := s.pieces
	for _, removed := range change.Removed {
		if removed.Piece != position.NoPiece {
			pieces[removed.Square] ^= removed.Piece // leaves a trace unless it is the right piece
		}
	}
	for _, added := range change.Added {
		if added.Piece != position.NoPiece {
			pieces[added.Square] ^= added.Piece
		}
	}
	return pieces
}

// checkPartialKeys requires each key to change just when its own pieces do.
func (w *walk) checkPartialKeys(now, after *snapshot, change *position.Change) {
	var pawns bool
	var others [2]bool
	for _, placed := range slices.Concat(change.Removed[:], change.Added[:]) {
		switch placed.Piece.Kind() {
		case position.NoKind:
		case position.Pawn:
			pawns = true
		default:
			others[placed.Piece.Color()] = true
		}
	}
	w.require(pawns == (now.state.PawnKey != after.state.PawnKey), "PawnKey is wrong in %s", after.fen)
	for c, changed := range others {
		w.require(changed == (now.state.NonPawnKeys[c] != after.state.NonPawnKeys[c]), "NonPawnKeys are wrong in %s", after.fen)
	}
}

// checkSEE holds an exchange to its bounds, and to its exact value where
// there is at most one recapture. Longer ones may treat pins as they like.
func (w *walk) checkSEE(m position.Move) {
	name, values := w.pos.FormatMove(m), w.pos.Rules().Values
	const beyondAny = 1 << 20
	w.require(w.pos.SEE(m, -beyondAny) && !w.pos.SEE(m, beyondAny), "SEE(%s) ignores its threshold", name)
	if m.Special() != position.Ordinary {
		return
	}
	most := values[m.Captured()]
	least := most - values[m.Mover().Kind()]
	switch attacked, losesMover := w.recaptures(m); {
	case !attacked:
		least = most
	case losesMover:
		most = least
	}
	w.require(w.pos.SEE(m, least) && !w.pos.SEE(m, most+1), "SEE(%s) is outside %d to %d", name, least, most)
}

// recaptures reports whether the mover can be taken, and whether every attacker
// takes it legally and for nothing.
func (w *walk) recaptures(m position.Move) (attacked, losesMover bool) {
	us := m.Mover().Color()
	position.Play(w.pos, m)
	defer w.pos.Unmake(m)
	attackers, free := w.pos.Attackers(m.To(), us.Other()), 0
	for _, reply := range w.generate(position.Noisy) {
		if reply.To() != m.To() {
			continue
		}
		if reply.Special() != position.Ordinary {
			return true, false
		}
		position.Play(w.pos, reply)
		if len(w.pos.Attackers(m.To(), us)) == 0 {
			free++
		}
		w.pos.Unmake(reply)
	}
	return len(attackers) > 0, free == len(attackers)
}

func (w *walk) checkNotation(m position.Move) {
	coordinates, san := w.pos.FormatMove(m), position.FormatSAN(w.pos, m)
	read, err := w.pos.ParseMove(coordinates)
	w.require(read == m && err == nil, "ParseMove(%q) = %#x, %v; want %#x", coordinates, read, err, m)
	for _, text := range []string{san, coordinates} {
		read, err = position.ParseSAN(w.pos, text)
		w.require(read == m && err == nil, "ParseSAN(%q) = %#x, %v; want %#x", text, read, err, m)
	}
}
