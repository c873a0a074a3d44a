package review_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

// BenchmarkOverhead times reading, reviewing and writing a game against searching
// its positions in order, with one engine that is never cleared.
func BenchmarkOverhead(b *testing.B) {
	const nodes = 50_000
	for _, name := range []string{"chess", "mobius"} {
		b.Run(name, func(b *testing.B) {
			v, _ := variants.Lookup(name)
			text := randomGames(b, name, 1, 40)
			g, _ := reader(text).Read()
			var whole, bare time.Duration
			for b.Loop() {
				start := time.Now()
				reviewAll(b, text, nodes, 1)
				whole += time.Since(start)

				start = time.Now()
				engine, pos := search.New(v.Setup()), g.Start.Clone()
				engine.Search(b.Context(), pos, search.Limits{Nodes: nodes}, nil)
				for _, node := range g.Tree().MainLine() {
					node.Play(pos)
					engine.Search(b.Context(), pos, search.Limits{Nodes: nodes}, nil)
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
