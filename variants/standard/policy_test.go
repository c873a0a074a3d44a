package standard_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"halftwist/position"
	"halftwist/variants/internal/policy"
	"halftwist/variants/standard"
)

// rated returns the quiet moves and their ratings.
func rated(p position.Position) ([]position.Move, []int32) {
	moves, ratings := make([]position.Move, p.Rules().MaxMoves), make([]int32, p.Rules().MaxMoves)
	count := p.GenerateDistinct(moves, ratings)
	return moves[:count], ratings[:count]
}

func TestTheTellingQuietMoveIsRatedBest(t *testing.T) {
	for _, c := range []struct{ why, fen, prefix string }{
		{"a knight forks king and rook", "r3k3/pp3ppp/8/3N4/8/8/PPP2PPP/4K2R w - - 0 1", "d5c7"},
		{"a pawn forks two pieces", "4k3/pp3ppp/2n1b3/8/2PPP3/8/PP3PPP/3QK3 w - - 0 1", "d4d5"},
		{"the queen flees a pawn", "rnbqkbnr/pppp1p1p/6p1/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 0 3", "h5"},
		{"the rook flees a bishop", "r3k2r/ppp2ppp/2n2n2/8/8/5NP1/PPP2PBb/R3K1R1 w - - 0 1", "g1"},
	} {
		p := setUp(t, c.fen)
		moves, ratings := rated(p)
		if best := p.FormatMove(moves[slices.Index(ratings, slices.Max(ratings))]); !strings.HasPrefix(best, c.prefix) {
			t.Errorf("%s, but %s looks best", c.why, best)
		}
	}
}

func TestGivingTheQueenAwayIsRatedBad(t *testing.T) {
	p := setUp(t, "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3")
	moves, ratings := rated(p)
	rating := func(text string) int32 { return ratings[slices.Index(moves, parseMove(t, p, text))] }
	if lost, safe := rating("d1g4"), rating("d1e2"); lost > safe-20 {
		t.Errorf("Qg4 is rated %d, and Qe2 %d", lost, safe)
	}
}

// turned returns a FEN with the colours swapped and the board turned half round.
func turned(fen string) string {
	fields := strings.Fields(fen)
	pieces := []rune(fields[0])
	slices.Reverse(pieces)
	for i, piece := range pieces {
		if pieces[i] = unicode.ToUpper(piece); pieces[i] == piece {
			pieces[i] = unicode.ToLower(piece)
		}
	}
	return string(pieces) + map[string]string{"w": " b", "b": " w"}[fields[1]] + " - - 0 1"
}

func TestRatingsAreTheSameFromEitherSide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		p := setUp(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1")
		for ply := 0; ply < 200 && p.HasMoves(); ply++ {
			moves, ratings := rated(p)
			twins, twinRatings := rated(setUp(t, turned(p.FEN())))
			for i, m := range moves {
				twin := slices.IndexFunc(twins, func(o position.Move) bool {
					return o.From() == 63-m.From() && o.To() == 63-m.To() && o.Special() == m.Special()
				})
				if ratings[i] != twinRatings[twin] {
					t.Fatalf("%s in %s is rated %d, and its twin %d", p.FormatMove(m), p.FEN(), ratings[i], twinRatings[twin])
				}
			}
			legal := position.LegalMoves(p)
			position.Play(p, legal[random.IntN(len(legal))])
		}
	}
}

// The quick ways to a rating must agree with the description that the refit learns from.
func TestListedRatingsAreThoseOfTheDescriptions(t *testing.T) {
	file, err := os.ReadFile("internal/movepolicy/weights.bin")
	if err != nil {
		t.Fatal(err)
	}
	weights, random := policy.Embedded(string(file)), rand.New(rand.NewPCG(5, 6))
	for range 60 {
		b, _, _ := standard.Parse(standard.Chess960FEN(random.IntN(960), random.IntN(960)), true)
		for !position.Judge(b).Over() {
			moves, ratings := rated(b)
			quiets := make([]position.Move, b.Rules().MaxMoves)
			if !slices.Equal(moves, quiets[:b.Generate(position.Quiet, quiets)]) {
				t.Fatalf("%s: the rated moves are not the quiet ones", b.FEN())
			}
			for i, d := range b.DescribeQuiets(moves) {
				if want := weights.Rate(&d); ratings[i] != want {
					t.Fatalf("%s in %s is rated %d, not %d", b.FormatMove(moves[i]), b.FEN(), ratings[i], want)
				}
			}
			legal := position.LegalMoves(b)
			position.Play(b, legal[random.IntN(len(legal))])
		}
	}
}
