package referee

import (
	"testing"
	"time"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/eval"
	"halftwist/position"
	"halftwist/uci/client"
	"halftwist/variants"
)

func TestClock(t *testing.T) {
	const ms = time.Millisecond
	c := newClock(&settings.Limits{Base: 100 * ms, Increment: 10 * ms, Moves: 2, Margin: 5 * ms})
	for i, step := range []struct {
		spent, overrun, remaining time.Duration
		movesToGo                 int
	}{
		{30 * ms, 0, 90 * ms, 1},
		{95*ms + 900*time.Microsecond, 0, 110 * ms, 2}, // within the margin, and a new period
		{116 * ms, 6 * ms, 110 * ms, 2},
	} {
		if overrun := c.spend(step.spent); overrun != step.overrun || c.remaining != step.remaining || c.movesToGo != step.movesToGo {
			t.Errorf("move %d: overrun %v, clock %+v", i+1, overrun, c)
		}
	}
	if untimed := newClock(&settings.Limits{Depth: 1}); untimed.spend(time.Hour) != 0 || untimed.face() != nil {
		t.Error("an engine with no clock was timed")
	}
}

// oneVerdict is a table that says the same of every position.
type oneVerdict struct {
	eval.Prober
	verdict eval.Verdict
}

func (o oneVerdict) Probe(position.Position) (eval.Verdict, bool) { return o.verdict, true }

func TestTablesGiveTheMoversShare(t *testing.T) {
	cursed, blessed := eval.Verdict{Share: position.Draw, Edge: 1}, eval.Verdict{Share: position.Draw, Edge: -1}
	for _, test := range []struct {
		verdict eval.Verdict
		rules   settings.Tables
		want    string
	}{
		{cursed, settings.Tables{}, "Draw by adjudication: SyzygyTB"},
		{cursed, settings.Tables{IgnoreClock: true}, "Black wins by adjudication: SyzygyTB"},
		{blessed, settings.Tables{IgnoreClock: true, SkipDraws: true}, "White wins by adjudication: SyzygyTB"},
		{blessed, settings.Tables{SkipDraws: true}, ""},
		{eval.Verdict{Share: position.Win}, settings.Tables{MaxPieces: 4}, ""},
		{eval.Verdict{Share: position.Quarter}, settings.Tables{}, "White scores 3/4 by adjudication: SyzygyTB"},
	} {
		pos, err := variants.SetUp("chess", "k7/nn6/8/8/8/8/P7/K7 b - - 0 1")
		if err != nil {
			t.Fatal(err)
		}
		b := board{pos: pos, Terms: Terms{Rules: settings.Adjudication{Tables: test.rules}, Prober: oneVerdict{verdict: test.verdict}}}
		if b.consultTables(); b.Reason != test.want {
			t.Errorf("%+v: got %q", test, b.Reason)
		}
	}
}

func TestAdjudication(t *testing.T) {
	const mated, mating, silent, capture = -9001, 9001, 9002, 9003
	draw := settings.Adjudication{DrawMoves: 2, DrawScore: 10}
	resign := settings.Adjudication{ResignMoves: 2, ResignScore: 500}
	twoSided := settings.Adjudication{ResignMoves: 2, ResignScore: 500, TwoSided: true}
	// Every game must end at its last score, and no sooner.
	for name, test := range map[string]struct {
		rules  settings.Adjudication
		scores []int
		share  position.Share
	}{
		"level":               {draw, []int{0, 11, 10, -10, 0, 0}, position.Draw},
		"a capture restarts":  {draw, []int{0, 0, capture, 0, 0, 0}, position.Draw},
		"silence restarts":    {draw, []int{0, 0, silent, 0, 0, 0, 0}, position.Draw},
		"not before a move":   {settings.Adjudication{DrawMoves: 1, DrawAfter: 3}, []int{0, 0, 0, 0, 0, 0}, position.Draw},
		"whatever the scores": {settings.Adjudication{DrawAfter: 2}, []int{900, silent, capture, -900}, position.Draw},
		"most moves":          {settings.Adjudication{MaxMoves: 2}, []int{900, -900, 900, -900}, position.Draw},
		"one side resigns":    {resign, []int{-500, 0, -499, 0, -500, 0, mated}, position.Loss},
		"the winner concurs":  {twoSided, []int{0, -600, 0, -600, 600, -600, mating, -600}, position.Loss},
	} {
		a := adjudicator{rules: test.rules}
		for i, value := range test.scores {
			state := position.State{Ply: int32(i + 1), Turn: position.Color((i + 1) % 2), HalfmoveClock: 1}
			score := client.Score{Unit: client.Centipawns, Value: value}
			switch value {
			case mated, mating:
				score = client.Score{Unit: client.Mate, Value: value / mating}
			case silent:
				score = client.Score{}
			case capture:
				score.Value, state.HalfmoveClock = 0, 0
			}
			if share, ends := a.judge(&state, score); ends != (i == len(test.scores)-1) || ends && share != test.share {
				t.Errorf("%s: at ply %d got %v, %v", name, i+1, share, ends)
			}
		}
	}
}
