package client

import (
	"strings"

	"halftwist/position"
)

// FEN returns a position as Request.FEN wants it: empty for the usual start, and
// in Chess960 with castling rights named by their rooks' files, which is the only
// form that every engine reads.
func FEN(pos position.Position) string {
	fen, rules := pos.FEN(), pos.Rules()
	castler, canCastle := pos.(interface{ CastlingRooks() uint64 })
	if !canCastle || rules.Name != "chess960" {
		if fen == rules.StartFEN {
			return ""
		}
		return fen
	}
	rights := ""
	for _, row := range []int{0, rules.Rows - 1} {
		for column := rules.Columns - 1; column >= 0; column-- {
			if castler.CastlingRooks()>>rules.SquareAt(column, row)&1 == 0 {
				continue
			}
			if row == 0 {
				rights += string(rune('A' + column))
			} else {
				rights += string(rune('a' + column))
			}
		}
	}
	if rights == "" {
		return fen
	}
	fields := strings.Fields(fen)
	fields[2] = rights
	return strings.Join(fields, " ")
}
