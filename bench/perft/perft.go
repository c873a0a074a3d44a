package perft

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"halftwist/position"
)

// MaxDepth is far beyond any count that could finish in a live position.
const MaxDepth = 64

// Options says how to count.
type Options struct {
	// Depth is the number of plies, from 0 to MaxDepth.
	Depth int
	// Threads share the first moves between them; 0 means 1.
	Threads int
}

// Branch is a first move and the leaves below it.
type Branch struct {
	// Move is written as UCI writes it.
	Move  string
	Nodes uint64
}

// Result is a count, and its division by first move in alphabetical order.
type Result struct {
	Nodes    uint64
	Branches []Branch
}

// Count counts the leaves below pos, which it leaves as it was. If ctx ends
// first, Count returns its error.
func Count(ctx context.Context, pos position.Position, options Options) (Result, error) {
	if options.Depth < 0 || options.Depth > MaxDepth {
		return Result{}, fmt.Errorf("depth %d is not from 0 to %d", options.Depth, MaxDepth)
	}
	if options.Depth == 0 {
		return Result{Nodes: 1}, nil
	}
	moves := position.LegalMoves(pos)
	result := Result{Branches: make([]Branch, len(moves))}
	var group errgroup.Group
	group.SetLimit(max(options.Threads, 1))
	for i, m := range moves {
		branch := &result.Branches[i]
		if branch.Move = pos.FormatMove(m); options.Depth == 1 {
			branch.Nodes = 1
			continue
		}
		c := &counter{ctx: ctx, pos: pos.Clone(), maxMoves: pos.Rules().MaxMoves}
		c.quick, _ = c.pos.(interface{ CountMoves() int })
		group.Go(func() error {
			position.Play(c.pos, m)
			branch.Nodes = c.leaves(options.Depth-1, make([]position.Move, options.Depth*c.maxMoves))
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	for _, branch := range result.Branches {
		result.Nodes += branch.Nodes
	}
	slices.SortFunc(result.Branches, func(a, b Branch) int { return strings.Compare(a.Move, b.Move) })
	return result, nil
}

// WriteDivided writes the result in the form that perft debuggers read: a line
// such as "e2e4: 600" for each branch, then "Nodes searched: 8902".
func (r Result) WriteDivided(w io.Writer) {
	var text strings.Builder
	for _, branch := range r.Branches {
		fmt.Fprintf(&text, "%s: %d\n", branch.Move, branch.Nodes)
	}
	fmt.Fprintf(w, "%s\nNodes searched: %d\n\n", &text, r.Nodes)
}

type counter struct {
	ctx      context.Context
	pos      position.Position
	maxMoves int
	change   position.Change
	// quick is pos, if it can count its moves without listing them.
	quick interface{ CountMoves() int }
}

// leaves takes this ply's move list from the front of room.
func (c *counter) leaves(depth int, room []position.Move) (nodes uint64) {
	if depth == 1 && c.quick != nil {
		return uint64(c.quick.CountMoves())
	}
	n := c.pos.Generate(position.AllMoves, room[:c.maxMoves])
	if depth == 1 {
		return uint64(n)
	}
	if depth > 3 && c.ctx.Err() != nil {
		return 0
	}
	for _, m := range room[:n] {
		c.pos.Make(m, &c.change)
		nodes += c.leaves(depth-1, room[n:])
		c.pos.Unmake(m)
	}
	return nodes
}
