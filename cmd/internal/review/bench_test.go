package review_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

// BenchmarkOverhead times reading, reviewing and writing games against searching
// their positions in order, with one engine that is never cleared.
func BenchmarkOverhead(b *testing.B) {
	limits := search.Limits{Nodes: 20_000}
	for _, name := range []string{"chess", "mobius", "stockfish"} {
		b.Run(name, func(b *testing.B) {
			config, variant := game.EngineConfig{}, name
			if name == "stockfish" {
				config, variant = stockfish(b), "chess"
			}
			text, reviewer, engine := amateurGames(b, variant, 6), review.New(config, limits, 1), config.NewEngine()
			var whole, bare time.Duration
			for b.Loop() {
				start := time.Now()
				var games []*pgn.Game
				for done := range reviewer.File(b.Context(), reader(text), func() {}) {
					if err := errors.Join(done.Err, pgn.Write(io.Discard, done.Game)); err != nil {
						b.Fatal(err)
					}
					games = append(games, done.Game)
				}
				whole += time.Since(start)

				start = time.Now()
				for _, g := range games {
					pos := g.Start.Clone()
					_ = engine.Use(pos.Rules(), func(s game.Searcher) error {
						s.Search(b.Context(), pos, limits, nil)
						for _, m := range g.Moves {
							position.Play(pos, m.Move)
							s.Search(b.Context(), pos, limits, nil)
						}
						return nil
					})
				}
				bare += time.Since(start)
			}
			b.ReportMetric(float64(whole)/float64(bare), "times-bare")
		})
	}
}

// BenchmarkMemory reports the most live heap seen while a file is reviewed.
func BenchmarkMemory(b *testing.B) {
	one := randomGames(b, "chess", 1, 6)
	for _, games := range []int{100, 1000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			var peak uint64
			for b.Loop() {
				count := 0
				for done := range review.New(game.EngineConfig{}, search.Limits{Nodes: 100}, 2).File(b.Context(), reader(strings.Repeat(one, games)), func() {}) {
					if err := pgn.Write(io.Discard, done.Game); err != nil {
						b.Fatal(err)
					}
					if count++; count%25 == 0 {
						var stats runtime.MemStats
						runtime.GC()
						runtime.ReadMemStats(&stats)
						peak = max(peak, stats.HeapAlloc)
					}
				}
			}
			b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
		})
	}
}
