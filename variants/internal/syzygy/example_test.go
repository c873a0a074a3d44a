package syzygy_test

import (
	"fmt"

	"halftwist/variants/internal/syzygy"
	"halftwist/variants/standard"
)

func ExampleOpen() {
	tables := syzygy.Open("no-such-folder", func(error) { fmt.Println("skipped a folder") })
	defer func() { _ = tables.Close() }()

	board, _, _ := standard.Parse("7k/8/8/8/8/8/8/KR6 w - - 0 1", false)
	if verdict, ok := tables.Probe(board); ok {
		fmt.Println("the mover scores", verdict.Share.Points())
	} else {
		fmt.Println("no table has this ending")
	}
	// Output:
	// skipped a folder
	// no table has this ending
}
