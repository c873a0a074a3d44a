package prove_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/internal/prove"
	"halftwist/position"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

func chess(t testing.TB, fen string, moves ...string) position.Position {
	t.Helper()
	pos, _, err := standard.Parse(fen, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		m, err := pos.ParseMove(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		position.Play(pos, m)
	}
	return pos
}

// keys writes the first moves of a proof, in order of name.
func keys(pos position.Position, proof prove.Proof) string {
	var names []string
	for _, line := range proof.Keys {
		names = append(names, pos.FormatMove(line[0]))
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// forces is the plain search that the prover must agree with: whether winner
// mates within so many plies, by the referee's rules and with no move left out.
func forces(pos position.Position, winner position.Color, plies int) bool {
	if outcome := position.Judge(pos); outcome.Over() || plies <= 0 {
		return outcome.Reason == position.Checkmate && outcome.ShareOf(winner) == position.Win
	}
	ours := pos.State().Turn == winner
	return ours == slices.ContainsFunc(position.LegalMoves(pos), func(m position.Move) bool {
		return forcesAfter(pos, m, winner, plies-1) == ours
	})
}

func forcesAfter(pos position.Position, m position.Move, winner position.Color, plies int) bool {
	position.Play(pos, m)
	defer pos.Unmake(m)
	return forces(pos, winner, plies)
}

// exhaust returns the shortest mate within n, and its keys as keys writes them.
func exhaust(pos position.Position, n int, defend bool) (int, string) {
	us := pos.State().Turn
	for length := 1; length <= n; length++ {
		if defend && !forces(pos, us.Other(), 2*length) {
			continue
		}
		var found prove.Proof
		for _, m := range position.LegalMoves(pos) {
			if defend && !forcesAfter(pos, m, us.Other(), 2*length-3) || !defend && forcesAfter(pos, m, us, 2*length-2) {
				found.Keys = append(found.Keys, []position.Move{m})
			}
		}
		if len(found.Keys) > 0 {
			return length, keys(pos, found)
		}
	}
	return 0, ""
}

// sketch is a board of letters, by row and column.
type sketch [][]byte

func newSketch(rules *position.Rules) sketch {
	s := make(sketch, rules.Rows)
	for row := range s {
		s[row] = []byte(strings.Repeat(".", rules.Columns))
	}
	return s
}

// scatter puts pieces on empty squares within so many rows from the given one.
func (s sketch) scatter(random *rand.Rand, pieces string, from, rows int) {
	for _, piece := range []byte(pieces) {
		for placed := false; !placed; {
			square := &s[(from+random.IntN(rows))%len(s)][random.IntN(len(s[0]))]
			if placed = *square == '.'; placed {
				*square = piece
			}
		}
	}
}

var emptyRun = regexp.MustCompile(`\.+`)

func (s sketch) String() string {
	var rows []string
	for _, row := range slices.Backward(s) {
		rows = append(rows, string(row))
	}
	return emptyRun.ReplaceAllStringFunc(strings.Join(rows, "/"), func(run string) string { return strconv.Itoa(len(run)) })
}

func draw(random *rand.Rand, pieces string, count int) string {
	drawn := make([]byte, count)
	for i := range drawn {
		drawn[i] = pieces[random.IntN(len(pieces))]
	}
	return string(drawn)
}

// randomChess sets the scene for castling, en passant or promotion.
func randomChess(random *rand.Rand) (position.Position, error) {
	s, rights := newSketch(standard.Rules(false)), "- -"
	switch random.IntN(3) {
	case 0:
		s[0], rights = []byte("R...K..R"), "KQ -"
		s.scatter(random, "k", 0, 3)
		s.scatter(random, draw(random, "QNBPpp", 3), 1, 4)
	case 1:
		file := 1 + random.IntN(7)
		s[4][file-1], s[4][file], rights = 'P', 'p', "- "+string(rune('a'+file))+"6"
		s.scatter(random, "k", 4, 3)
		s.scatter(random, "KQ"+draw(random, "RRBNp", 3), 1, 6)
	default:
		s.scatter(random, "PP", 6, 1)
		s.scatter(random, "kK"+draw(random, "RBNnb", 2), 4, 4)
	}
	pos, _, err := standard.Parse(s.String()+" w "+rights+" "+draw(random, "0009", 1)+"7 60", false)
	return pos, err
}

// randomStrip crowds a few pieces together, often across a seam.
func randomStrip(random *rand.Rand) (position.Position, error) {
	s := newSketch(mobius.Rules())
	s.scatter(random, "kK"+draw(random, "QRR", 1)+draw(random, "PPp", 2), 37+40*random.IntN(2), 6)
	pos, _, err := mobius.Parse(s.String() + " w - - 0 1")
	return pos, err
}
