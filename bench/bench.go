package bench

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"
	"time"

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
	text, err := positions.ReadFile("positions/" + v.Name + ".fen")
	if err != nil {
		return Total{}, fmt.Errorf("%s has no bench positions", v.Name)
	}
	engine, err := newEngine(v, options)
	if err != nil {
		return Total{}, err
	}
	defer engine.Close()

	var total Total
	fens := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for i, fen := range fens {
		pos, _, err := v.Parse(fen)
		if err != nil {
			return total, fmt.Errorf("bench position %d: %w", i+1, err)
		}
		engine.NewGame()
		result := engine.Search(ctx, pos, search.Limits{Depth: cmp.Or(options.Depth, signatureDepth)}, nil)
		total.Nodes += result.Nodes
		total.Elapsed += result.Elapsed
		if ctx.Err() != nil {
			return total, ctx.Err()
		}
		if options.Progress != nil {
			options.Progress(Step{Number: i + 1, Of: len(fens), FEN: fen, Result: result})
		}
	}
	return total, nil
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
