package positiontest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"

	"halftwist/position"
)

// Case is a position that random games start from.
type Case struct {
	FEN string
	// Perft holds the known leaf counts from depth 1 upward, if any.
	Perft []uint64
}

// Suite describes a board to test.
type Suite struct {
	// Parse sets up a board, and refuses one whose idle side is in check.
	Parse func(fen string) (position.Position, error)
	Cases []Case
	// Games is the number of random games from each case; 0 means 2.
	Games int
	// Plies is the longest that a game lasts; 0 means 100.
	Plies int
}

// Run checks a board. Each failure names the position that shows it.
func Run(t *testing.T, suite Suite) {
	t.Helper()
	if len(suite.Cases) == 0 {
		t.Fatal("the suite has no cases")
	}
	for i, c := range suite.Cases {
		t.Run(fmt.Sprint("case", i+1), func(t *testing.T) {
			start, err := suite.Parse(c.FEN)
			if err != nil {
				t.Fatalf("%s: %v", c.FEN, err)
			}
			checkSquares(t, start.Rules())
			checkAllocations(t, start)
			for depth, want := range c.Perft {
				if got := leaves(start, depth+1); got != want {
					t.Fatalf("%s: perft %d = %d, want %d", c.FEN, depth+1, got, want)
				}
			}
			for game := range cmp.Or(suite.Games, 2) {
				w := walk{t: t, parse: suite.Parse, pos: start.Clone(), random: rand.New(rand.NewPCG(uint64(i), uint64(game)))}
				w.play(cmp.Or(suite.Plies, 100))
			}
		})
	}
}

func leaves(p position.Position, depth int) (count uint64) {
	moves := position.LegalMoves(p)
	if depth == 1 {
		return uint64(len(moves))
	}
	for _, m := range moves {
		position.Play(p, m)
		count += leaves(p, depth-1)
		p.Unmake(m)
	}
	return count
}

func checkSquares(t *testing.T, rules *position.Rules) {
	t.Helper()
	for sq := range position.Square(rules.Squares()) {
		name := rules.SquareName(sq)
		read, rest, ok := rules.CutSquare(name)
		if !ok || rest != "" || read != sq || rules.SquareAt(rules.Locate(sq)) != sq {
			t.Fatalf("square %d (%s) does not survive a trip through its name", sq, name)
		}
	}
}

// checkAllocations calls, on a clone, everything that a search calls at a node.
func checkAllocations(t *testing.T, start position.Position) {
	t.Helper()
	p, buf, change := start.Clone(), make([]position.Move, start.Rules().MaxMoves), new(position.Change)
	allocations := testing.AllocsPerRun(10, func() {
		p.Threats()
		for _, m := range buf[:p.Generate(position.AllMoves, buf)] {
			p.Resolve(m.Brief())
			p.GivesCheck(m)
			p.SEE(m, 0)
			p.KeyAfter(m)
			p.Make(m, change)
			p.HasMoves()
			p.Repeats(1)
			p.CanRepeat(1)
			p.Unmake(m)
		}
	})
	if allocations > 0 {
		t.Fatalf("%s: a node allocates %v times", start.FEN(), allocations)
	}
}
