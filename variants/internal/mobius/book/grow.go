package book

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

const (
	// width is how many moves a position gets. The start gets them all.
	width = 4
	// plyCost is what a line pays for each ply, as if it had given away so much.
	// It sets how much deeper the best lines run than the doubtful ones.
	plyCost = 12
)

// Grow adds a round of positions: the start, or else one under each first move.
// Each is searched, and has a game played from it. The engines must be set up
// alike, and work side by side. After an error the book is as it was.
func (b *Book) Grow(ctx context.Context, engines ...*search.Engine) error {
	round := b.nextRound()
	switch {
	case len(engines) == 0 || b.effort.Search == 0:
		return errors.New("a book needs an engine, and some nodes for each search")
	case len(round) == 0:
		return errors.New("the book has no line left to extend")
	case len(b.nodes)+len(round) > MaxPositions:
		return fmt.Errorf("a book may have at most %d positions", MaxPositions)
	}
	idle := make(chan *search.Engine, len(engines))
	for _, engine := range engines {
		idle <- engine
	}
	var group errgroup.Group
	for _, n := range round {
		group.Go(func() error {
			engine := <-idle
			defer func() { idle <- engine }()
			return n.study(ctx, engine, b.effort)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, n := range round {
		b.add(keyOf(n.board()), n)
	}
	b.backUp()
	return nil
}

// nextRound chooses by drop-out expansion (Thomas Lincke, 2000): under each first
// move, the line whose moves have given away least, counting plyCost for each.
func (b *Book) nextRound() (round []*node) {
	if len(b.nodes) == 0 {
		return []*node{{}}
	}
	type line struct {
		from          *node
		branch, first int
		cost          search.Score
	}
	var open []line
	reached := map[*node]line{}
	for _, n := range b.nodes {
		for i := range n.edges {
			e, here := &n.edges[i], reached[n]
			next := line{n, i, here.first, here.cost + n.loss(e) + plyCost}
			if n.parent == nil {
				next.first = i
			}
			switch known := b.index[e.to]; {
			case known == nil && !e.final && max(e.searched, -e.searched) < maxScore && n.ply < maxPly:
				open = append(open, next)
			case known != nil && known.parent == n && known.branch == i:
				reached[known] = next
			}
		}
	}
	slices.SortStableFunc(open, func(x, y line) int { return cmp.Compare(x.cost, y.cost) })
	served, taken := map[int]bool{}, map[key]bool{}
	for _, l := range open {
		if to := l.from.edges[l.branch].to; !served[l.first] && !taken[to] {
			served[l.first], taken[to] = true, true
			round = append(round, &node{parent: l.from, branch: l.branch, ply: l.from.ply + 1})
		}
	}
	return round
}

// study fills in a new node's moves and its game.
func (n *node) study(ctx context.Context, engine *search.Engine, effort Effort) error {
	board := n.board()
	limits := search.Limits{Nodes: uint64(effort.Search), Moves: candidates(board), MultiPV: width}
	if n.parent == nil {
		limits.MultiPV = len(limits.Moves)
	}
	engine.NewGame()
	result := engine.Search(ctx, board, limits, nil)
	if err := cmp.Or(result.Err, ctx.Err()); err != nil {
		return err
	}
	for _, line := range result.Lines {
		n.edges = append(n.edges, newEdge(board, line.PV[0], line.Score))
	}
	if effort.Play == 0 {
		return nil
	}
	// The engine remembers this search, so no two nodes' games run alike for long.
	for m := result.Move; ctx.Err() == nil; m = engine.Search(ctx, board, search.Limits{Nodes: uint64(effort.Play)}, nil).Move {
		position.Play(board, m)
		if outcome := position.Judge(board); outcome.Over() {
			n.game = Game{outcome, int(board.State().Ply)}
			break
		}
	}
	return ctx.Err()
}

// candidates leaves out mirror images, and a slider's stops that do nothing of
// their own, which would fill a node with one idea.
func candidates(board *mobius.Board) []position.Move {
	moves, ratings := make([]position.Move, board.Rules().MaxMoves), make([]int32, board.Rules().MaxMoves)
	count := board.Generate(position.Noisy, moves)
	count += board.GenerateDistinct(moves[count:], ratings)
	seen := map[key]bool{}
	return slices.DeleteFunc(moves[:count], func(m position.Move) bool {
		to := keyAfter(board, m)
		twin := seen[to]
		seen[to] = true
		return twin
	})
}
