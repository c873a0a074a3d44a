package polyglot_test

import (
	"fmt"

	"halftwist/variants/internal/polyglot"
	"halftwist/variants/standard"
)

func ExampleKey() {
	board, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
	fmt.Printf("%016x\n", polyglot.Key(board))
	// Output: 463b96181691fc9c
}
