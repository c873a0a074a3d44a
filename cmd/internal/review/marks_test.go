package review_test

import (
	"math"
	"os/exec"
	"strings"
	"testing"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// amateurGames has the engine play itself at a club player's strength.
func amateurGames(b *testing.B, variant string, count int) string {
	b.Helper()
	const elo, mostPlies = 1350, 120
	v, _ := variants.Lookup(variant)
	engine := game.NewEngine()
	var text strings.Builder
	for seed := range uint64(count) {
		g, pos := &pgn.Game{Start: v.Start()}, v.Start()
		for len(g.Moves) < mostPlies && !position.Judge(pos).Over() {
			m, err := engine.Reply(b.Context(), pos, game.Opponent{Elo: elo, Seed: seed})
			if err != nil {
				b.Fatal(err)
			}
			g.Moves = append(g.Moves, pgn.Move{Move: m})
			position.Play(pos, m)
		}
		if err := pgn.Write(&text, g); err != nil {
			b.Fatal(err)
		}
	}
	return text.String()
}

func stockfish(b *testing.B) game.EngineConfig {
	b.Helper()
	if _, err := exec.LookPath("stockfish"); err != nil {
		b.Skip("stockfish is not on the PATH")
	}
	program, err := external.Open(external.Config{Command: "stockfish"})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(program.Close)
	return game.EngineConfig{Program: program}
}

// BenchmarkMarks compares the marks ? and ?? with what Stockfish's searches make of
// the same moves, on Lichess's curve.
func BenchmarkMarks(b *testing.B) {
	const nodes, clearLoss, soundLoss = 50_000, 0.4, 0.04
	referee := stockfish(b).NewEngine()
	chances := func(pos position.Position) float64 {
		a, err := referee.Analyse(b.Context(), pos, nodes)
		switch {
		case err != nil:
			b.Fatal(err)
		case a.Mate != 0 || len(a.Line) == 0:
			return 2*a.Expected - 1
		}
		return math.Tanh(0.00368208 / 2 * float64(a.Centipawns))
	}
	var blunders, found, sound, blamed float64
	games, _ := reviewAll(b, amateurGames(b, "chess", 10), nodes, 1)
	for _, done := range games {
		pos := done.Game.Start.Clone()
		before := chances(pos)
		for _, v := range done.Report.Moves {
			position.Play(pos, v.Move)
			after := chances(pos)
			loss, marked := (before-after)*(1-2*float64(v.Side)), v.Mark == pgn.Mistake || v.Mark == pgn.Blunder
			blunders, found = blunders+count(loss >= clearLoss), found+count(loss >= clearLoss && marked)
			sound, blamed = sound+count(loss <= soundLoss), blamed+count(loss <= soundLoss && marked)
			before = after
		}
	}
	for name, figure := range map[string]float64{"blunders": blunders, "found": found, "sound": sound, "blamed": blamed} {
		b.ReportMetric(figure, name)
	}
}
