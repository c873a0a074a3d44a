package standings

import (
	"strings"
	"testing"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
)

// report plays out the first engine's shares of successive games, in quarters.
func report(t *testing.T, flags, shares string) string {
	t.Helper()
	match, err := settings.Parse(strings.Fields("-engine name=A -engine name=B -rounds 999 " + flags))
	if err != nil {
		t.Fatal(err)
	}
	table := New(match)
	for i, digit := range shares {
		fixture, _ := match.Schedule.Fixture(i + 1)
		white := position.Share(digit - '0')
		if fixture.Players[position.White] != 0 {
			white = white.Other()
		}
		table.Add(fixture, referee.Verdict{Ending: referee.Checkmate, White: white}, 0)
	}
	return table.Report()
}

func TestTheReportHasFastchessLines(t *testing.T) {
	pairs := strings.Repeat("00", 34) + strings.Repeat("02", 54) + strings.Repeat("40", 21) + strings.Repeat("22", 42) +
		strings.Repeat("42", 64) + strings.Repeat("44", 75)
	const want = `Elo: 55.58 +/- 27.65, nElo: 57.94 +/- 28.28
LOS: 100.00 %, DrawRatio: 21.72 %, PairsRatio: 1.58
Games: 580, Wins: 235, Losses: 143, Draws: 202, Points: 336.0 (57.93 %)
Ptnml(0-2): [34, 54, 63, 64, 75], WL/DD Ratio: 0.50
LLR: 1.30 (44.`
	if got := report(t, "-sprt elo0=0 elo1=5", pairs); !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDegenerateScoresGiveWords(t *testing.T) {
	for _, test := range []struct{ flags, shares, want string }{
		{"", "", "no pair is complete"},
		{"", "4", "no pair is complete"},
		{"", "4444", "A won every game\n"},
		{"", "44440", "A won every game in complete pairs"},
		{"", "0000", "A lost every game"},
		{"", "2222", "every game was drawn"},
		{"", "4022", "Elo: 0.00 +/- 0.00, nElo: n/a (the error is unknown, as every pair scored the same"},
		{"", "444442", "Elo: 416.56 (too few pairs for an error bar), nElo: "},
		{"-games 1", "44", "A won every game"},
		{"-variant mobius", "3333", "Elo: 190.85 +/- 0.00"},
		{"-variant mobius -games 1", "1343", "Points: 2.75 (68.75 %)"},
	} {
		got := report(t, "-sprt elo0=0 elo1=5 "+test.flags, test.shares)
		if !strings.Contains(got, test.want) || strings.Contains(got, "NaN") || strings.Contains(got, "Inf") || strings.Contains(got, "-0.00") {
			t.Errorf("%q %s: want %q in\n%s", test.flags, test.shares, test.want, got)
		}
	}
}

// Against the gauntlet's one seed, B scores a quarter and C a half.
func TestATournamentIsRatedJointly(t *testing.T) {
	got := report(t, "-engine name=C -tournament gauntlet", strings.Repeat("4222"+"2422", 50))
	for _, want := range []string{"A 63.62", "C 63.62", "3 B -127.23"} {
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestResultFormatChoosesTheColumns(t *testing.T) {
	got := report(t, "-engine name=C -tournament gauntlet -resultformat Name,wW,bL,Points,DScore,Terminations", "4024")
	if want := "Name wW bL Points Draw Time Illegal Discon Stall WrClaim"; !strings.Contains(strings.Join(strings.Fields(got), " "), want) ||
		!strings.Contains(strings.Join(strings.Fields(got), " "), "A 1 1 2.5 25.0% 0") {
		t.Errorf("got\n%s", got)
	}
	for format, known := range map[string]bool{"wide3": true, "wide2": true, "per-color": true, "draws": true, "term": true, "ordo": true, "Name,Luck": false} {
		if err := CheckFormat(format); (err == nil) != known {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
