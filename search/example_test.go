package search_test

import (
	"context"
	"fmt"

	"halftwist/search"
	"halftwist/variants"
)

func ExampleEngine_Search() {
	chess, _ := variants.Lookup("chess")
	pos, _, _ := chess.Parse("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")

	engine := search.New(chess.Setup())
	defer engine.Close()
	result := engine.Search(context.Background(), pos, search.Limits{Mate: 2}, nil)

	moves, _ := result.Lines[0].Score.Mate()
	fmt.Println("mate in", moves, "with", result.SAN)
	// Output: mate in 2 with Ra6
}

func ExampleTunable_SPSA() {
	fmt.Println(search.Tunable{Name: "RFPMargin", Value: 90, Min: 30, Max: 250}.SPSA())
	// Output: RFPMargin, int, 90, 30, 250, 11.0, 0.002
}
