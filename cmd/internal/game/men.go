package game

import (
	"strconv"
	"strings"

	"halftwist/position"
)

// Men says what stands where. It need not be a legal position.
type Men map[position.Square]position.Piece

// MenOf returns the men of a position.
func MenOf(pos position.Position) Men {
	men := Men{}
	for sq := range position.Square(pos.Rules().Squares()) {
		if man := pos.PieceAt(sq); man != position.NoPiece {
			men[sq] = man
		}
	}
	return men
}

// placement writes the first field of a FEN.
func (men Men) placement(rules *position.Rules) string {
	var rows []string
	for row := rules.Rows - 1; row >= 0; row-- {
		var text []byte
		for column := range rules.Columns {
			text = append(text, men[rules.SquareAt(column, row)].Letter())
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

// PawnGoesUp reports whether a side's pawn on a square walks toward higher rows.
// On a strip, pawns walk away from their own king's home row in both directions.
func PawnGoesUp(rules *position.Rules, side position.Color, sq position.Square) bool {
	const homeRow = 1
	_, row := rules.Locate(sq)
	firstHalf := rules.Rows == rules.PanelRows || row > homeRow && row <= homeRow+rules.PanelRows
	return firstHalf == (side == position.White)
}
