package book

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

// soundMargin is the most that a sound move gives away: 2.5% of the point.
const soundMargin = 40

// Book is a tree of positions from the start. Any number of goroutines may read
// it, unless it is growing.
type Book struct {
	effort Effort
	// nodes are in the order that they were added, so a parent comes first.
	nodes []*node
	index map[key]*node
}

// Effort is the thought, in nodes, that goes into each of a book's positions.
type Effort struct {
	// Search is for finding and scoring its moves.
	Search uint32
	// Play is for each move of the game played from it. With 0 there are no games.
	Play uint32
}

// New returns an empty book.
func New(effort Effort) *Book { return &Book{effort: effort, index: map[key]*node{}} }

// Effort returns what the book was begun with.
func (b *Book) Effort() Effort { return b.effort }

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.nodes) }

// Games lists the games of self-play.
func (b *Book) Games() (games []Game) {
	for _, n := range b.nodes {
		if n.game.Outcome.Over() {
			games = append(games, n.game)
		}
	}
	return games
}

// Entry is what the book knows about a move.
type Entry struct {
	Move position.Move
	// Score is the mover's: the searches' minimax, corrected by Results.
	Score search.Score
	// Results are the mover's, in the games that went on from the move.
	Results Results
	// Line is the book's best play, starting with Move.
	Line []position.Move
	// Twin is whether the move is a mirror image of the one listed before it.
	Twin bool
}

// Entries lists the book's moves for a position, best first. It has none for
// another board.
func (b *Book) Entries(pos position.Position) (entries []Entry) {
	board, n := b.find(pos)
	if n == nil {
		return nil
	}
	moves := movesByKey(board)
	for _, e := range slices.SortedStableFunc(slices.Values(n.edges), func(x, y edge) int { return cmp.Compare(y.score, x.score) }) {
		for i, m := range moves[e.to] {
			entry := Entry{Move: m, Score: e.score, Line: b.mainLine(board, m, b.after(n, &e)), Twin: i > 0}
			if next := b.after(n, &e); next != nil {
				entry.Results = next.results.reversed()
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

// find returns a position's node, or nil, and a copy of the position to play on.
func (b *Book) find(pos position.Position) (*mobius.Board, *node) {
	board, ok := pos.Clone().(*mobius.Board)
	if !ok {
		return nil, nil
	}
	return board, b.index[keyOf(board)]
}

// movesByKey finds the moves that edges stand for, however the board is turned.
func movesByKey(board *mobius.Board) map[key][]position.Move {
	moves := map[key][]position.Move{}
	for _, m := range position.LegalMoves(board) {
		to := keyAfter(board, m)
		moves[to] = append(moves[to], m)
	}
	return moves
}

// mainLine returns a move, which leads to the node next, and the best play after it.
func (b *Book) mainLine(board *mobius.Board, m position.Move, next *node) []position.Move {
	line := []position.Move{m}
	if next == nil {
		return line
	}
	position.Play(board, m)
	defer board.Unmake(m)
	best := next.best()
	return append(line, b.mainLine(board, movesByKey(board)[best.to][0], b.after(next, best))...)
}

// Choose draws a sound move, the better ones more often, or returns NoMove. It
// passes over moves that the book has not followed up, which a search will judge
// better, and those that repeat a position. If allowed is not empty, it lists the
// moves to choose among.
func (b *Book) Choose(pos position.Position, allowed []position.Move, random *rand.Rand) position.Move {
	entries, pos := b.Entries(pos), pos.Clone()
	choice, total := position.NoMove, 0
	for _, e := range entries {
		weight := int(soundMargin + 1 + e.Score - entries[0].Score)
		if weight <= 0 || len(e.Line) == 1 || len(allowed) > 0 && !slices.Contains(allowed, e.Move) || repeats(pos, e.Move) {
			continue
		}
		if total += weight; random.IntN(total) < weight {
			choice = e.Move
		}
	}
	return choice
}

func repeats(pos position.Position, m position.Move) bool {
	position.Play(pos, m)
	defer pos.Unmake(m)
	return pos.Occurrences() > 1
}

// Openings lists the lines of sound moves from the start to the book's edge, cut
// at so many plies unless that is negative. Each comes with its score for the side
// that moved last. No two end in one position or its image, and neighbours are
// mostly unrelated.
func (b *Book) Openings(plies int) iter.Seq2[[]position.Move, search.Score] {
	return func(yield func([]position.Move, search.Score) bool) {
		sound, listed := map[*node]bool{}, map[key]bool{}
		for _, n := range b.nodes {
			sound[n] = n.parent == nil || sound[n.parent] && n.parent.loss(&n.parent.edges[n.branch]) <= soundMargin
		}
		// Each node's second move waits until all have given their first.
		for branch, more := 0, true; more; branch++ {
			more = false
			for _, n := range b.nodes {
				if branch >= len(n.edges) || !sound[n] || plies >= 0 && n.ply >= plies {
					continue
				}
				more = true
				e := &n.edges[branch]
				if goesOn := b.index[e.to] != nil && n.ply+1 != plies; goesOn || e.final || listed[e.to] || n.loss(e) > soundMargin {
					continue
				}
				if listed[e.to] = true; !yield(append(n.path(), e.move), e.score) {
					return
				}
			}
		}
	}
}
