//go:build unix

package match_test

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"halftwist/cmd/internal/match"
	"halftwist/internal/fakeengine"
	"halftwist/uci/client"
)

const startEPD = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - hmvc 0; fmvn 1;\n"

// enterWorker moves to a new folder with the files of a framework's worker. Those
// whose text is "fake SETTING..." are engines.
func enterWorker(t *testing.T, files map[string]string) {
	t.Helper()
	self, _ := filepath.Abs(os.Args[0])
	t.Chdir(t.TempDir())
	for path, text := range files {
		if settings, isEngine := strings.CutPrefix(text, "fake "); isEngine {
			text = fmt.Sprintf("#!/bin/sh\nexec '%s' %s offer=Threads,RFPMargin %s\n", self, fakeengine.Argument, settings)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
}

// runLine runs a line as a shell would split it.
func runLine(t *testing.T, line string) (stdout, stderr string) {
	t.Helper()
	args, err := client.SplitArguments(line)
	var out, warnings strings.Builder
	if err == nil {
		err = match.Run(t.Context(), args, match.Options{Stdout: &out, Stderr: &warnings})
	}
	if err != nil {
		t.Fatalf("%v after\n%s%s", err, &out, &warnings)
	}
	return out.String(), warnings.String()
}

// The lines are those that client 49 built for a test, a tune and a data run.
func TestOpenBenchsLinesRunUnchanged(t *testing.T) {
	const (
		adjudication = "-resign movecount=3 score=400 -draw movenumber=40 movecount=8 score=10 "
		book         = "-openings file=Books/UHO.epd format=epd order=random start=1 -srand 1"
		form         = "-recover -variant %s -testEnv -concurrency 2 -rounds 2 -games %d %s " +
			"-engine dir=Engines/ cmd=./halftwist-56D30B51 proto=uci %[4]s option.Threads=1 option.Hash=8 %[5]s name=halftwist-dev " +
			"-engine dir=Engines/ cmd=./halftwist-56D30B51 proto=uci %[4]s option.Threads=1 option.Hash=8 %[5]s name=halftwist-base " +
			"%s -pgnout file=PGNs/1.1.1798698083.0.pgn seldepth=true nodes=true match_line='^info string pgncomment .*'"
	)
	for line, games := range map[string]int{
		fmt.Sprintf(form, "standard", 2, adjudication, "tc=75.31+0.75 timemargin=250", "", book):                                                        4,
		fmt.Sprintf(form, "fischerandom", 2, adjudication, "st=94.14 timemargin=250", "option.RFPMargin=75", book):                                      4,
		fmt.Sprintf(form, "standard", 1, "", "tc=inf nodes=1000", "", "-openings file=Books/openbench.genfens.epd format=epd order=sequential start=1"): 2,
	} {
		enterWorker(t, map[string]string{
			"Engines/halftwist-56D30B51": "fake say=pgncomment_first,pgncomment_a_b,other", "PGNs/older": "",
			"Books/UHO.epd": startEPD + startEPD, "Books/openbench.genfens.epd": startEPD + startEPD,
		})
		out, _ := runLine(t, line)
		// The worker reads ASCII up to the first blank line, and takes the third and seventh words.
		finished := regexp.MustCompile(`(?m)^Finished game \d+ \(\S+ vs \S+\): (1-0|0-1|1/2-1/2) \{`).FindAllString(out, -1)
		if len(finished) != games || strings.Contains(out, "\n\n") || strings.ContainsFunc(out, func(r rune) bool { return r > '~' }) {
			t.Errorf("%s:\n%s", line, out)
		}
		saved, _ := os.ReadFile("PGNs/1.1.1798698083.0.pgn")
		wantAll(t, string(saved), `s, n=10, sd=0, line="info string pgncomment a b"}`)
	}
}

const fishtestLine = "-testEnv -recover -repeat -games 2 -rounds 6 -ratinginterval 1 -scoreinterval 1 -autosaveinterval 0 -report penta=true " +
	"-pgnout file=results-68a1-7.pgn append=false -crc32 pgn=true -site https://tests.example.org/tests/view/68a1 -event 'Batch 7: patch vs master' " +
	"-srand 18446744073709551557 -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -variant standard -concurrency 3 " +
	"-openings file=UHO.epd format=epd order=random plies=16 start=3 -check-mate-pvs " +
	"-engine name=New-e443b2459e tc=60.100+0.601 cmd=stockfish_new dir=. option.Hash=8 option.RFPMargin=70 " +
	"-engine name=Base-e443b2459e tc=60.100+0.601 cmd=stockfish_base dir=. option.Hash=8 option.RFPMargin=60 " +
	"-each proto=uci timemargin=10000 option.Threads=1"

func enterFishtest(t *testing.T, newEngine string) {
	t.Helper()
	enterWorker(t, map[string]string{
		"stockfish_new": "fake " + newEngine, "stockfish_base": "fake seed=2",
		"UHO.epd": strings.Repeat(startEPD, 8), "results-68a1-7.pgn": "an earlier batch",
	})
}

// The checks are those of the worker's parse_fastchess_output.
func TestFishtestsLineRunsUnchanged(t *testing.T) {
	enterFishtest(t, "fault=crash ply=20")
	out, _ := runLine(t, fishtestLine)
	reports := regexp.MustCompile(`Games: (\d+), Wins: \d+, Losses: (\d+), Draws: \d+, Points: [0-9.]+ \(.*\nPtnml\(0-2\): \[(\d+), 0, 0, 0, 0\]`).FindAllStringSubmatch(out, -1)
	for i, report := range reports {
		if games := strconv.Itoa(2 * (i + 1)); report[1] != games || report[2] != games || report[3] != strconv.Itoa(i+1) {
			t.Errorf("report %d is %q", i+1, report[0])
		}
	}
	saved, _ := os.ReadFile("results-68a1-7.pgn")
	sums := regexp.MustCompile(`has CRC32: (\S+)`).FindAllStringSubmatch(out, -1)
	if len(reports) != 6 || len(sums) != 12 || sums[11][1] != fmt.Sprintf("%#x", crc32.ChecksumIEEE(saved)) || strings.Contains(string(saved), "earlier") ||
		len(regexp.MustCompile(`(?m)^.*(disconnect|stall).*$`).FindAllString(out, -1)) != 12 {
		t.Errorf("got\n%s", out)
	}
	wantAll(t, out, "\nFinished match\n")
}

func TestFishtestSeesTheWarningsThatFailATest(t *testing.T) {
	for settings, want := range map[string]string{
		"pv=a1a1":       "Warning; Illegal PV move from New-e443b2459e",
		"score=mate_3":  "Warning; Incomplete mating PV from New-e443b2459e",
		"fault=illegal": "Warning; Illegal move played by New-e443b2459e",
		"offer=Threads": "Warning; New-e443b2459e doesn't have option RFPMargin",
	} {
		enterFishtest(t, settings)
		_, warnings := runLine(t, fishtestLine+" -rounds 1 -maxmoves 2")
		wantAll(t, warnings, want)
	}
}

func TestGamesOfAnUnknownBuildAreResumedWithAWarning(t *testing.T) {
	const line = "-engine cmd=./new -engine cmd=./old -each depth=1 -maxmoves 1 -openings file=book.epd -pgnout file=games.pgn -rounds "
	enterWorker(t, map[string]string{"new": "fake seed=1", "old": "fake seed=2", "book.epd": startEPD})
	runLine(t, line+"1")
	games, _ := os.ReadFile("games.pgn")
	if err := os.WriteFile("games.pgn", regexp.MustCompile(`\[\w+Build .*\n`).ReplaceAll(games, nil), 0o600); err != nil {
		t.Fatal(err)
	}
	out, warnings := runLine(t, line+"2 -resume")
	wantAll(t, out+warnings, "Resuming after 2", "does not say which build of new played")
}

func TestARebuiltEngineIsNotPooledWithItsOldGames(t *testing.T) {
	const line = "-engine cmd=./new option.EvalFile=a.net -engine cmd=./old -each depth=1 restart=on -maxmoves 1 -openings file=book.epd -rounds "
	for file, change := range map[string]string{"new": "# rebuilt\n", "a.net": "retrained"} {
		enterWorker(t, map[string]string{"new": "fake seed=1", "old": "fake seed=2", "a.net": "weights", "book.epd": startEPD})
		runLine(t, line+"1")
		runLine(t, line+"2 -resume")
		rebuild := func() {
			text, _ := os.ReadFile(file)
			if err := os.WriteFile(file, append(text, change...), 0o700); err != nil {
				t.Error(err)
			}
		}
		rebuild()
		before, _ := os.ReadFile("halftwist-match.pgn")
		err := match.Run(t.Context(), strings.Fields(line+"3 -resume"), match.Options{})
		if after, _ := os.ReadFile("halftwist-match.pgn"); !strings.Contains(fmt.Sprint(err), "new has been rebuilt") || string(after) != string(before) {
			t.Errorf("%s: got %v", file, err)
		}
		runLine(t, line+"3 -resume rebuilt=true")
		runLine(t, line+"4 -resume")

		err = match.Run(t.Context(), strings.Fields(line+"5 -resume"), match.Options{Stdout: onText{"Finished game 9", rebuild}})
		if !strings.Contains(fmt.Sprint(err), "new has been rebuilt or changed since it began") {
			t.Errorf("%s, in the middle of a match: got %v", file, err)
		}
	}
}

// onText acts when some text is written.
type onText struct {
	text string
	act  func()
}

func (o onText) Write(data []byte) (int, error) {
	if strings.Contains(string(data), o.text) {
		o.act()
	}
	return len(data), nil
}
