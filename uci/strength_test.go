package uci_test

import (
	"strings"
	"testing"
)

func TestStrengthOptions(t *testing.T) {
	// Only a player who does not look at the reply takes the pawn on d5.
	search := []string{"position fen 4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", "go depth 6"}
	const easy, limit = "setoption name Level value easy", "setoption name UCI_LimitStrength value true"
	for _, c := range []struct {
		options      []string
		grabs, plain bool
	}{
		{options: nil, plain: true},
		{options: []string{"setoption name UCI_Elo value 500"}, plain: true},
		{options: []string{easy}, grabs: true},
		{options: []string{easy, "setoption name Threads value 2", "setoption name MultiPV value 3"}, grabs: true},
		{options: []string{easy, "setoption name Level value Max"}, plain: true},
		{options: []string{easy, limit, "setoption name UCI_Elo value 2500"}},
	} {
		out := libraryScript(t, c.options, search)
		// A weakened search reports only the line that it settles on.
		if strings.Contains(out, "bestmove d1d5") != c.grabs || (strings.Count(out, "info depth") > 1) != c.plain {
			t.Errorf("after %q:\n%s", c.options, out)
		}
	}
}
