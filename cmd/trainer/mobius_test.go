package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestMobiusCommands(t *testing.T) {
	dir := t.TempDir()
	games, weights := filepath.Join(dir, "games"), filepath.Join(dir, "weights")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"mobius-play", "--out", games, "--games", "0"}, 2, "--games is 0"},
		{[]string{"mobius-tune", "--games", games, "--out", weights}, 2, games},
		{[]string{"mobius-play", "--out", games, "--games", "11", "--nodes", "20"}, 0, "11 games"},
		{[]string{"mobius-tune", "--games", games, "--out", weights, "--lambda", "2"}, 2, "--lambda is 2"},
		{[]string{"mobius-tune", "--games", games, "--out", weights, "--epochs", "1"}, 0, "held out"},
		{[]string{"mobius-play", "--out", games, "--weights", games}, 2, "not a Möbius network"},
		{[]string{"mobius-play", "--out", games, "--games", "2", "--nodes", "20", "--weights", weights, "--whole"}, 0, "White scores"},
	} {
		var text strings.Builder
		if status := run(t.Context(), output{&text, &text}, c.args); status != c.status || !strings.Contains(text.String(), c.want) {
			t.Errorf("%v: status %d, output %q", c.args, status, text.String())
		}
	}
}
