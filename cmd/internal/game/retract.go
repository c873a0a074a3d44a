package game

import (
	"fmt"
	"maps"
	"slices"

	"halftwist/position"
)

// hasLastMove reports whether a legal move of one side could have left the pieces
// as they stand. It puts each piece back on each empty square, and asks the board.
func hasLastMove(rules *position.Rules, pieces Pieces, side position.Color) bool {
	if mayHaveCastled(rules, pieces, side) {
		return true
	}
	for taken := range position.Kind(position.KindLimit) {
		for _, to := range slices.Sorted(maps.Keys(pieces)) {
			for from := range position.Square(rules.Squares()) {
				if pieces[to].Color() == side && pieces[from] == position.NoPiece && inLine(rules, from, to) && retracts(rules, pieces, from, to, taken) {
					return true
				}
			}
		}
	}
	return false
}

// inLine spares the board the moves that no piece has.
func inLine(rules *position.Rules, from, to position.Square) bool {
	fromLane, fromRow := laneOf(rules, from)
	toLane, toRow := laneOf(rules, to)
	rows := max(toRow-fromRow, fromRow-toRow)
	return fromLane == toLane || rows < rules.Columns || rules.Rows-rows < rules.Columns
}

// retracts reports whether the piece on to could have come from a square, and
// taken a piece of a kind, or none.
func retracts(rules *position.Rules, pieces Pieces, from, to position.Square, taken position.Kind) bool {
	side := pieces[to].Color()
	pawn := position.NewPiece(side, position.Pawn)
	column, row := rules.Locate(to)
	fromColumn, fromRow := rules.Locate(from)
	try := func(mover position.Piece, victim position.Square, passant string) bool {
		before := maps.Clone(pieces)
		delete(before, to)
		if before[from] = mover; taken != position.NoKind {
			before[victim] = position.NewPiece(side.Other(), taken)
		}
		g, err := New(Setup{Variant: rules.Name, FEN: fmt.Sprintf("%s %c - %s", before.placement(rules), "wb"[side], passant)})
		if err != nil {
			return false
		}
		return slices.ContainsFunc(position.LegalMoves(g.Board()), func(m position.Move) bool {
			if m.From() != from || m.To() != to {
				return false
			}
			after := g.Position()
			position.Play(after, m)
			return maps.Equal(PiecesOf(after), pieces)
		})
	}
	beside := rules.SquareAt(column, fromRow)
	mayBeEnPassant := pieces[to] == pawn && taken == position.Pawn && column != fromColumn && pieces[beside] == position.NoPiece
	return try(pieces[to], to, "-") ||
		row == rules.PromotionRows[side] && try(pawn, to, "-") ||
		mayBeEnPassant && try(pawn, beside, rules.SquareName(to))
}

// mayHaveCastled reports whether a king and a rook stand where castling puts them.
func mayHaveCastled(rules *position.Rules, pieces Pieces, side position.Color) bool {
	row := rules.PromotionRows[side.Other()]
	stand := func(king, rook int) bool {
		return pieces[rules.SquareAt(king, row)] == position.NewPiece(side, position.King) &&
			pieces[rules.SquareAt(rook, row)] == position.NewPiece(side, position.Rook)
	}
	return castles(rules) && (stand(2, 3) || stand(rules.Columns-2, rules.Columns-3))
}
