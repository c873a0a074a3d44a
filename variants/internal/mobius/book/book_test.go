package book

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func played(t testing.TB, moves string) *mobius.Board {
	t.Helper()
	board := startingBoard()
	for text := range strings.FieldsSeq(moves) {
		m, err := position.ParseSAN(board, text)
		must(t, err)
		position.Play(board, m)
	}
	return board
}

// made returns a book of lines such as "b5 b45: c4=10 d4=-20", parents first.
func made(t testing.TB, lines ...string) *Book {
	t.Helper()
	b := New(Effort{Search: 1})
	for _, line := range lines {
		path, scored, _ := strings.Cut(line, ":")
		board, n := played(t, path), &node{}
		if moves := strings.Fields(path); len(moves) > 0 {
			n.ply, n.parent = len(moves), b.index[keyOf(played(t, strings.Join(moves[:len(moves)-1], " ")))]
			n.branch = slices.IndexFunc(n.parent.edges, func(e edge) bool { return e.to == keyOf(board) })
		}
		for word := range strings.FieldsSeq(scored) {
			text, number, _ := strings.Cut(word, "=")
			m, err := position.ParseSAN(board, text)
			must(t, err)
			score, err := strconv.Atoi(number)
			must(t, err)
			n.edges = append(n.edges, newEdge(board, m, search.Score(score)))
		}
		b.add(keyOf(board), n)
	}
	b.backUp()
	return b
}

func describe(b *Book, pos position.Position) string {
	var entries []string
	for _, e := range b.Entries(pos) {
		entries = append(entries, fmt.Sprint(position.FormatLine(pos, e.Line), e.Score))
	}
	return strings.Join(entries, " ")
}

func TestImagesShareAKey(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"b5", "c79", true},
		{"b5 b45 a4", "a4 b45 b5", true},
		{"b5 b45", "c79 c39", true},
		{"b4 b45 b5", "b5 b45", true}, // with the colours swapped
		{"b5", "c5", false},
		{"b5 b45", "b5 c39", false},
		{"b4 b44 b5 b45", "b4 b45 b5 a44", false},
	} {
		if same := keyOf(played(t, c.a)) == keyOf(played(t, c.b)); same != c.same {
			t.Errorf("%s and %s share a key: %v", c.a, c.b, same)
		}
	}
}

func TestAnImageHasTheSameFuture(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		board, image := startingBoard(), startingBoard()
		reflect := func(sq position.Square) position.Square { return strip.At(strip.Lane(sq), strip.Wrap(-strip.Rank(sq))) }
		for _, m := range opening.Wander(board, 60, random) {
			twin := image.Resolve(position.NewMove(reflect(m.From()), reflect(m.To()), m.Mover(), m.Captured(), m.Special()))
			if twin == position.NoMove {
				t.Fatalf("a move has no image in %s", image.FEN())
			}
			position.Play(image, twin)
		}
		if keys := func(b *mobius.Board) []key { return slices.Sorted(maps.Keys(movesByKey(b))) }; !slices.Equal(keys(board), keys(image)) {
			t.Errorf("%s and %s differ", board.FEN(), image.FEN())
		}
	}
}

func TestScoresAreBackedUpAndLinesTurnedRound(t *testing.T) {
	b := made(t, ": b5=50 a4=10", "b5: b45=0 a44=-30", "b5 b45: c4=-20 d4=-60")
	for moves, want := range map[string]string{
		"":           "[a4] 10 [d80] 10 [b5 b45 c4] -20 [c79 c39 b80] -20",
		"c79":        "[c39 b80] 20 [d40] -30",
		"b4 b45 b5":  "[c44] -20 [d44] -60",
		"b5 b45 Qb3": "",
	} {
		if got := describe(b, played(t, moves)); got != want {
			t.Errorf("after %q: %s, want %s", moves, got, want)
		}
	}
}

func TestGamesCorrectAScore(t *testing.T) {
	b := made(t, ": b5=0", "b5: b45=0", "b5 b45: c4=0")
	b.nodes[1].game.Outcome = position.Scored(position.White, position.Win, position.Checkmate)
	b.nodes[2].game.Outcome = position.Scored(position.White, position.ThreeQuarters, position.Stalemate)
	b.backUp()
	white, black := b.Entries(played(t, ""))[0], b.Entries(played(t, "b5"))[0]
	if white.Results != (Results{0, 0, 0, 1, 1}) || white.Score != 3 || black.Results != (Results{0, 1, 0, 0, 0}) || black.Score != -1 {
		t.Errorf("White has %+v, and Black %+v", white, black)
	}
	if mean, margin := (Results{30, 0, 40, 0, 30}).Share(); mean != 0.5 || math.Abs(margin-0.0763) > 1e-4 {
		t.Errorf("the share is %g ± %g", mean, margin)
	}
}

func TestChooseKeepsToSoundMovesThatWereFollowedUp(t *testing.T) {
	b := made(t, ": b5=0 a4=0 c4=0 d4=5", "b5: b45=0", "a4: b45=30", "c4: b45=90")
	start, counts, random := played(t, ""), map[string]int{}, rand.New(rand.NewPCG(1, 2))
	for range 400 {
		counts[position.FormatSAN(start, b.Choose(start, nil, random))]++
	}
	if len(counts) != 4 || min(counts["a4"], counts["d80"]) == 0 || min(counts["b5"], counts["c79"]) < 3*max(counts["a4"], counts["d80"]) {
		t.Errorf("drew %v", counts)
	}
	for text, chosen := range map[string]bool{"a4": true, "c4": false} {
		m, err := position.ParseSAN(start, text)
		must(t, err)
		if got := b.Choose(start, []position.Move{m}, random); (got == m) != chosen || got != m && got != position.NoMove {
			t.Errorf("with only %s allowed, drew %v", text, got)
		}
	}
}

func TestALineThatComesBackEnds(t *testing.T) {
	b := made(t, ": b5=0", "b5: b45=0", "b5 b45: Qb3=0", "b5 b45 Qb3: Qb43=0", "b5 b45 Qb3 Qb43: Qb2=0", "b5 b45 Qb3 Qb43 Qb2: Qb42=0")
	if got, want := describe(b, played(t, "b5")), "[b45 Qb3 Qb43 Qb2 Qb42] 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if m := b.Choose(played(t, "b5 b45 Qb3 Qb43 Qb2 Qb42"), nil, rand.New(rand.NewPCG(1, 2))); m != position.NoMove {
		t.Error("the book goes round again")
	}
}

func TestOpeningsAreSoundAndDistinct(t *testing.T) {
	b := made(t, ": b5=0 a4=0 c4=-90", "b5: b45=0 a44=-90", "a4: b45=0", "c4: b45=90", "b5 b45: a4=0 d4=-10", "a4 b45: b5=0")
	for plies, want := range map[int]string{-1: "[b5 b45 a4][b5 b45 d4]", 2: "[b5 b45][a4 b45]", 1: "[b5][a4]", 0: ""} {
		got := ""
		for moves := range b.Openings(plies) {
			got += fmt.Sprint(position.FormatLine(startingBoard(), moves))
		}
		if got != want {
			t.Errorf("%d plies: %s, want %s", plies, got, want)
		}
	}
}

func TestARoundExtendsTheCheapestLineUnderEachFirstMove(t *testing.T) {
	b := made(t, ": b5=0 a4=-500 c4=0", "b5: b45=0 a44=-20", "c4: b45=0 a44=-5", "b5 b45: d4=0", "c4 b45: d4=0")
	var got []string
	for _, n := range b.nextRound() {
		got = append(got, strings.Join(position.FormatLine(startingBoard(), n.path()), " "))
	}
	if want := []string{"c4 a44", "b5 b45 d4", "a4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGrowthIgnoresThreadsAndInterruptions(t *testing.T) {
	engines := make([]*search.Engine, 3)
	for i := range engines {
		engines[i] = search.New(search.Setup{NewEvaluator: mobius.NewEvaluator})
		must(t, engines[i].SetHash(1))
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	whole, resumed := New(Effort{Search: 300}), New(Effort{Search: 300})
	for range 3 {
		must(t, whole.Grow(t.Context(), engines[0]))
		if resumed.Grow(stopped, engines...) == nil {
			t.Fatal("an interruption went unreported")
		}
		must(t, resumed.Grow(t.Context(), engines...))
		var err error
		resumed, err = decode(encode(t, resumed))
		must(t, err)
	}
	if whole.Len() != 17 || len(whole.Entries(startingBoard())) != 16 || !bytes.Equal(encode(t, whole), encode(t, resumed)) {
		t.Errorf("the books have %d and %d positions, or differ", whole.Len(), resumed.Len())
	}
}
