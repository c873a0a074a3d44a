package position_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants"
)

// A trailing "!" means nothing, but keeps a move off the fast path.
func TestCommonSANAgreesWithTheGeneralReader(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for _, name := range variants.Names() {
		variant, err := variants.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		pos := variant.RandomStart(random)
		for range 1500 {
			if position.Judge(pos).Over() {
				pos = variant.RandomStart(random)
			}
			moves := position.LegalMoves(pos)
			m := moves[random.IntN(len(moves))]
			san := strings.TrimRight(position.FormatSAN(pos, m), "+#")
			from, to := pos.Rules().SquareName(m.From()), pos.Rules().SquareName(m.To())
			for _, text := range []string{san, to, "x" + to, from[:1] + "x" + to, san[:1] + to, "R" + from[:1] + to, "Kx" + to, "O-O"} {
				fast, _ := position.ParseSAN(pos, text)
				if general, _ := position.ParseSAN(pos, text+"!"); fast != general {
					t.Fatalf("%s in %s: %s, but the general reader gives %s", text, pos.FEN(), pos.FormatMove(fast), pos.FormatMove(general))
				}
			}
			position.Play(pos, m)
		}
	}
}
