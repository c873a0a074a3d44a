package search_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// bareKingGames plays a strength with some pieces, such as "KR", from seeded random
// starts against a bare king. It returns the mates and their mean length in moves.
func bareKingGames(t testing.TB, library *variants.Library, variant, pieces string, strength search.Strength, games int) (mates int, moves float64) {
	t.Helper()
	v, err := variants.Lookup(variant)
	if err != nil {
		t.Fatal(err)
	}
	attacker, defender := search.New(v.Setup()), search.New(v.Setup())
	defer attacker.Close()
	defer defender.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for range games {
		game := position.NewGame(scatter(v, pieces+"k", random))
		for strength.Seed++; !game.Outcome().Over(); {
			var result search.Result
			if pos := game.Position(); pos.State().Turn == position.White {
				result = attacker.Play(t.Context(), pos, search.Limits{}, strength, nil)
			} else if result.Move = longestDefence(v, library.Prober(v), pos); result.Move == position.NoMove {
				result = defender.Search(t.Context(), pos, search.Limits{Nodes: 500}, nil)
			}
			if err := game.Play(result.Move); err != nil {
				t.Fatal(err)
			}
		}
		if game.Outcome().Reason == position.Checkmate {
			mates, moves = mates+1, moves+float64(game.Len()+1)/2
		} else {
			t.Logf("%s from %s", game.Outcome().Describe(v.Rules), game.StartFEN())
		}
	}
	return mates, moves / float64(max(mates, 1))
}

// longestDefence asks the tables, if there are any. Syzygy ranks near mates alike
// unless the fifty-move rule presses, so it is told that the rule does.
func longestDefence(v *variants.Variant, tables eval.Prober, pos position.Position) position.Move {
	var ranked []eval.RankedMove
	for _, m := range position.LegalMoves(pos) {
		ranked = append(ranked, eval.RankedMove{Move: m})
	}
	pressed, _, _ := v.Parse(strings.Join(strings.Fields(pos.FEN())[:4], " ") + " 97 99")
	if tables == nil || !tables.RankMoves(pressed, ranked) {
		return position.NoMove
	}
	return slices.MaxFunc(ranked, func(a, b eval.RankedMove) int { return a.Rank - b.Rank }).Move
}

func scatter(v *variants.Variant, pieces string, random *rand.Rand) position.Position {
	for {
		var placed []string
		for i, sq := range random.Perm(v.Rules.Squares())[:len(pieces)] {
			placed = append(placed, pieces[i:i+1]+v.Rules.SquareName(position.Square(sq)))
		}
		if pos, _, err := v.Parse(fenOfPieces(v.Rules, strings.Join(placed, " "))); err == nil {
			return pos
		}
	}
}

func TestPlayersFrom1000MateABareKing(t *testing.T) {
	library := variants.NewLibrary(func(string) {})
	for _, c := range []struct {
		variant, pieces string
		strength        search.Strength
	}{
		{"chess", "KQ", search.Strength{Elo: 1000}},
		{"chess", "KR", search.Strength{Elo: 1000}},
		{"chess", "KR", search.Strength{Elo: 1500}},
		{"chess", "KQQP", search.Strength{Elo: 1500}},
		{"chess", "KR", search.Strength{Level: search.Normal}},
		{"mobius", "KQ", search.Strength{Elo: 1000}},
	} {
		const games = 2
		if mates, _ := bareKingGames(t, library, c.variant, c.pieces, c.strength, games); mates < games {
			t.Errorf("%+v: %d mates in %d games", c, mates, games)
		}
	}
}

// The defence is perfect, so in chess it needs the Syzygy tables.
func BenchmarkMatingABareKing(b *testing.B) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		b.Skip("HALFTWIST_TESTDATA is not set")
	}
	library := variants.NewLibrary(func(string) {})
	if err := library.SetSyzygyPath(filepath.Join(data, "syzygy")); err != nil {
		b.Fatal(err)
	}
	// On the strip, a lone rook cannot force mate.
	for variant, endings := range map[string][]string{"chess": {"KQ", "KR"}, "mobius": {"KQ", "KRR"}} {
		for _, elo := range []int{1000, 1500, 2000} {
			for _, pieces := range endings {
				b.Run(fmt.Sprint(variant, "/", elo, "/", pieces), func(b *testing.B) {
					for b.Loop() {
						mates, moves := bareKingGames(b, library, variant, pieces, search.Strength{Elo: elo}, 20)
						b.ReportMetric(float64(mates), "mates/20")
						b.ReportMetric(moves, "moves/mate")
					}
				})
			}
		}
	}
}
