package variants

import (
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/internal/mobius/endgame"
	"halftwist/variants/mobius"
)

// mobiusBoard sets up pieces listed as "Ka10 Qc30 kd60", with White to move.
func mobiusBoard(t *testing.T, list string) *mobius.Board {
	t.Helper()
	var pieces []position.Placed
	for _, word := range strings.Fields(list) {
		sq, _, _ := mobius.Rules().CutSquare(word[1:])
		pieces = append(pieces, position.Placed{Piece: position.PieceFromLetter(word[0]), Square: sq})
	}
	board, err := mobius.Arrange(pieces, position.White)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func mobiusEngine(t *testing.T) *search.Engine {
	t.Helper()
	engine := search.New(mobiusChess().Setup())
	t.Cleanup(engine.Close)
	return engine
}

func playMobius(t *testing.T, engine *search.Engine, board *mobius.Board, nodes uint64) position.Outcome {
	t.Helper()
	engine.NewGame()
	for !position.Judge(board).Over() {
		position.Play(board, engine.Search(t.Context(), board, search.Limits{Nodes: nodes}, nil).Move)
	}
	return position.Judge(board)
}

func TestMobiusQueenMatesOnSchedule(t *testing.T) {
	engine, board := mobiusEngine(t), mobiusBoard(t, "Ka10 Qb20 kb50")
	line := engine.Search(t.Context(), board, search.Limits{Depth: 1}, nil).Lines[0]
	moves, mates := line.Score.Mate()
	if !mates || moves < 40 || len(line.PV) != 2*moves-1 {
		t.Fatalf("score %d with a line of %d plies", line.Score, len(line.PV))
	}
	if outcome := playMobius(t, engine, board, 100); outcome.White != position.Win || board.State().MoveNumber() != moves {
		t.Errorf("%+v at move %d, want mate at move %d", outcome, board.State().MoveNumber(), moves)
	}
}

func TestMobiusWinsAreWon(t *testing.T) {
	engine := mobiusEngine(t)
	for _, c := range []struct {
		name, pieces string
		white        position.Share
	}{
		{"a race up against one down", "Ka45 Pc14 kd2 pb34", position.Win},
		{"a race down against one up", "Ka38 Pc70 kd3 pb50", position.Win},
		{"a race lost by two moves", "Ka45 Pc12 kd79 pb29", position.Loss},
		{"a pawn just outside the king's reach", "Ka70 Pb10 kd8", position.Win},
		{"a pawn that needs its king", "Kb7 Pb5 kc42", position.Win},
		{"a king far from its pawns", "Kb70 Pb5 Pc6 kc42", position.Win},
		{"a rook and a pawn", "Kb2 Ra2 Pb5 kc42", position.Win},
		{"two rooks", "Kb2 Ra2 Rd2 kc42", position.Win},
	} {
		board := mobiusBoard(t, c.pieces)
		if outcome := playMobius(t, engine, board, 1500); outcome.White != c.white {
			t.Errorf("%s: %s at %s", c.name, outcome.Describe(board.Rules()), board.FEN())
		}
	}
}

func TestMobiusTablePath(t *testing.T) {
	var notes []string
	library, dir := NewLibrary(func(text string) { notes = append(notes, text) }), t.TempDir()
	board := mobiusBoard(t, "Kb7 Pb5 kc42")
	covered := func(path string) bool {
		library.SetMobiusTablePath(path)
		_, ok := library.Prober(mobiusChess()).Probe(board)
		return ok
	}
	if covered(dir) || len(notes) != 1 || !strings.Contains(notes[0], "holds no Möbius tables") {
		t.Errorf("an empty folder: %q", notes)
	}
	if _, err := endgame.Build(t.Context(), dir, "KPvK", nil); err != nil {
		t.Fatal(err)
	}
	if !covered(dir) || covered("") {
		t.Errorf("the folder is not used, or not dropped: %q", notes)
	}
}
