package main

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/variants"
)

// These tests hold what each release promised. Its binaries wrote the files in its
// folder. Add to both at each release, and change nothing that is there.
const releasedFiles = "testdata/release-"

func TestReleasedFlagsAreAccepted(t *testing.T) {
	for _, line := range []string{
		"uci --tunables",
		"bench --variant mobius --depth 1 --hash 1 --threads 1",
		"perft --variant chess960 --fen F --divide --threads 1 --suite --suite=F --max-depth 1",
		"play --variant chess --level easy --level normal --level hard --level max --black --fen F --timer --movetime 100 --seed 1",
		"serve --addr :0 --data D --host A --host B --move-time 90s --max-rooms 1 --max-searches 1 --seed 1",
		"suite --variant chess --movetime 1 --nodes 1 --depth 1 --engine E --option A=B --stop-at-mate --concurrency 1 --min-solved 1 --json",
		"tables --dir D --rebuild --check 1",
		"version",

		// Since 1.1.
		"perft --moves M --engine E",
		"play --elo 1500 --clock 5+3 --syzygy D --mobius-tables D --book F",
		"serve --syzygy D --mobius-tables D --book F",
		"suite --second-key",
		"review --nodes 1 --movetime 1 --threads 1 --out F",
		"solve --variant chess --fen F --mate -1 --movetime 1 --branches 1 --hash 1 --pgn",
		"book --positions 1 --nodes 1 --game-nodes 1 --threads 1 --moves M",
		"rate --anchor A=1 --anchor B=2 --json",
		"spsa --variant mobius",

		// Since 1.2.
		"play --engine E --option A=B --engine-name N",
		"serve --engine E --option A=B --engine-name N --engine F --threads 1 --hash 1",
		"review --engine E --option A=B --engine-name N --syzygy D --mobius-tables D --player P --json F --puzzles F --force",
		"practice --variant mobius --starter --all --progress F --export F --force",
	} {
		// Flags are read in order, so --help is reached only if all the others are good.
		if status, _, stderr := commandLine("", strings.Fields(line+" --help")...); status != 0 {
			t.Errorf("%s: %s", line, stderr)
		}
	}
}

func TestReleasedMatchFlagsAreAccepted(t *testing.T) {
	enterReleasedFiles(t, "1.1")
	for name, text := range map[string]string{"book.pgn": "1. e4 *", "engines.json": `[{"name": "A", "command": "a", "protocol": "uci"}]`} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{
		"-engine name=A dir=. arg=a args=b initstr=c proto=uci restart=on option.Hash=1 tc=40/8+0.08 timemargin=1 -engine st=1",
		"-engine conf=A -each nodes=1 depth=1 plies=1",
		"-variant fischerandom -rounds 2 -games 2 -repeat -repeat 2 -tournament roundrobin -tournament gauntlet -seeds 1 -noswap -reverse",
		"-openings file=book.pgn format=pgn order=random plies=1 start=1 policy=round -srand 1",
		"-draw movenumber=1 movecount=1 score=1 -resign movecount=1 score=1 twosided=true -maxmoves 1",
		"-sprt elo0=0 elo1=5 alpha=0.1 beta=0.1 model=normalized model=logistic model=bayesian",
		"-concurrency 1 -force-concurrency -recover -wait 1 -startup-ms 1 -ucinewgame-ms 1 -ping-ms 1",
		"-pgnout file=F append=true min=false notation=lan nodes=true seldepth=true nps=true hashfull=true tbhits=true pv=true timeleft=true latency=true",
		"-pgnout F min fi -event E -site S -ratinginterval 1 -report penta=false -output format=fastchess -autosaveinterval 1",
		"-log file=L append=true engine=true realtime=true level=info compress=false -debug",

		// Since 1.1.
		"-each stderr=F tscale=2 ponder whitepov debug -concurrency 0 -debug all",
		"-variant mobius -openings file=builtin -strict",
		"-variant mobius -tb . -tbpieces 4 -tbadjudicate win_loss",
		"-tbignore50 -use-affinity",
		"-epdout file=E -output format=cutechess -scoreinterval 1 -outcomeinterval 1",

		// Since 1.2.
		"-each trust book=mobius.book bookdepth=1 -variant mobius -bookmode disk",
		"-tournament pyramid -openings file=book.pgn policy=encounter -resultformat wide",
		"-quick cmd=A cmd=B book=book.pgn",
		"-config outname=C stats=false discard=true -testEnv -check-mate-pvs -show-latency",
		"-pgnout file=F match_line=info -crc32 pgn=true -log file=L compress=true -resume rebuilt=true",
	} {
		// With no game saved, -resume stops a good command line before it plays.
		if _, _, stderr := commandLine("", strings.Fields("match "+line+" -resume")...); !strings.Contains(stderr, "nothing to resume") {
			t.Errorf("%s: %s", line, stderr)
		}
	}
}

func TestReleasedOptionsAreOffered(t *testing.T) {
	_, greeting, _ := commandLine("uci\n")
	for name, released := range map[string]string{
		"Hash":              "spin default 16 min 1 max 1048576",
		"Clear Hash":        "button",
		"Threads":           "spin default 1 min 1 max 1024",
		"Ponder":            "check default false",
		"MultiPV":           "spin default 1 min 1 max 1024",
		"Move Overhead":     "spin default 10 min 0 max 5000",
		"Contempt":          "spin default 0 min -100 max 100",
		"UCI_Chess960":      "check default false",
		"UCI_Variant":       "combo default chess var chess var mobius",
		"UCI_ShowWDL":       "check default false",
		"EvalFile":          "string default <empty>",
		"Level":             "combo default Max var Max var Hard var Normal var Easy",
		"UCI_LimitStrength": "check default false",
		"UCI_Elo":           "spin default 1500 min 500 max 3000",
		"SyzygyPath":        "string default <empty>",
		"SyzygyProbeLimit":  "spin default 7 min 0 max 7",
		"MobiusTablePath":   "string default <empty>",
		"OwnBook":           "check default false",
		"BookFile":          "string default <empty>",

		// Since 1.1.
		"SyzygyProbeDepth": "spin default 1 min 1 max 100",
		"Syzygy50MoveRule": "check default true",

		// Since 1.2.
		"Debug Log File": "string default <empty>",
	} {
		offered := regexp.MustCompile(`(?m)^option name ` + name + ` type (.*)`).FindStringSubmatch(greeting)
		if offered == nil || !covers(strings.Fields(offered[1]), strings.Fields(released)) {
			t.Errorf("%s was %q, and is now %q", name, released, offered)
		}
	}
}

// covers reports whether an option keeps a released one's type, default and every value.
func covers(offered, released []string) bool {
	for i := 1; i < len(released); i += 2 {
		key, value := released[i], released[i+1]
		was, _ := strconv.Atoi(value)
		kept := false
		for pair := range slices.Chunk(offered[1:], 2) {
			now, _ := strconv.Atoi(pair[len(pair)-1])
			kept = kept || pair[0] == key && (pair[len(pair)-1] == value || key == "min" && now < was || key == "max" && now > was)
		}
		if !kept {
			return false
		}
	}
	return offered[0] == released[0]
}

// enterReleasedFiles moves to a copy of a release's frozen files.
func enterReleasedFiles(t *testing.T, release string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(releasedFiles+release)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestAReleasedMatchResumes(t *testing.T) {
	t.Setenv(asEngine, "1")
	for release, flags := range map[string]string{"1.0": "", "1.2": "rebuilt=true"} {
		t.Run(release, func(t *testing.T) {
			enterReleasedFiles(t, release)
			before, _ := os.ReadFile("match.pgn")
			status, stdout, stderr := commandLine("", strings.Fields("match -each depth=2 -rounds 2 -maxmoves 12 -pgnout file=match.pgn -resume "+flags)...)
			after, _ := os.ReadFile("match.pgn")
			if status != 0 || strings.Count(stdout, "Finished game") != 2 || !strings.Contains(stdout, "Games: 4,") || !strings.HasPrefix(string(after), string(before)) {
				t.Errorf("status %d\n%s%s", status, stdout, stderr)
			}
		})
	}
}

func TestAReleasedTuneResumes(t *testing.T) {
	t.Setenv(asEngine, "1")
	enterReleasedFiles(t, "1.1")
	const line = "tune -params params.txt -each depth=2 option.UCI_LimitStrength=true -resign movecount=1 score=200 -pgnout file=tune.pgn -rounds 3 -resume"
	status, stdout, stderr := commandLine("", strings.Fields(line)...)
	if status != 0 || !strings.Contains(stdout, "after 4 finished games") || !regexp.MustCompile(`UCI_Elo +1200 +1334 +1434 +\d+\n`).MatchString(stdout) {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

func TestReleasedProgressAndPuzzlesOpenWhole(t *testing.T) {
	enterReleasedFiles(t, "1.2")
	cardsIn := func(text, stderr string) []map[string]any {
		var file struct{ Cards []map[string]any }
		if err := json.Unmarshal([]byte(text), &file); err != nil {
			t.Fatalf("%v\n%s", err, stderr)
		}
		return file.Cards
	}
	exported := func(args string) []map[string]any {
		_, stdout, stderr := commandLine("", strings.Fields("practice --export - "+args)...)
		return cardsIn(stdout, stderr)
	}
	data, _ := os.ReadFile("progress.json")
	released := cardsIn(string(data), "")
	progress, puzzles := exported("--progress progress.json"), exported("--progress new.json puzzles.epd")
	if len(progress) != 2 || len(puzzles) != 2 {
		t.Fatalf("progress %v\npuzzles %v", progress, puzzles)
	}
	for i, card := range released {
		for field, want := range card {
			isProgress := slices.Contains([]string{"solved", "missed", "level", "seen", "due"}, field)
			if !reflect.DeepEqual(progress[i][field], want) || !isProgress && !reflect.DeepEqual(puzzles[i][field], want) {
				t.Errorf("card %d: %s was %v, and is %v, or %v as a puzzle", i+1, field, want, progress[i][field], puzzles[i][field])
			}
		}
	}
}

func TestAReleasedReviewIsReplacedByANewOne(t *testing.T) {
	status, games, stderr := commandLine("", "review", "--nodes", "300", releasedFiles+"1.2/reviewed.pgn")
	if status != 0 || !strings.Contains(games, "Mine.") || strings.Count(games, "Blunder (halftwist)") != 3 ||
		strings.Contains(games, "[%eval -4.65]") || strings.Contains(games, "[%eval -13.31]") {
		t.Errorf("status %d\n%s%s", status, games, stderr)
	}
}

func TestAReleasedMobiusBookOpensWhole(t *testing.T) {
	status, stdout, stderr := commandLine("", "book", releasedFiles+"1.1/mobius.book")
	for _, want := range []string{"Positions: 9, searched for 300 nodes", "b5 d45", "Games: 9, at 50 nodes", "won 2, lost 1", "longest 45"} {
		if status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("status %d, want %q\n%s%s", status, want, stdout, stderr)
		}
	}
}

func TestAReleasedMobiusTableHoldsTrue(t *testing.T) {
	enterReleasedFiles(t, "1.0")
	status, stdout, stderr := commandLine("", "tables", "--dir", ".", "--check", "500", "KQQvK")
	if status != 0 || !strings.Contains(stdout, "already built") || !strings.Contains(stdout, "500 positions checked") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

func TestAReleasedMobiusNetworkScoresAsItDid(t *testing.T) {
	mobius, _ := variants.Lookup("mobius")
	newEvaluator, err := mobius.LoadEvaluator(releasedFiles + "1.0/mobius.bin")
	if err != nil {
		t.Fatal(err)
	}
	for fen, want := range map[string]int{
		mobius.Rules.StartFEN: -20,
		strings.Replace(mobius.Rules.StartFEN, "pppp/rqkr/pppp", "p1p1/1qkr/pp2", 1): 899,
	} {
		pos, _, _ := mobius.Parse(fen)
		evaluator := newEvaluator()
		evaluator.Reset(pos)
		if got := evaluator.Evaluate(nil); got != want {
			t.Errorf("%s: got %d, want %d", fen, got, want)
		}
	}
}
