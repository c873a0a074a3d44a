package book

import (
	"math"
	"slices"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

const (
	// maxScore stands for any proven win, since a mate's distance is not kept.
	maxScore = 10 * eval.Scale
	// searchWeight is how many games it takes to count for as much as the search.
	searchWeight = 400
)

// node is a position that has been searched.
type node struct {
	// The edge numbered branch of parent first led here. The start has neither.
	parent *node
	branch int
	ply    int
	// edges are moves of the position that the parents' moves lead to.
	edges []edge
	// game was played from here, if it is over.
	game Game

	// What backUp works out, for the side to move. results has the games played
	// from here and from every node that grew out of here.
	minimax search.Score
	results Results
}

// edge is a move, standing also for its images.
type edge struct {
	move position.Move
	// to is the position after the move, and final whether the game ends there.
	to    key
	final bool
	// searched is the score that the search gave, and score is what backUp makes of it.
	searched, score search.Score
}

func startingBoard() *mobius.Board {
	board, _, _ := mobius.Parse(mobius.Rules().StartFEN)
	return board
}

func newEdge(board *mobius.Board, m position.Move, score search.Score) edge {
	position.Play(board, m)
	defer board.Unmake(m)
	return edge{move: m, to: keyOf(board), final: position.Judge(board).Over(), searched: min(max(score, -maxScore), maxScore)}
}

// path returns the moves that lead to the node from the start.
func (n *node) path() []position.Move {
	path := make([]position.Move, n.ply)
	for ; n.parent != nil; n = n.parent {
		path[n.ply-1] = n.parent.edges[n.branch].move
	}
	return path
}

func (n *node) board() *mobius.Board {
	board := startingBoard()
	for _, m := range n.path() {
		position.Play(board, m)
	}
	return board
}

func (n *node) best() *edge {
	best := &n.edges[0]
	for i := range n.edges {
		if n.edges[i].score > best.score {
			best = &n.edges[i]
		}
	}
	return best
}

// loss is what a move gives away, against the best.
func (n *node) loss(e *edge) search.Score { return n.best().score - e.score }

// after returns the node that a move leads on to, or nil. A move back to a node
// that is no further from the start leads nowhere, so no line runs in a circle.
func (b *Book) after(n *node, e *edge) *node {
	if next := b.index[e.to]; next != nil && next.ply > n.ply {
		return next
	}
	return nil
}

func (b *Book) add(at key, n *node) { b.nodes, b.index[at] = append(b.nodes, n), n }

// backUp brings the scores and results up to date, from the deepest nodes.
func (b *Book) backUp() {
	for _, n := range b.nodes {
		if n.results = (Results{}); n.game.Outcome.Over() {
			n.results[n.game.Outcome.ShareOf(position.Color(n.ply%2))]++
		}
	}
	for _, n := range slices.SortedFunc(slices.Values(b.nodes), func(x, y *node) int { return y.ply - x.ply }) {
		n.minimax = -maxScore
		for i := range n.edges {
			e := &n.edges[i]
			minimax, results := e.searched, Results{}
			if next := b.after(n, e); next != nil {
				minimax, results = -next.minimax, next.results.reversed()
			}
			n.minimax, e.score = max(n.minimax, minimax), blend(minimax, results)
		}
		if n.parent != nil {
			for share, count := range n.results.reversed() {
				n.parent.results[share] += count
			}
		}
	}
}

// blend corrects a search's score by the games that tried it.
func blend(searched search.Score, results Results) search.Score {
	games := float64(results.Games())
	if games == 0 {
		return searched
	}
	share, _ := results.Share()
	expected := (searchWeight*searched.Expected() + games*share) / (searchWeight + games)
	return min(max(search.Score(math.Round(eval.Scale*math.Log(expected/(1-expected)))), -maxScore), maxScore)
}
