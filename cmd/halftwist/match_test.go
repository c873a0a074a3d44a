package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/internal/fakeengine"
)

// asEngine, in the environment, makes the test binary halftwist itself, since
// match and suite run their own executable as the engine.
const asEngine = "HALFTWIST_TEST_AS_ENGINE"

func TestMain(m *testing.M) {
	fakeengine.Main()
	if os.Getenv(asEngine) != "" {
		main()
	}
	m.Run()
}

func TestMatchPlaysHalftwistAgainstItself(t *testing.T) {
	t.Setenv(asEngine, "1")
	t.Chdir(t.TempDir())
	for _, variant := range []string{"chess", "chess960", "mobius"} {
		status, stdout, stderr := commandLine("", "match", "-variant", variant, "-each", "depth=1", "-rounds", "1", "-maxmoves", "20")
		if status != 0 || stderr != "" || !strings.Contains(stdout, "Games: 2,") || strings.Contains(stdout, "Forfeits") {
			t.Errorf("%s: status %d\n%s%s", variant, status, stdout, stderr)
		}
	}
	if saved, err := os.ReadFile("halftwist-match.pgn"); err != nil || strings.Count(string(saved), "[Event ") != 6 {
		t.Errorf("saved %s, %v", saved, err)
	}
	if status, _, stderr := commandLine("", "match", "-compliance"); status != 2 || !strings.Contains(stderr, "-compliance is not supported") {
		t.Errorf("an unsupported flag: status %d, %s", status, stderr)
	}
}

func TestMatchSetsHalftwistsUnadvertisedTunables(t *testing.T) {
	t.Setenv(asEngine, "1")
	t.Chdir(t.TempDir())
	status, _, stderr := commandLine("", "match", "-engine", "option.rfpmargin=30", "-engine", "cmd="+os.Args[0], "name=B", "option.LMRBase=-1",
		"option.RFPBase=0.5", "-each", "depth=1", "-games", "1", "-rounds", "1", "-maxmoves", "1", "-debug")
	for _, want := range []string{"halftwist(0) <--- setoption name RFPMargin value 30\n", "B: option LMRBase takes a number from", "takes a whole number"} {
		if status != 0 || !strings.Contains(stderr, want) {
			t.Errorf("status %d, and no %q in\n%s", status, want, stderr)
		}
	}
}

func TestTuneReadsWhatSPSAPrints(t *testing.T) {
	t.Setenv(asEngine, "1")
	t.Chdir(t.TempDir())
	_, all, _ := commandLine("", "spsa", "quit")
	if _, same, _ := commandLine("", "spsa"); same != all {
		t.Errorf("the command prints\n%s\nand the engine\n%s", same, all)
	}
	for _, variant := range []string{"chess", "mobius"} {
		_, params, _ := commandLine("", "spsa", "--variant", variant)
		status, stdout, stderr := commandLine(params, "tune", "-params", "-", "-variant", variant, "-each", "depth=1", "-rounds", "1", "-maxmoves", "1")
		if status != 0 || stderr != "" || !strings.Contains(stdout, "another tune:\n"+strings.ReplaceAll(params, ".0,", ",")) {
			t.Errorf("%s: status %d\n%s%s", variant, status, stdout, stderr)
		}
	}
}

func TestSuiteSolvesTheMobiusSuite(t *testing.T) {
	t.Setenv(asEngine, "1")
	status, stdout, stderr := commandLine("", "suite", "--variant", "mobius", "--nodes", "30000", "--stop-at-mate", "--min-solved", "24", "--json")
	var report suiteReport
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || status != 0 || len(report.Results) != report.Total {
		t.Errorf("status %d, %v\n%s%s", status, err, stdout, stderr)
	}
}

func TestSuiteStatusAndLastLine(t *testing.T) {
	t.Setenv(asEngine, "1")
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "
	for _, test := range []struct {
		input, flags string
		status       int
		want         string
	}{
		{backRank + "bm Ra8; dm 1;", "-", 0, "0 false claims\n1 of 1 solved\n"},
		{backRank + `bm Kd1; id "a";`, "-", 0, "FAIL  a: found Ra8# (mate 1), wanted Kd1\n0 of 1 solved\n"},
		{backRank + "bm Kd1;", "--min-solved=1 -", 1, "fewer than 1 solved"},
		{backRank + "dm 2;", "-", 1, "shorter than possible"},
		{backRank + "bm Ra8;", "--option=Bogus=1 -", 2, `no option "Bogus"`},
		{backRank + "bm Ra8;", "--nodes=0 -", 2, "--nodes 0 is out of range"},
		{"", "-", 2, "no positions"},
		{"", "", 2, "name an EPD file"},
		{"", filepath.Base(t.TempDir()) + ".epd", 2, ".epd"},
	} {
		status, stdout, stderr := commandLine(test.input, strings.Fields("suite --depth=3 "+test.flags)...)
		if status != test.status || !strings.Contains(stdout+stderr, test.want) {
			t.Errorf("%q %s: status %d\n%s%s", test.input, test.flags, status, stdout, stderr)
		}
	}
}

func TestRateCountsAFileOnceHoweverItIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("g.pgn", []byte(`[White "A"] [Black "B"] 1/2-1/2`), 0o600); err != nil {
		t.Fatal(err)
	}
	status, stdout, stderr := commandLine("", "rate", "g.pgn", "./g.pgn")
	if status != 0 || !strings.Contains(stdout, "Games: 1.") || !strings.Contains(stderr, "named twice") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}
