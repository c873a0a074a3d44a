package positiontest

import (
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
)

func (w *walk) generate(stage position.Stage) []position.Move {
	buf := make([]position.Move, w.pos.Rules().MaxMoves)
	return buf[:w.pos.Generate(stage, buf)]
}

func (w *walk) checkStages(now *snapshot, moves []position.Move) {
	noisy, quiet := w.generate(position.Noisy), w.generate(position.Quiet)
	w.require(!slices.ContainsFunc(quiet, position.Move.IsNoisy), "a noisy move is in the quiet stage")
	for _, m := range noisy {
		w.require(m.IsNoisy(), "%s is in the noisy stage", w.pos.FormatMove(m))
	}
	all, staged := slices.Sorted(slices.Values(moves)), slices.Sorted(slices.Values(slices.Concat(noisy, quiet)))
	w.require(slices.Equal(all, staged), "the stages do not add up to AllMoves")
	w.require(len(slices.Compact(all)) == len(moves), "a move is generated twice")
	w.checkQuietSplit(quiet)
	w.require(w.pos.HasMoves() == (len(moves) > 0), "HasMoves disagrees with %d moves", len(moves))
	if quick, ok := w.pos.(interface{ CountMoves() int }); ok {
		w.require(quick.CountMoves() == len(moves), "CountMoves gives %d for %d moves", quick.CountMoves(), len(moves))
	}
	for _, m := range moves {
		captured := now.pieces[m.To()].Kind()
		switch m.Special() {
		case position.Castling:
			captured = position.NoKind
		case position.EnPassant:
			captured = position.Pawn
		}
		w.require(m.Mover() == now.pieces[m.From()] && m.Mover().Color() == now.state.Turn && m.Captured() == captured,
			"%s names the wrong pieces", w.pos.FormatMove(m))
	}
}

func (w *walk) checkQuietSplit(quiet []position.Move) {
	buf, ratings := make([]position.Move, w.pos.Rules().MaxMoves), make([]int32, w.pos.Rules().MaxMoves)
	count := w.pos.GenerateDistinct(buf, ratings)
	count += w.pos.GenerateAlike(buf[count:])
	w.require(slices.Equal(slices.Sorted(slices.Values(buf[:count])), slices.Sorted(slices.Values(quiet))),
		"the distinct and alike moves do not add up to the quiet ones")
	w.require(slices.Min(ratings) >= -100 && slices.Max(ratings) <= 100, "a rating is out of range")
}

// checkResolve offers legal moves, moves of earlier positions, near misses and
// noise, as a hash collision would.
func (w *walk) checkResolve(moves []position.Move) {
	legal := make(map[position.Move]position.Move, len(moves))
	tries := append(slices.Clone(w.stale), position.NoMove)
	squares := w.pos.Rules().Squares()
	for _, m := range moves {
		legal[m.Brief()] = m
		anywhere := position.Square(w.random.IntN(squares))
		tries = append(tries, m, m.Brief(), m^1<<w.random.IntN(32), position.Move(w.random.Uint32()),
			position.NewMove(m.From(), anywhere, 0, 0, position.Ordinary),
			position.NewMove(anywhere, m.To(), 0, 0, m.Special()),
			position.NewMove(m.From(), m.To(), 0, 0, position.Special(w.random.IntN(8))))
	}
	for _, m := range tries {
		if got := w.pos.Resolve(m); got != legal[m.Brief()] {
			w.require(false, "Resolve(%#x) = %#x, want %#x", m, got, legal[m.Brief()])
		}
	}
}

// checkAttacks ties Threats and the generator to Attackers.
func (w *walk) checkAttacks(now *snapshot, moves []position.Move) {
	us, threats, rules := now.state.Turn, *w.pos.Threats(), w.pos.Rules()
	for sq := range position.Square(rules.Squares()) {
		attacked := len(w.pos.Attackers(sq, us.Other())) > 0
		// Only a check is seen through the king, onto squares with no attacker.
		if threats.Has(sq) != attacked && (attacked || !now.state.InCheck) {
			w.require(false, "Threats and Attackers disagree on %s", rules.SquareName(sq))
		}
		if now.pieces[sq] != position.NoPiece && now.pieces[sq].Color() == us {
			continue
		}
		for _, from := range w.pos.Attackers(sq, us) {
			generated := slices.ContainsFunc(moves, func(m position.Move) bool { return m.From() == from && m.To() == sq })
			switch kind := now.pieces[from].Kind(); {
			case kind == position.King:
				w.require(generated != threats.Has(sq), "Threats and the king's moves disagree on %s", rules.SquareName(sq))
			case !generated && (kind != position.Pawn || now.pieces[sq] != position.NoPiece) && w.random.IntN(4) == 0:
				w.requireExposesKing(now, from, sq)
			}
		}
	}
}

// requireExposesKing sets up the position after a move that was not generated,
// which the board must refuse for leaving the idle side in check.
func (w *walk) requireExposesKing(now *snapshot, from, to position.Square) {
	rules, pieces := w.pos.Rules(), now.pieces
	pieces[to], pieces[from] = pieces[from], position.NoPiece
	_, err := w.parse(placement(rules, pieces[:]) + [2]string{" b", " w"}[now.state.Turn] + " - - 0 1")
	w.require(err != nil, "%s%s is not generated", rules.SquareName(from), rules.SquareName(to))
}

// placement writes the first field of a FEN.
func placement(rules *position.Rules, pieces []position.Piece) string {
	var text strings.Builder
	for row := rules.Rows - 1; row >= 0; row-- {
		for column := range rules.Columns {
			text.WriteByte(pieces[rules.SquareAt(column, row)].Letter())
		}
		text.WriteByte('/')
	}
	field := strings.TrimSuffix(text.String(), "/")
	for run := rules.Columns; run > 0; run-- {
		field = strings.ReplaceAll(field, strings.Repeat(".", run), strconv.Itoa(run))
	}
	return field
}
