package position

import (
	"strconv"
	"strings"
)

// FormatSAN writes a legal move in standard algebraic notation. It makes the
// move on p and takes it back.
func FormatSAN(p Position, m Move) string {
	text := sanWithoutMark(p, m)
	Play(p, m)
	defer p.Unmake(m)
	switch {
	case !p.State().InCheck:
		return text
	case p.HasMoves():
		return text + "+"
	}
	return text + "#"
}

// FormatLine writes in SAN a legal line of play that starts at p.
func FormatLine(p Position, line []Move) []string {
	p = p.Clone()
	texts := make([]string, len(line))
	for i, m := range line {
		texts[i] = FormatSAN(p, m)
		Play(p, m)
	}
	return texts
}

func sanWithoutMark(p Position, m Move) string {
	if m.Special() == Castling {
		if isKingside(p.Rules(), m) {
			return "O-O"
		}
		return "O-O-O"
	}
	var text strings.Builder
	if kind := m.Mover().Kind(); kind != Pawn {
		text.WriteByte(sanLetter(kind))
	}
	text.WriteString(sanOrigin(p, m))
	if m.Captured() != NoKind {
		text.WriteByte('x')
	}
	text.WriteString(p.Rules().SquareName(m.To()))
	if kind := m.Promotion(); kind != NoKind {
		text.WriteByte('=')
		text.WriteByte(sanLetter(kind))
	}
	return text.String()
}

// sanOrigin returns as much of the origin as tells the mover from its rivals.
func sanOrigin(p Position, m Move) string {
	rules := p.Rules()
	column, row := rules.Locate(m.From())
	var rivalled, columnShared, rowShared, otherRow bool
	for _, rival := range LegalMoves(p) {
		if rival.To() != m.To() || rival.Mover() != m.Mover() || rival.From() == m.From() {
			continue
		}
		c, r := rules.Locate(rival.From())
		rivalled = true
		columnShared = columnShared || c == column
		rowShared = rowShared || r == row
		otherRow = otherRow || r != row
	}
	square := rules.SquareName(m.From())
	pawn := m.Mover().Kind() == Pawn
	switch {
	case pawn && otherRow: // pawns that meet from opposite directions
		return square
	case pawn && m.Captured() != NoKind, rivalled && !columnShared:
		return square[:1]
	case !rivalled:
		return ""
	case !rowShared:
		return strconv.Itoa(row + 1)
	}
	return square
}

func sanLetter(k Kind) byte { return NewPiece(White, k).Letter() }

func isKingside(rules *Rules, castling Move) bool {
	king, _ := rules.Locate(castling.From())
	rook, _ := rules.Locate(castling.To())
	return rook > king
}
