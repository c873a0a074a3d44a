package position

import (
	"strings"
	"sync"
)

// moveBuffers saves an allocation a move, which is half the cost of reading a book.
var moveBuffers = sync.Pool{New: func() any { return new([]Move) }}

// findCommonSAN is ParseSAN's fast path, for the forms that fill large files:
// e4, exd5, Nf3, Nxf3, Nbd2 and castling. It returns NoMove unless exactly one
// move fits, and leaves all else, and every error, to the general reader.
func findCommonSAN(p Position, text string) Move {
	if text == "O-O" || text == "O-O-O" {
		m, _ := p.ParseMove(text)
		return m
	}
	kind, column, rules := Pawn, -1, p.Rules()
	if text != "" && strings.IndexByte("NBRQK", text[0]) >= 0 {
		kind, text = PieceFromLetter(text[0]).Kind(), text[1:]
	}
	if len(text) > 2 && text[0] >= 'a' && text[0] < 'x' && text[1] >= 'a' {
		column, text = int(text[0]-'a'), text[1:]
	}
	text, captures := strings.CutPrefix(text, "x")
	to, rest, ok := rules.CutSquare(text)
	if !ok || rest != "" || kind == Pawn && captures != (column >= 0) {
		return NoMove
	}
	stage := Quiet
	if captures {
		stage = Noisy
	}
	buf := moveBuffers.Get().(*[]Move)
	defer moveBuffers.Put(buf)
	if len(*buf) < rules.MaxMoves {
		*buf = make([]Move, rules.MaxMoves)
	}
	found := NoMove
	for _, m := range (*buf)[:p.Generate(stage, *buf)] {
		if m.To() != to || m.Mover().Kind() != kind || m.Special() == Castling || captures != (m.Captured() != NoKind) {
			continue
		}
		if from, _ := rules.Locate(m.From()); column >= 0 && from != column {
			continue
		}
		if found != NoMove {
			return NoMove
		}
		found = m
	}
	return found
}
