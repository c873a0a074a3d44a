package variants_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

func ExampleLookup() {
	for _, name := range []string{"Standard", "Fischer Random", "MÖBIUS"} {
		v, _ := variants.Lookup(name)
		fmt.Println(v.Name, len(position.LegalMoves(v.Start())))
	}
	_, err := variants.Lookup("atomic")
	fmt.Println(err)
	// Output:
	// chess 20
	// chess960 20
	// mobius 16
	// unknown variant "atomic": the variants are chess, chess960, mobius
}

func TestEveryVariantIsWired(t *testing.T) {
	for _, name := range variants.Names() {
		v, err := variants.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		if pos, _, err := v.Parse("nonsense"); pos != nil || err == nil {
			t.Errorf("%s: a bad FEN gave %v, %v", name, pos, err)
		}
		if _, err := v.LoadEvaluator(filepath.Join(t.TempDir(), "missing.nnue")); err == nil || !strings.Contains(err.Error(), "missing.nnue") {
			t.Errorf("%s: a missing network gave %v", name, err)
		}

		setup := v.Setup()
		for _, tunable := range setup.Params.Tunables() {
			if err := setup.Params.Set(tunable.Name, tunable.Value); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if setup.NewEvaluator, err = v.LoadEvaluator(""); err != nil {
			t.Fatal(err)
		}
		result := search.New(setup).Search(t.Context(), v.Start(), search.Limits{Depth: 6}, nil)
		if score := result.Lines[0].Centipawns; result.Move == position.NoMove || score < -100 || score > 150 {
			t.Errorf("%s: the start gave %+v", name, result)
		}
	}
}

func TestCastlingRightsShowChess960(t *testing.T) {
	for fen, want := range map[string]string{
		"rbqnbkrn/pppppppp/8/8/8/8/PPPPPPPP/RBQNBKRN w GAga - 0 1": "chess960",
		"rbqnbkrn/pppppppp/8/8/8/8/PPPPPPPP/RBQNBKRN w KQkq - 0 1": "chess960",
		"5kr1/8/8/8/8/8/8/5KR1 b Gg - 0 30":                        "chess960",
		"r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1":                     "chess",
		"r3k2r/8/8/8/8/8/8/R3K1R1 w KQkq - 0 1":                    "chess",
	} {
		if pos, err := variants.SetUp("", fen); err != nil || pos.Rules().Name != want {
			t.Errorf("%s is not %s: %v", fen, want, err)
		}
	}
}
