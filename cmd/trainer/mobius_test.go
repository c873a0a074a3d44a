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
		{[]string{"mobius-tune", "--games", games, "--out", weights, "--epochs", "1", "--linear", "--force"}, 0, "held out"},
		{[]string{"mobius-label", "--games", games, "--data", dir, "--least", "9"}, 2, "--least needs --teacher"},
		{[]string{"mobius-label", "--games", games, "--games", games, "--data", dir}, 2, "would both go to"},
		{[]string{"mobius-label", "--games", games, "--data", dir, "--teacher", "stages/mobius-terms.bin"}, 0, "games.htd"},
		{[]string{"train", "--data", dir, "--out", weights, "--inputs", "mobius-facts", "--samples", "1", "--force"}, 2, "one king bucket only"},
		{[]string{"train", "--data", dir, "--out", weights, "--inputs", "mobius-facts", "--samples", "1", "--zones", "1", "--width", "128", "--force"}, 0, "wrote"},
		{[]string{"mobius-play", "--out", games, "--games", "2", "--nodes", "20", "--odds", "--force"}, 0, "is worth"},
		{[]string{"mobius-play", "--out", games, "--weights", "../../eval/nnue/default.nnue"}, 2, "not a Möbius network"},
		{[]string{"mobius-play", "--out", games, "--weights", games}, 2, "not a Möbius network"},
		{[]string{"mobius-play", "--out", games, "--games", "2", "--nodes", "20", "--weights", weights, "--whole", "--force"}, 0, "White scores"},
	} {
		var text strings.Builder
		if status := run(t.Context(), output{&text, &text}, c.args); status != c.status || !strings.Contains(text.String(), c.want) {
			t.Errorf("%v: status %d, output %q", c.args, status, text.String())
		}
	}
}
