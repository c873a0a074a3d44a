package settings

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/match/internal/affinity"
	"halftwist/position"

	"halftwist/cmd/internal/match/internal/stats"
)

func parse(t *testing.T, line string) *Match {
	t.Helper()
	m, err := Parse(strings.Fields(line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return m
}

func TestBothDialectsMeanTheSame(t *testing.T) {
	const shared = " -each tc=40/2:30+0.08 timemargin=25 option.Hash=64 -rounds 50 -concurrency 1 -recover -srand 7 -variant fischerandom" +
		" -draw movenumber=34 movecount=8 score=20 -resign movecount=3 score=600 twosided=true -maxmoves 200" +
		" -sprt elo0=-1.5 elo1=2 alpha=0.1 beta=0.2 -openings file=b.epd format=epd order=random plies=6 start=3"
	fast := parse(t, "-engine cmd=./new.exe args=-x -engine cmd=old dir=bin -pgnout file=g.pgn min=true -tournament roundrobin"+shared)
	cute := parse(t, "-engine cmd=./new.exe arg=-x proto=uci -engine cmd=old dir=bin proto=uci restart=auto -games 2 -repeat "+
		"-pgnout g.pgn min fi -tournament round-robin"+shared)
	cute.Variant = fast.Variant // it holds functions, which are never equal
	if !reflect.DeepEqual(fast, cute) {
		t.Errorf("fastchess's gives %+v\ncutechess-cli's gives %+v", fast, cute)
	}
	limits := Limits{Base: 150 * time.Second, Increment: 80 * time.Millisecond, Moves: 40, Margin: 25 * time.Millisecond}
	for _, pair := range [][2]any{
		{fast.Engines[0], Engine{Name: "new", Command: "./new.exe", Args: []string{"-x"}, Options: []Option{{"Hash", "64"}}, Limits: limits}},
		{fast.Adjudication, Adjudication{34, 8, 20, 3, 600, true, 200, Tables{}}},
		{*fast.SPRT, stats.SPRT{Elo0: -1.5, Elo1: 2, Alpha: 0.1, Beta: 0.2}},
		{fast.Book, Book{"b.epd", "epd", true, 6, 3}},
		{fast.Variant.Name, "chess960"},
		{fast.Schedule.Total(), 100},
		{limits.String(), "40/150+0.08"},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %+v, want %+v", pair[0], pair[1])
		}
	}
}

func TestSchedules(t *testing.T) {
	// Each game is White's engine, Black's, and the opening.
	for line, want := range map[string]string{
		"":                           "01a 10a 01b 10b",
		"-rounds 3 -games 1":         "01a 10b 01c",
		"-rounds 3 -games 1 -repeat": "01a 10a 01b",
		"--games=4":                  "01a 10a 01b 10b",
		"-games 3 -rounds 2":         "01a 10a 01b 10b 01c 10c",
		"-games 3 -rounds 1":         "01a 10b 01c",
		"-rounds 1 -repeat 4":        "01a 10a 01a 10a",
		"-rounds 1 -noswap -reverse": "10a 10a",
		"-engine -engine -engine -games 1 -rounds 2":                                 "01a 02b 12c 10d 20e 21f",
		"-engine -engine -engine -games 1 -rounds 1 -repeat":                         "01a 02b 12c",
		"-engine -engine -engine -tournament gauntlet -openings file=b policy=round": "01a 10a 02a 20a 01b 10b 02b 20b",
	} {
		schedule := parse(t, line).Schedule
		var games []string
		for number := 1; number <= schedule.LastNumber(); number++ {
			if f, scheduled := schedule.Fixture(number); scheduled && f.Opening < schedule.Openings() {
				games = append(games, fmt.Sprintf("%d%d%c", f.Players[0], f.Players[1], 'a'+f.Opening))
			}
		}
		if got := strings.Join(games, " "); got != want || len(games) != schedule.Total() {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"-config file=a":                         "a: no such file",
		"-each bogus":                            `-each: "bogus" is not supported`,
		"-compliance x":                          "the flag -compliance is not supported",
		"-tournament knockout":                   `"knockout" is not supported`,
		"-pgnout match_line=(":                   "missing closing )",
		"-quick cmd=a book=b.epd":                "needs cmd= twice",
		"-config outname=c -variant mobius":      "cannot hold -variant mobius",
		"-debug some":                            `"some" is not supported`,
		"-use-affinity 3-1":                      "not a list of processors",
		"-tbadjudicate WIN":                      "use both or draw or win_loss",
		"-tb a -tbignore50 -variant mobius":      "is for Syzygy tables",
		"-engine proto=xboard":                   `"xboard" is not supported`,
		"stockfish":                              "-engine cmd=PROGRAM",
		"-rounds 0":                              `-rounds: "0" is not a whole number from 1`,
		"-rounds -3":                             `"-3" is not a whole number`,
		"-rounds":                                "takes one value",
		"-recover yes":                           "takes no value",
		"-each tc=8,5":                           "tc=8,5: write",
		"-each tc=1e9":                           "tc=1e9: write",
		"-each tc=0":                             "tc=0: write",
		"-each tc=inf":                           "needs nodes= or depth=",
		"-each tc=1 st=1":                        "both tc= and st=",
		"-each nodes":                            "needs a value",
		"-each option.UCI_Variant=mobius":        "use -variant mobius",
		"-variant atomic":                        "unknown variant",
		"-sprt elo0=5 elo1=0":                    "a higher elo1=",
		"-sprt elo1=5":                           "needs elo0=",
		"-sprt elo0=0 elo1=NaN":                  "is not a number",
		"-sprt elo0=0 elo1=5 alpha=0.6 beta=0.6": "less than 1",
		"-sprt elo0=0 elo1=5 -engine -engine -engine":        "two engines",
		"-sprt elo0=0 elo1=5 model=bayesian -variant mobius": "quarter points",
		"-openings order=random":                             "needs file=",
		"-rounds 1000000000 -games 1000":                     "more than",
	} {
		if _, err := Parse(strings.Fields(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestNamesAreUniqueAndOverridesAreTold(t *testing.T) {
	m := parse(t, "-engine depth=3 -engine name=halftwist-1 -engine -each depth=2")
	got := fmt.Sprint(m.Engines[0].Name, m.Engines[2].Name, m.Engines[0].Limits.Depth, m.Warnings)
	if want := "halftwist-2halftwist-32 [-each depth=2 overrides depth=3 of halftwist]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCuteChessConfiguration(t *testing.T) {
	t.Chdir(t.TempDir())
	const saved = "\ufeff" + `[{"name": "Old", "command": "./old -q", "workingDirectory": "bin", "protocol": "uci",
		"options": [{"name": "Hash", "type": "spin", "value": 2000000}, {"name": "Clear Hash", "type": "button"}]}]`
	if err := os.WriteFile(configurationsFile, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	want := Engine{Name: "Old", Command: "./old -q", Dir: "bin", Options: []Option{{"Hash", "2000000"}}, Limits: Limits{Depth: 1}}
	if got := parse(t, "-engine conf=Old depth=1").Engines[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAConfigurationsHabitsAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	read := func(settings, flags string) *Match {
		if err := os.WriteFile(configurationsFile, []byte(`[{"name": "E", "command": "e", "protocol": "uci"`+settings+`}]`), 0o600); err != nil {
			t.Fatal(err)
		}
		return parse(t, "-force-concurrency -engine conf=E "+flags)
	}
	const habits = `, "whitepov": true, "ponder": true, "restart": "on", "stderrFile": "e.log", "debug": true, "timeoutScaleFactor": 2.5,
		"variants": ["standard"], "validateClaims": false`
	m := read(habits, "")
	if e := m.Engines[0]; e.Habits != (Habits{true, true, true}) || e.Stderr != "e.log" || !e.Debug || e.TimeoutScale != 2.5 {
		t.Errorf("got %+v", e)
	}
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "validateClaims of E is not supported") {
		t.Errorf("warned %q", m.Warnings)
	}
	if got := read(habits, "restart=off ponder=false").Engines[0].Habits; got != (Habits{WhitePOV: true}) {
		t.Errorf("overridden to %+v", got)
	}
	// Matches saved when these settings were not read must still resume.
	if plain := read("", "").Fingerprint(""); m.Fingerprint("") != plain || read("", "ponder").Fingerprint("") == plain {
		t.Error("the fingerprint must follow the command line's habits, and only those")
	}
}

func TestZeroMeansNoLimitAndEveryProcessor(t *testing.T) {
	m := parse(t, "-each tc=1 nodes=0 depth=0 st=0 -concurrency 0")
	if m.Engines[0].Limits != (Limits{Base: time.Second}) || m.Concurrency != affinity.Processors() {
		t.Errorf("got %+v and %d games at once", m.Engines[0].Limits, m.Concurrency)
	}
	for flag, want := range map[string]int{"-1": max(affinity.Processors()-1, 1), "-4000": 1} {
		if got := parse(t, "-concurrency "+flag).Concurrency; got != want {
			t.Errorf("-concurrency %s is %d", flag, got)
		}
	}
}

func TestRepeatedOpeningsDrawAWarning(t *testing.T) {
	for line, warns := range map[string]bool{
		"-games 10 -rounds 2 -openings file=b policy=round":     true,
		"-games 10 -rounds 2 -openings file=b policy=encounter": true,
		"-rounds 5 -repeat 4": true,
		"-rounds 5 -noswap":   true,
		"-games 2 -rounds 10 -openings file=b policy=round": false,
		"-games 10 -rounds 2":                               false,
	} {
		if got := fmt.Sprint(parse(t, line).Warnings); strings.Contains(got, "openings repeat") != warns {
			t.Errorf("%s: warned %s", line, got)
		}
	}
}

// A new fingerprint for the same match would strand every match in progress.
func TestTheFingerprintIsStable(t *testing.T) {
	const line = "-engine cmd=a option.Hash=1 -engine cmd=b -each tc=8+0.08 -draw score=5"
	if got := parse(t, line+" -rounds 99 -recover -sprt elo0=0 elo1=5").Fingerprint("book"); got != "b419c00e30e4" {
		t.Errorf("got %s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-engine cmd=a tc=40/1:30+.5 option.A=1 args='b' -each nodes=5 -rounds 3 -games 4 -repeat 3")
	f.Add("-sprt elo0=0 elo1=5 -pgnout a min -openings file=b policy=round -tournament gauntlet -seeds 9")
	f.Add("-each ponder nodes=0 -tb a -tbpieces 5 -epdout b -use-affinity 0-1 -concurrency -1 -debug all -output format=cutechess")
	f.Fuzz(func(t *testing.T, line string) {
		m, err := Parse(strings.Fields(line))
		if err != nil {
			return
		}
		if f, scheduled := m.Schedule.Fixture(1); !scheduled || f.Players[0] == f.Players[1] || m.Schedule.Total() > m.Schedule.LastNumber() {
			t.Errorf("the first game is %+v in %+v", f, m.Schedule)
		}
	})
}

func TestQuickIsFastchesssShorthand(t *testing.T) {
	m := parse(t, "-quick cmd=a cmd=b book=c.epd")
	got := fmt.Sprintln(m.Engines[1].Name, m.Engines[1].Limits.String(), m.Schedule.Games, m.Book, m.Adjudication.DrawAfter, m.Recover, m.CuteChessOutput)
	if want := "b 10+0.1 50000 {c.epd  true -1 1} 30 true true\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAConfigComesBackAsItWasSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	const w, d, l = position.Win, position.Draw, position.Loss
	for line, score := range map[string][]position.Share{
		"-engine cmd=a dir=d arg=it's arg=\"q\" option.A=1 tc=40/8+0.08 timemargin=5 restart=on -engine name=b st=0.5 nodes=7 depth=3 -rounds 9 " +
			"-openings file=b.pgn format=pgn order=random plies=6 start=2 -draw movenumber=3 movecount=4 score=5 -resign movecount=2 score=9 twosided=true " +
			"-maxmoves 50 -tb t -tbpieces 5 -tbignore50 -sprt elo0=-1 elo1=2.5 alpha=0.1 model=logistic -epdout file=e -log file=l compress=true " +
			"-pgnout file=p notation=uci min=true nodes=true match_line=^x -crc32 pgn=true -event=-E -site S -check-mate-pvs -show-latency -recover " +
			"-variant fischerandom -reverse -wait 3 -ratinginterval 0 -autosaveinterval 2": {w, w, w, l, d, l},
		"-games 1 -rounds 5 -output format=cutechess -openings plies=4": {w, d, l},
		"-engine -engine -engine -tournament gauntlet":                  nil,
	} {
		saved := parse(t, line+" -srand 7 -config outname=c.json")
		var text bytes.Buffer
		if err := errors.Join(saved.WriteConfig(&text, 7, score), os.WriteFile("c.json", text.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		got := parse(t, "-rounds 77 -config file=c.json")
		saved.Config.Carried, saved.Inputs = score, got.Inputs
		if got.Variant, saved.Variant = nil, nil; !reflect.DeepEqual(got, saved) {
			t.Errorf("got  %+v\nwant %+v", got, saved)
		}
	}
}

func TestABadConfigIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	const engines = `{"engines": [{"name": "A"}, {"name": "B"}], `
	for text, want := range map[string]string{
		"{\n\n]":                  "c.json:3: invalid character",
		`{"rounds": 3}`:           "lists no engines",
		engines + `"rounds": -3}`: `c.json: -rounds: "-3" is not a whole number`,
		engines + `"variant": 7}`: "unknown variant",
		engines + `"stats": {"A vs B": {"wins": 3, "penta_WW": 1}}}`: "do not fit its pairs",
		engines + `"stats": {"A vs B": {"penta_WW": 4000000000}}}`:   "its score has over",
	} {
		if err := os.WriteFile("c.json", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Parse([]string{"-config", "file=c.json"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
