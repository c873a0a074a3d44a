package variants_test

import (
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/standard"
)

// greed counts pieces alone, and so hides every mate that costs some.
type greed struct{ board *standard.Board }

func (g *greed) Reset(root position.Position) { g.board = root.(*standard.Board) }

func (g *greed) Evaluate([]position.Change) (score int) {
	for sq := range position.Square(64) {
		piece := g.board.PieceAt(sq)
		if worth := 3 * g.board.Rules().Values[piece.Kind()]; piece.Color() == g.board.State().Turn {
			score += worth
		} else {
			score -= worth
		}
	}
	return max(-eval.Limit, min(score, eval.Limit))
}

func greedyEngine(t *testing.T, newMateEvaluator func() eval.MateEvaluator) *search.Engine {
	engine := search.New(search.Setup{NewEvaluator: func() eval.Evaluator { return new(greed) }, NewMateEvaluator: newMateEvaluator})
	t.Cleanup(engine.Close)
	return engine
}

var hiddenMates = []string{
	"2n5/6NK/2p2pR1/2p5/5p1k/1Npp4/6P1/qr2b1Br w",
	"4b2r/4B3/rp6/1p1B3p/p1n4K/8/n1p3R1/7k w",
	"B7/8/8/1p6/7N/1K2p3/Np1ppp2/1n1kb3 w",
	"8/8/2K1k1B1/5N2/8/1p6/1B6/8 w",
	"8/1p2p3/1K2P3/8/kp1p4/3P4/1PPN4/8 w",
	"8/7p/B4B2/6Rp/4k1pP/n3p1KP/r4n2/7b w",
}

func TestScoutFindsMoreMates(t *testing.T) {
	count := func(newMateEvaluator func() eval.MateEvaluator, nodes uint64) (found int) {
		for _, fen := range hiddenMates {
			result := greedyEngine(t, newMateEvaluator).Search(t.Context(), setUpChess(t, fen), search.Limits{Nodes: nodes}, nil)
			if moves, _ := result.Lines[0].Score.Mate(); moves > 0 {
				found++
			}
			if result.Nodes > nodes {
				t.Errorf("%s: %d nodes", fen, result.Nodes)
			}
		}
		return found
	}
	// At any one limit, the count turns on luck.
	with, without := 0, 0
	for _, nodes := range []uint64{20_000, 40_000, 60_000, 80_000} {
		with, without = with+count(standard.NewMateEvaluator, nodes), without+count(nil, nodes)
	}
	if with < without+3 {
		t.Errorf("%d mates with the scout, and %d without", with, without)
	}
}

// A sacrifice that only the scout understands must not be left unfinished.
func TestAScoutsMateGetsPlayedOut(t *testing.T) {
	for _, fen := range hiddenMates {
		engine, defender, pos := greedyEngine(t, standard.NewMateEvaluator), greedyEngine(t, nil), setUpChess(t, fen)
		result := engine.Search(t.Context(), pos, search.Limits{Nodes: 40_000}, nil)
		moves, mates := result.Lines[0].Score.Mate()
		if !mates {
			continue
		}
		for position.Play(pos, result.Move); !position.Judge(pos).Over(); {
			mover := []*search.Engine{engine, defender}[pos.State().Turn]
			position.Play(pos, mover.Search(t.Context(), pos, search.Limits{Nodes: 2000}, nil).Move)
		}
		if outcome := position.Judge(pos); outcome.White != position.Win || pos.State().MoveNumber() > moves {
			t.Errorf("%s: a mate in %d ends at %s", fen, moves, pos.FEN())
		}
	}
}

func TestScoutRestsInAnOpenGame(t *testing.T) {
	pos, limits := setUpChess(t, "r1bqk2r/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQK2R w KQkq -"), search.Limits{Depth: 9}
	with, without := greedyEngine(t, standard.NewMateEvaluator).Search(t.Context(), pos, limits, nil), greedyEngine(t, nil).Search(t.Context(), pos, limits, nil)
	if with.Nodes != without.Nodes {
		t.Errorf("%d nodes with the scout, and %d without", with.Nodes, without.Nodes)
	}
}

// It takes from 200,000 to 800,000 nodes, as the board is turned. With null moves, 3 million are too few.
func TestZugzwangBehindADraw(t *testing.T) {
	pos := setUpChess(t, "8/6B1/p5p1/Pp4kp/1P5r/5P1Q/4q1PK/8 w")
	if result := greedyEngine(t, nil).Search(t.Context(), pos, search.Limits{Nodes: 1_500_000}, nil); result.UCI != "h3h4" || result.Lines[0].Score <= 0 {
		t.Errorf("played %s for %d", result.UCI, result.Lines[0].Score)
	}
}
