package game

import (
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
)

// Pieces says what stands where. It need not be a legal position.
type Pieces map[position.Square]position.Piece

// PiecesOf returns the pieces of a position.
func PiecesOf(pos position.Position) Pieces {
	pieces := Pieces{}
	for sq := range position.Square(pos.Rules().Squares()) {
		if piece := pos.PieceAt(sq); piece != position.NoPiece {
			pieces[sq] = piece
		}
	}
	return pieces
}

// placement writes the first field of a FEN.
func (pieces Pieces) placement(rules *position.Rules) string {
	var rows []string
	for row := rules.Rows - 1; row >= 0; row-- {
		var text []byte
		for column := range rules.Columns {
			text = append(text, pieces[rules.SquareAt(column, row)].Letter())
		}
		rows = append(rows, string(text))
	}
	field := strings.Join(rows, "/")
	for run := rules.Columns; run > 0; run-- {
		field = strings.ReplaceAll(field, strings.Repeat(".", run), strconv.Itoa(run))
	}
	return field
}

// KingSquare returns where a side's king stands.
func KingSquare(pos position.Position, side position.Color) position.Square {
	var sq position.Square
	for pos.PieceAt(sq) != position.NewPiece(side, position.King) {
		sq++
	}
	return sq
}

// PawnArrow returns the way to point a side's pawn in a row: 1 for up, -1 for
// down, and 0 on a board where all of a side's pawns go the same way.
func PawnArrow(rules *position.Rules, side position.Color, row int) int {
	up := rules.PawnGoesUp(side, row)
	for other := range rules.Rows {
		if rules.PawnGoesUp(side, other) == up {
			continue
		}
		if up {
			return 1
		}
		return -1
	}
	return 0
}

// MarkedRows returns the promotion rows that need pointing out, since they are
// not the board's ends.
func MarkedRows(rules *position.Rules) []int {
	return slices.DeleteFunc(slices.Clone(rules.PromotionRows[:]), func(row int) bool { return row == 0 || row == rules.Rows-1 })
}
