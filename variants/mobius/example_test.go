package mobius_test

import (
	"fmt"

	"halftwist/position"
	"halftwist/variants/mobius"
)

func ExampleParse() {
	board, _, err := mobius.Parse(mobius.Rules().StartFEN)
	if err != nil {
		panic(err)
	}
	// A reverse pawn's double step crosses a seam, which mirrors its column.
	m, err := board.ParseMove("a1d′79")
	fmt.Println(len(position.LegalMoves(board)), board.FormatMove(m), err)
	// Output: 16 a1d79 <nil>
}
