package opening_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/variants"
)

func ExampleWander() {
	pos, _ := variants.SetUp("chess", "")
	opening.Wander(pos, 4, rand.New(rand.NewPCG(1, 2)))
	fmt.Println(pos.FEN())
	// Output: rnb1kbnr/ppppqppp/8/4p3/7P/2N5/PPPPPPP1/R1BQKBNR w KQkq - 2 3
}

func TestAHuntReturnsOnlyFairUnfinishedOpenings(t *testing.T) {
	var judged string
	starts := []string{"7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "", ""} // a stalemate first
	hunt := opening.Hunt{
		Tries: len(starts),
		Deal: func(*rand.Rand) (position.Position, int, error) {
			pos, err := variants.SetUp("chess", starts[0])
			starts = append(starts[1:], starts[0])
			return pos, 3, err
		},
		Fair: func(end position.Position, rejected int) bool {
			judged = end.FEN()
			return rejected != 1
		},
	}
	random := rand.New(rand.NewPCG(1, 2))
	found, err := hunt.Next(random)
	if err != nil || len(found.Moves) != 3 {
		t.Fatalf("got %+v, %v", found, err)
	}
	if found.End().FEN() != judged {
		t.Errorf("the moves lead to %s, not %s", found.End().FEN(), judged)
	}
	hunt.Tries = 2
	if _, err := hunt.Next(random); !errors.Is(err, opening.ErrNoneFair) {
		t.Errorf("got %v", err)
	}
}
