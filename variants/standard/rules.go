package standard

import (
	"strings"

	"halftwist/position"
)

const (
	maxPiecesPerSide = 16
	// maxMoves is a power of two above fifteen queens' 27 moves each and a king's 10.
	maxMoves = 512
)

var (
	chessRules    = newRules("chess")
	chess960Rules = newRules("chess960")
)

// Rules returns the facts of chess, or of Chess960.
func Rules(chess960 bool) *position.Rules {
	if chess960 {
		return chess960Rules
	}
	return chessRules
}

var values = [position.KindLimit]int{
	position.Pawn: 100, position.Knight: 450, position.Bishop: 450, position.Rook: 650, position.Queen: 1250,
}

func newRules(name string) *position.Rules {
	return &position.Rules{
		Name:            name,
		StartFEN:        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
		Columns:         8,
		Rows:            8,
		PanelRows:       8,
		PromotionRows:   [2]int{7, 0},
		PawnGoesUp:      func(c position.Color, _ int) bool { return c == position.White },
		MaxMoves:        maxMoves,
		NoProgressPlies: 100,
		StalemateShare:  position.Draw,
		Values:          values,
		SquareAt:        func(column, row int) square { return square(row*8 + column) },
		Locate:          func(sq square) (column, row int) { return int(sq % 8), int(sq / 8) },
	}
}

// Chess960FEN returns the start in which each side has the back rank of its
// Scharnagl number, taken modulo 960. Number 518 is the usual array.
func Chess960FEN(white, black int) string {
	return strings.ToLower(backRank(black)) + "/pppppppp/8/8/8/8/PPPPPPPP/" + backRank(white) + " w KQkq - 0 1"
}

func backRank(number int) string {
	number = (number%960 + 960) % 960
	var rank [8]byte
	fill := func(letter byte, skip int) {
		for file := range rank {
			if rank[file] == 0 {
				if skip == 0 {
					rank[file] = letter
					return
				}
				skip--
			}
		}
	}
	rank[number%4*2+1] = 'B'
	rank[number/4%4*2] = 'B'
	fill('Q', number/16%6)
	for _, letter := range []byte([...]string{
		"NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN",
	}[number/96]) {
		fill(letter, 0)
	}
	return string(rank[:])
}
