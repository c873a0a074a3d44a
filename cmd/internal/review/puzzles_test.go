package review_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/position/pgn"
)

func testData(t testing.TB, name string) string {
	t.Helper()
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	return filepath.Join(data, name)
}

// BenchmarkThemes reviews the blunder that starts each of Lichess's puzzles, and
// compares the remark with the puzzle's tags. The motifs were worked out on the odd
// rows alone, so the even ones are the fair test. With -v it lists the differences.
func BenchmarkThemes(b *testing.B) {
	text, err := os.ReadFile(testData(b, "puzzles/lichess.csv"))
	if err != nil {
		b.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		b.Fatal(err)
	}
	tags := map[tactics.Theme]string{
		tactics.Fork: "fork", tactics.Pin: "pin", tactics.Skewer: "skewer",
		tactics.DiscoveredAttack: "discoveredAttack", tactics.BackRankMate: "backRankMate",
	}
	for half, name := range []string{"odd", "even"} {
		b.Run(name, func(b *testing.B) {
			var puzzles [][]string
			var games strings.Builder
			for i := 1 + half; i < len(rows); i += 2 {
				puzzles = append(puzzles, rows[i])
				fmt.Fprintf(&games, "[FEN %q]\n%s *\n", rows[i][1], strings.Fields(rows[i][2])[0])
			}
			var themes, named, claims, agreed, shown float64
			reviewed, _ := reviewAll(b, games.String(), 20_000, 1)
			for i, done := range reviewed {
				v, want := done.Report.Moves[0], strings.Fields(puzzles[i][4])
				differs := !showsPunishment(done, strings.Fields(puzzles[i][2])[1])
				remark := done.Game.Moves[0].Comment
				shown += count(!differs)
				for theme, tag := range tags {
					tagged, claimed := slices.Contains(want, tag), strings.Contains(remark, "a "+string(theme)+":")
					themes, named = themes+count(tagged), named+count(tagged && claimed)
					claims, agreed = claims+count(claimed), agreed+count(tagged && claimed)
					differs = differs || tagged != claimed
				}
				if differs && testing.Verbose() {
					fmt.Println(puzzles[i][1:], "\n  ", position.FormatLine(done.Game.Start, v.Played.PV), v.Before, "\n  ", remark)
				}
			}
			b.ReportMetric(themes, "themes")
			b.ReportMetric(100*named/themes, "%named")
			b.ReportMetric(100*agreed/claims, "%agreed")
			b.ReportMetric(100*shown/float64(len(puzzles)), "%punished")
		})
	}
}

func count(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// showsPunishment reports whether a variation answers a game's only move with this one.
func showsPunishment(done review.Reviewed, reply string) bool {
	first := done.Game.Tree().Children
	return slices.ContainsFunc(first[1:], func(n *pgn.Node) bool {
		return n.Move == first[0].Move && done.Game.Final().FormatMove(n.Children[0].Move) == reply
	})
}
