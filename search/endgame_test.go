package search_test

import (
	"math"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
)

func TestStalemateIsWorthItsShare(t *testing.T) {
	pos := strip(t, "Kb19 Qd23 ka21")
	stalemates := func(m position.Move) bool {
		after := pos.Clone()
		position.Play(after, m)
		return position.Judge(after).Reason == position.Stalemate
	}
	if result := checked(t, newEngine(t), pos, search.Limits{Depth: 4}); stalemates(result.Move) {
		t.Error("gave stalemate with a win in hand")
	}
	pos.State().HalfmoveClock = int32(pos.Rules().NoProgressPlies - 1)
	result := checked(t, newEngine(t), pos, search.Limits{Depth: 1})
	if share := result.Lines[0].Score.Expected(); !stalemates(result.Move) || math.Abs(share-0.75) > 0.001 {
		t.Errorf("with only draws besides, played %s for a share of %v", pos.FormatMove(result.Move), share)
	}
}

// oracle stands in for three-man tables. Against all material, it says that a
// pawn wins and that nothing else does.
type oracle struct{}

func (oracle) MaxPieces() int { return 3 }

func (oracle) Probe(pos position.Position) (eval.Verdict, bool) {
	for sq := range position.Square(pos.Rules().Squares()) {
		if piece := pos.PieceAt(sq); piece.Kind() == position.Pawn && piece.Color() == pos.State().Turn {
			return eval.Verdict{Share: position.Win}, true
		} else if piece.Kind() == position.Pawn {
			return eval.Verdict{Share: position.Loss}, true
		}
	}
	return eval.Verdict{Share: position.Draw}, true
}

func (o oracle) RankMoves(pos position.Position, moves []eval.RankedMove) bool {
	for i, m := range moves {
		position.Play(pos, m.Move)
		verdict, _ := o.Probe(pos)
		pos.Unmake(m.Move)
		moves[i].Verdict, moves[i].Rank = verdict.Other(), int(verdict.Other().Share)
	}
	return true
}

func TestTablesInTheTree(t *testing.T) {
	engine, pos := newEngine(t), chess(t, "7k/8/8/8/8/1n6/P7/1K6 w - - 0 1")
	engine.SetProber(oracle{})
	result := checked(t, engine, pos, search.Limits{Depth: 6})
	line := result.Lines[0]
	if _, mates := line.Score.Mate(); mates || line.Centipawns != 19999 || result.TableHits == 0 || pos.FormatMove(result.Move) != "a2b3" {
		t.Errorf("got %+v", result)
	}
}

func TestTablesAtTheRootKeepMultiPVWhole(t *testing.T) {
	engine, pos := newEngine(t), chess(t, "8/P7/8/8/7k/8/8/K7 w - - 0 1")
	engine.SetProber(oracle{})
	lines := checked(t, engine, pos, search.Limits{Depth: 5, MultiPV: 100}).Lines
	if len(lines) != 7 {
		t.Fatalf("%d lines for 7 moves", len(lines))
	}
	for i, line := range lines {
		keepsPawn := line.PV[0].Promotion() == position.NoKind
		if keepsPawn != (i < 3) || line.Score.Decisive() != keepsPawn || (!keepsPawn && line.Score != 0) {
			t.Errorf("line %d is %s with score %d", i+1, pos.FormatMove(line.PV[0]), line.Score)
		}
	}
}
