package pgn_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/traditionalchinese"

	"halftwist/position"
	"halftwist/position/pgn"
)

// rewritten reads a file and writes it back, as review and play do.
func rewritten(t *testing.T, text string) string {
	t.Helper()
	games, faults := readAll(text)
	split, _, joined := readSplit(text)
	if faults != nil || strings.TrimSpace(joined) != strings.TrimSpace(text) {
		t.Fatalf("%v in %q", faults, text)
	}
	if asRead(t, games) != asRead(t, split) {
		t.Errorf("whole, it gives %q, and split %q", asRead(t, games), asRead(t, split))
	}
	return asRead(t, games)
}

func asRead(t *testing.T, games []*pgn.Game) string {
	t.Helper()
	var out strings.Builder
	for _, game := range games {
		if err := (pgn.Format{AsRead: true}).Write(&out, game); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func roster(result string) string {
	return "[Event \"a\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"" + result + "\"]\n"
}

func TestAFileComesBackAsItWas(t *testing.T) {
	for name, text := range map[string]string{
		"after a variation":    roster("*") + "\n1. d4 {a} ({b} 1. c4) {c} (1. e4) {d} 1... d5 (1... f5) {e} *",
		"paragraphs":           roster("*") + "\n1. d4 {One.\n\nTwo:\n\t- a\n% b\n[Site \"c\"]} 1... d5 *",
		"a long comment":       roster("*") + "\n{" + strings.Repeat("word  ", 50) + "end}\n*",
		"several comments":     roster("*") + "\n1. d4 {a} {[%eval 0.17,40] [%clk 0:05:00]} {\x06} *",
		"braces in a comment":  roster("*") + "\n1. d4 {a} ; b {c}\n(1. c4 ; }\n) *",
		"after the result":     roster("1-0") + "\n1. d4 1-0 {a} ; b }\n% c\n\n{d\n\ne}\n\n# f",
		"above the tags":       "% a\n; b\n{c} {d}\n# e\n" + roster("*") + "\n*",
		"escaped lines":        roster("*") + "\n% a\n1. d4\n% b {\n%c\n1... d5 (1... f5\n% d\n) *",
		"repeated tags":        "[Event \"b\"]\n" + roster("*") + "[Result \"*\"]\n[Annotator \"x\"]\n[ECO \"\"]\n[Annotator \"y\"]\n\n*",
		"a double forfeit":     roster("0-0") + "\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 0-0 {ruled}",
		"nobody came":          roster("0-0") + "\n0-0",
		"a forfeit":            roster("+/-") + "\n+/-",
		"half a point":         roster("1/2-0") + "\n1. e4 1/2-0",
		"results that differ":  roster("1-0") + "\n1. e4 0-1",
		"no result at the end": roster("1-0") + "\n1. e4 *",
	} {
		if file := text + "\n\n" + text + "\n\n"; rewritten(t, file) != file {
			t.Errorf("%s came back as\n%s", name, rewritten(t, file))
		}
	}
}

func TestWhatIsNotPGNBecomesAComment(t *testing.T) {
	for text, want := range map[string]string{
		"My games\n% of 1990\n\n[Event \"a\"] *":                       "; My games\n% of 1990\n[Event",
		"1. e4\n#1 choice\ne5 *":                                       "1. e4 {#1 choice} 1... e5",
		"1. e4 ; a\ne5 *":                                              "1. e4 {a} 1... e5",
		"1. e4 {[%clk\n 0:01:00]} *":                                   "{[%clk 0:01:00]}",
		"1. e4 {as in\n[Event \"b\"]\n1. d4} *":                        "{as in\n [Event \"b\"]\n1. d4}",
		"[Event \"a\"] 1. e4 1-0 (on time) {a}":                        "1. e4 1-0 {(on time)} {a}",
		"[Event \"a\"] 1. e4 1-0\n\nMy best game.\n2nd prize (of 3)\n": "1-0\n\n{My best game.}\n{2nd prize (of 3)}",
		"[Event \"a\"] 1. e4 1-0\n\nRound 2\n[Event \"b\"] *":          "{Round 2}\n\n[Event \"b\"]",
		"[Event \"a\"] 1. e4 1-0\n\nd4 d5 *":                           "1. d4 d5 *",
		"1. e4 1-0 0-1":                                                "1. e4 1-0 {0-1}",
		"{only a note} *":                                              "{only a note} *",
		"1. e4 (\x83} \x82\xa0) e5\xa0\xb1 \xbd-\xbd":                  "{(\x83} \x82\xa0)} 1... e5 $16 1/2-1/2",
	} {
		if got := rewritten(t, text); !strings.Contains(got, want) {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}

func TestASecondByteDoesNotEndAComment(t *testing.T) {
	const ma, su = "\x83}", "\x83X" // in Shift-JIS
	for _, comment := range []string{
		ma + "; a", ma + " 1.e4; a", ma + "\n#1 plan", ma + su + " {a", ma + su + "; a", ma + ma,
	} {
		want := "1. e4 {" + comment + "} 1... e5 {" + ma + "} 2. Nf3 *"
		if got := rewritten(t, want); !strings.Contains(got, want) {
			t.Errorf("%q came back as %q", want, got)
		}
	}
	// In a code page of single bytes, it does.
	for _, moves := range []string{"{caf\xe9} e5 ; a }\n", "{caf\xe9} ; a }\ne5", "{caf\xe9} e5\n% a }\n", "{caf\xe9}{a} e5"} {
		if got := rewritten(t, "1. e4 "+moves+" 2. Nf3 *"); !strings.Contains(got, "1... e5") || !strings.Contains(got, "2. Nf3") {
			t.Errorf("%q came back as %q", moves, got)
		}
	}
}

func TestCastlingOrDoubleForfeit(t *testing.T) {
	const ruy = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 "
	for text, want := range map[string]int{
		roster("0-0") + ruy + "0-0":           6,
		roster("0-0") + ruy + "4. 0-0":        7,
		roster("0-0") + ruy + "0-0 {a} 0-0":   7,
		roster("0-0") + ruy + "4. 0-0 h6 0-0": 8,
		roster("*") + ruy + "0-0":             7,
		"1. e4 e5 0-0":                        2,
	} {
		if games, faults := readAll(text); len(games) != 1 || len(games[0].Moves) != want || games[0].Result != "*" {
			t.Errorf("%q: got %q, %v", text, summary(games), faults)
		}
	}
}

func TestAChangedResultReplacesBothOfTheFiles(t *testing.T) {
	games, _ := readAll(roster("1-0") + "\n1. e4 0-1")
	game := games[0]
	if game.Result != "0-1" || fmt.Sprint(game.Warnings) != "[f.pgn:9: the moves end in 0-1, but the Result tag says 1-0]" {
		t.Errorf("got %s, %v", game.Result, game.Warnings)
	}
	game.Result = "1/2-1/2"
	if got := asRead(t, games); got != roster("1/2-1/2")+"\n1. e4 1/2-1/2\n\n" {
		t.Errorf("got %q", got)
	}
}

// script is a way to write words. The second bytes of those in Shift-JIS and Big5
// include each of \ { } [ and ].
type script struct {
	code  encoding.Encoding
	words string
}

func scripts() []script {
	return []script{
		{encoding.Nop, "plan é Таль マス (aside) [%clk_0:03:00] 1-0 $1 ; % # {"},
		{charmap.Windows1250, "Šťastný Łódź plán ť (1.e4) ;"},
		{charmap.Windows1251, "центр я Пешка В… [%eval_0.3] ±"},
		{japanese.ShiftJIS, "マ マス 本 ボ ソ 表示 ゼ ゾ あ 1.e4 [%clk_0:03:00]"},
		{traditionalchinese.Big5, "功 許 程 開 也 包"},
	}
}

func (s script) text(random *rand.Rand, gaps ...string) string {
	words, text := strings.Fields(s.words), ""
	for i := range random.IntN(3) * random.IntN(4) {
		if i > 0 {
			text += gaps[random.IntN(len(gaps))]
		}
		text += strings.ReplaceAll(words[random.IntN(len(words))], "_", " ")
	}
	text, _ = s.code.NewEncoder().String(text)
	return text
}

// annotate gives a node random replies, and notes wherever a file can have them.
func annotate(random *rand.Rand, pos position.Position, node *pgn.Node, plies int, note func() string, escapes bool) {
	node.Comment = note()
	if escapes && random.IntN(8) == 0 {
		node.Escapes = "% one }\n%two"
	}
	legal := position.LegalMoves(pos)
	for i := 0; len(legal) > 0 && plies > 0 && (i == 0 || random.IntN(4) == 0); i++ {
		child := node.Add(legal[random.IntN(len(legal))])
		for range random.IntN(3) {
			child.Marks = append(child.Marks, pgn.Mark(1+random.IntN(20)))
		}
		child.Play(pos)
		annotate(random, pos, child, (plies-1)/(1+2*min(i, 1)), note, escapes)
		child.Unplay(pos)
		if i > 0 {
			child.Before, child.After = note(), note()
		}
	}
	// What follows the last variation introduces the next move, if there is one.
	if n := len(node.Children); n > 1 && len(node.Children[0].Children) > 0 {
		last := node.Children[n-1]
		node.Children[0].Children[0].Before, last.After = last.After, ""
	}
}

func TestRandomFilesComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 150 {
		s := scripts()[round%len(scripts())]
		var file strings.Builder
		var want []*pgn.Game
		for range 3 {
			start, _ := setUp([]string{"", "chess960", "mobius"}[random.IntN(3)], "")
			game, root := &pgn.Game{Start: start, Result: "1-0"}, new(pgn.Node)
			game.Tags = []pgn.Tag{{Name: "Note", Value: s.text(random, "", ` "`, `\`)}, {Name: "Note", Value: s.text(random, " ")}}
			game.Preface, game.Epilogue = "; "+s.text(random, " "), "{"+s.text(random, "", "\n")+"}"
			annotate(random, start, root, 12, func() string { return s.text(random, "", " ", "  ", "\n", "\n\n", "\n  - ") }, true)
			game.SetTree(root)
			if err := (pgn.Format{AsRead: true}).Write(&file, game); err != nil {
				t.Fatal(err)
			}
			want = append(want, game)
		}
		got, faults := readAll(file.String())
		if !slices.EqualFunc(got, want, func(a, b *pgn.Game) bool {
			return reflect.DeepEqual(a.Tree(), b.Tree()) && slices.Equal(a.Tags[len(a.Tags)-2:], b.Tags) && a.Preface == b.Preface && a.Epilogue == b.Epilogue
		}) || rewritten(t, file.String()) != file.String() {
			t.Fatalf("%v in\n%q", faults, &file)
		}
	}
}

// TestNoWordIsLost strews numbered notes among scraps of PGN. Any such file that is
// accepted comes back with every note, and is then written the same again.
func TestNoWordIsLost(t *testing.T) {
	scraps := []string{
		"{@}", "{@\xff}", "{\x83}@\n\n@}", "; @ }\n", ";@\n", "\n%@\n", "\n#@\n", "{}", "[Event \"@\"]", "[Note \"@\"]", "(", ")", ")",
		"( -- ", "( -- -- ", "--", "--", "--", "1.", "$1", "*", "1-0", "\n", "\n\n", "(@)", "[Result \"0-0\"]", "0-0",
	}
	random, accepted := rand.New(rand.NewPCG(9, 10)), 0
	for range 3000 {
		text, notes := "[Site \"\"]", 0
		for range random.IntN(14) {
			text += " " + scraps[random.IntN(len(scraps))]
		}
		for ; strings.Contains(text, "@"); notes++ {
			text = strings.Replace(text, "@", fmt.Sprintf("w%dz", notes), 1)
		}
		games, faults := readAll(text)
		if faults != nil {
			continue
		}
		accepted++
		split, _, _ := readSplit(text)
		got, gotSplit := asRead(t, games), asRead(t, split)
		for i := range notes {
			if note := fmt.Sprintf("w%dz", i); strings.Count(got, note) != 1 || strings.Count(gotSplit, note) != 1 {
				t.Fatalf("note %d of %q is not once in %q and %q", i, text, got, gotSplit)
			}
		}
		if again := rewritten(t, got); !slices.Equal(strings.Fields(again), strings.Fields(got)) {
			t.Fatalf("%q gives %q, and then %q", text, got, again)
		}
	}
	if accepted < 300 {
		t.Errorf("only %d were accepted", accepted)
	}
}

// TestAnotherReaderAgrees has pgn-extract read and write random trees: it must find
// no fault, and hand back every move, mark and word in its place.
func TestAnotherReaderAgrees(t *testing.T) {
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		if program, err = exec.LookPath("/usr/games/pgn-extract"); err != nil {
			t.Skip("pgn-extract is not installed")
		}
	}
	random := rand.New(rand.NewPCG(7, 8))
	var ours strings.Builder
	for round := range 60 {
		s := scripts()[round%3] // it knows no double-byte code page
		s.words = strings.TrimSuffix(s.words, "{")
		start, _ := setUp("", "")
		game, root := &pgn.Game{Start: start}, new(pgn.Node)
		game.SetTag("White", "Ann "+s.text(random, " "))
		annotate(random, start, root, 20, func() string { return s.text(random, " ", "\n ", "\n\n ") }, false)
		game.SetTree(root)
		ours.WriteString(written(t, game))
	}
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, "-s", "--quiet", "-w100000")
	command.Stdin, command.Stderr = strings.NewReader(ours.String()), &complaints
	theirs, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%v: %s", err, &complaints)
	}
	spaces := regexp.MustCompile(`[ \n]+`)
	got, want := strings.Split(rewritten(t, string(theirs)), "[Event "), strings.Split(ours.String(), "[Event ")
	for i := range want {
		if len(got) != len(want) || spaces.ReplaceAllString(got[i], "") != spaces.ReplaceAllString(want[i], "") {
			t.Fatalf("of %d games, one was\n%s\nand is\n%s", len(got)-1, want[i], got[min(i, len(got)-1)])
		}
	}
}
