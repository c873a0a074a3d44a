package bench

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"time"

	"halftwist/bench/perft"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// positions holds a file of FENs for each variant, from the engine's own games.
//
//go:embed positions/*.fen
var positions embed.FS

// signatureDepth makes the chess bench last two or three seconds.
const signatureDepth = 14

// Options changes a run. The zero value gives the signature.
type Options struct {
	// Depth, Hash (in megabytes) and Threads replace their defaults unless 0.
	Depth, Hash, Threads int
	// Nodes and Milliseconds, unless 0, limit each search instead of Depth.
	Nodes, Milliseconds int
	// Perft counts the leaves at Depth, and does not search.
	Perft bool
	// Positions, unless empty, replace the variant's own.
	Positions []position.Position
	// Setup, unless nil, replaces the variant's own.
	Setup *search.Setup
	// Progress, unless nil, is called after each position.
	Progress func(Step)
}

// Step is the search of one position.
type Step struct {
	// Number counts from 1 to Of.
	Number, Of int
	FEN        string
	Result     search.Result
}

// Total sums the searches of a run.
type Total struct {
	Nodes   uint64
	Elapsed time.Duration
}

// String returns "N nodes M nps", the line that OpenBench reads.
func (t Total) String() string {
	return fmt.Sprintf("%d nodes %d nps", t.Nodes, search.Report{Nodes: t.Nodes, Elapsed: t.Elapsed}.NodesPerSecond())
}

// Run searches each of the variant's positions as if it began a new game. If ctx
// ends first, it returns the total so far with the context's error.
func Run(ctx context.Context, v *variants.Variant, options Options) (Total, error) {
	all := options.Positions
	if len(all) == 0 {
		text, err := positions.ReadFile("positions/" + v.Name + ".fen")
		if err != nil {
			return Total{}, fmt.Errorf("%s has no bench positions", v.Name)
		}
		if all, err = scanPositions(textfile.NewScanner(bytes.NewReader(text), "the bench positions"), v); err != nil {
			return Total{}, err
		}
	}
	engine, err := newEngine(v, options)
	if err != nil {
		return Total{}, err
	}
	defer engine.Close()

	var total Total
	for i, pos := range all {
		result := measure(ctx, engine, pos, options)
		total.Nodes += result.Nodes
		total.Elapsed += result.Elapsed
		if err := cmp.Or(ctx.Err(), result.Err); err != nil {
			return total, err
		}
		if options.Progress != nil {
			options.Progress(Step{Number: i + 1, Of: len(all), FEN: pos.FEN(), Result: result})
		}
	}
	return total, nil
}

func measure(ctx context.Context, engine *search.Engine, pos position.Position, options Options) (result search.Result) {
	if options.Perft {
		began := time.Now()
		count, err := perft.Count(ctx, pos, perft.Options{Depth: options.Depth, Threads: cmp.Or(options.Threads, 1)})
		result.Nodes, result.Elapsed, result.Err = count.Nodes, time.Since(began), err
		return result
	}
	limits := search.Limits{Depth: options.Depth, Nodes: uint64(options.Nodes), MoveTime: time.Duration(options.Milliseconds) * time.Millisecond}
	if limits.Depth == 0 && limits.Nodes == 0 && limits.MoveTime == 0 {
		limits.Depth = signatureDepth
	}
	engine.NewGame()
	return engine.Search(ctx, pos, limits, nil)
}

func newEngine(v *variants.Variant, options Options) (*search.Engine, error) {
	if options.Depth < 0 || options.Depth > search.MaxDepth {
		return nil, fmt.Errorf("the depth must be from 1 to %d, not %d", search.MaxDepth, options.Depth)
	}
	engine := search.New(*cmp.Or(options.Setup, new(v.Setup())))
	if err := engine.SetThreads(cmp.Or(options.Threads, 1)); err != nil {
		return nil, err
	}
	if err := engine.SetHash(cmp.Or(options.Hash, search.DefaultHash)); err != nil {
		return nil, err
	}
	engine.Prepare(v.Rules)
	return engine, nil
}
