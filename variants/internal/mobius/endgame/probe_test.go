package endgame

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius"
)

// boardOf sets up pieces listed as "Ka10 Qc30 kd60".
func boardOf(list string, turn color, clock int32) *mobius.Board {
	var pieces []placed
	for _, word := range strings.Fields(list) {
		sq, _, _ := mobius.Rules().CutSquare(word[1:])
		pieces = append(pieces, placed{Piece: position.PieceFromLetter(word[0]), Square: sq})
	}
	board, err := mobius.Arrange(pieces, turn)
	if err != nil {
		panic(err)
	}
	board.State().HalfmoveClock = clock
	return board
}

// playOut has both sides play the moves of highest rank.
func playOut(t *testing.T, tables *Tables, board *mobius.Board) (plies int) {
	t.Helper()
	for ; !position.Judge(board).Over(); plies++ {
		var moves []eval.RankedMove
		for _, m := range position.LegalMoves(board) {
			moves = append(moves, eval.RankedMove{Move: m})
		}
		if !tables.RankMoves(board, moves) {
			t.Fatalf("%s is not covered", board.FEN())
		}
		position.Play(board, slices.MaxFunc(moves, func(a, b eval.RankedMove) int { return a.Rank - b.Rank }).Move)
	}
	return plies
}

// Every reading of the clock must give the verdict that the referee then gives.
func TestVerdictsComeTrue(t *testing.T) {
	var tables Tables
	seen := map[position.Share]bool{}
	for _, c := range []struct {
		pieces string
		turn   color
	}{{"Ka10 Qb20 kb50", position.White}, {"ka79 qb20 Kb3", position.White}, {"Kb14 Qd40 ka10", position.Black}} {
		for clock := int32(110); clock <= 200; clock++ {
			board := boardOf(c.pieces, c.turn, clock)
			verdict, ok := tables.Probe(board)
			plies := playOut(t, &tables, board)
			if got := position.Judge(board).ShareOf(c.turn); !ok || got != verdict.Share || verdict.Exact && plies != verdict.Plies {
				t.Fatalf("%s at clock %d: verdict %+v, but scored %d quarters in %d plies", c.pieces, clock, verdict, got, plies)
			}
			if decisive := verdict.Share%position.Win == 0; verdict.Exact != decisive || (verdict.Edge == 0) != decisive {
				t.Fatalf("%s at clock %d: verdict %+v", c.pieces, clock, verdict)
			}
			seen[verdict.Share] = true
		}
	}
	if len(seen) != 5 {
		t.Errorf("only these results came up: %v", seen)
	}
}

func TestProbeAllocatesNothing(t *testing.T) {
	tables, board := new(Tables), boardOf("Ka10 Qb20 kb50", position.White, 0)
	if n := testing.AllocsPerRun(5, func() { tables.Probe(board) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestUncoveredEnding(t *testing.T) {
	tables, board := new(Tables), boardOf("Ka10 Pb20 kb50", position.White, 0)
	moves := []eval.RankedMove{{Move: position.LegalMoves(board)[0], Rank: 1}}
	if _, ok := tables.Probe(board); ok || tables.RankMoves(board, moves) || moves[0].Rank != 0 {
		t.Error("K+P v K was answered without its file")
	}
}

func ExampleTables_Probe() {
	var tables Tables
	verdict, ok := tables.Probe(boardOf("Kc10 Rd50 ka10", position.Black, 0))
	fmt.Println(ok, verdict.Share == position.Loss, verdict.Plies)
	// Output: true true 0
}
