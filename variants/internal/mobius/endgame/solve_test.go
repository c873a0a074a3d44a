package endgame

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"halftwist/position"
)

func TestThreePieceCounts(t *testing.T) {
	for _, c := range []struct {
		name                       string
		positions, won, longestPly int
	}{{"KQvK", 287_832, 287_832, 83}, {"KRvK", 295_316, 2_076, 5}} {
		summary, err := Build(t.Context(), "", c.name, nil)
		want := [...]int{position.Draw: c.positions - c.won, position.Win: c.won}
		if err != nil || summary.Results[position.White] != want || summary.LongestMate[position.White] != c.longestPly {
			t.Errorf("%s: %+v, %v", c.name, summary, err)
		}
	}
}

func TestEntriesFollowFromMoves(t *testing.T) {
	for name, limit := range map[string]int{"KQvK": math.MaxInt, "KRvK": 20_000, "KPvK": 50_000, "KQvKR": 20_000} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && len(name) > maxPieces {
				t.Skip("four pieces take seconds")
			}
			dir := t.TempDir()
			if _, err := Build(t.Context(), dir, name, nil); err != nil {
				t.Fatal(err)
			}
			tables, err := OpenEnding(dir, name)
			if err != nil {
				t.Fatal(err)
			}
			if checked, err := tables.Check(t.Context(), name, limit); err != nil || checked < min(limit, 170_000) {
				t.Errorf("checked %d: %v", checked, err)
			}
		})
	}
}

func TestCheckFindsAWrongEntry(t *testing.T) {
	var tables Tables
	runs := tables.table(kingQueen).runs
	runs[len(runs)/2] ^= 2
	if _, err := tables.Check(t.Context(), "KQvK", math.MaxInt); err == nil {
		t.Error("a changed distance passed")
	}
}

func TestCancelledBuildLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dir := t.TempDir()
	_, err := Build(ctx, dir, "KPvK", func(string) { cancel() })
	if files, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(files) > 0 {
		t.Errorf("error %v, files %v", err, files)
	}
}

func TestLookup(t *testing.T) {
	for text, want := range map[string]string{
		"KQvKR": "KQvKR", "krkq": "KQvKR", "K+R+Q v K": "KQRvK", "K vs KP": "KPvK",
		"KK": "", "KPvKP": "", "KBvK": "", "KQQQvK": "", "QKK": "", "": "", strings.Repeat("K", 99): "",
	} {
		if got, err := Lookup(text); got != want || (err == nil) != (want != "") {
			t.Errorf("Lookup(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func BenchmarkBuiltIn(b *testing.B) {
	for b.Loop() {
		new(Tables).table(kingQueen)
	}
}
