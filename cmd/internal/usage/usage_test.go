package usage_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"halftwist/cmd/internal/usage"
)

func TestNumbersAreDecimal(t *testing.T) {
	for args, want := range map[string]string{
		"--depth 010 --nodes=0089 --name 007": "10 89 [] 007",
		"--depth=-010 --nodes 00":             "-10 0 []",
		"--nodes 1_000 --sizes 010,0,0100":    "0 1000 [10 0 100]",
		"--depth 01x":                         "must be an integer",
	} {
		flags := usage.NewFlags(io.Discard, "test", "")
		depth, nodes, sizes, name := flags.Int("depth", 0, ""), flags.Uint32("nodes", 0, ""), flags.IntSlice("sizes", nil, ""), flags.String("name", "", "")
		err := usage.Parse(flags, strings.Fields(args), 0)
		if got := fmt.Sprintln(*depth, *nodes, *sizes, *name, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", args, got)
		}
	}
}
