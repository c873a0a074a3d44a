package api

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
)

func TestAnyBytesSurviveJSON(t *testing.T) {
	pieces := []string{"a", "é", "\xe9", "\xc3", "\xff", "\ufffd", "\U0010ff80", "\U0010ffff", "\xf4\x8f", "\xed\xb2\x80", `"\`, "♞"}
	chance := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var sent, got Text
		for range chance.IntN(6) {
			sent += Text(pieces[chance.IntN(len(pieces))])
		}
		data, err := json.Marshal(sent)
		if err != nil || json.Unmarshal(data, &got) != nil || got != sent {
			t.Fatalf("%q came back as %q: %v", sent, got, err)
		}
	}
}

func TestTypedNotesTakeTheFilesEncoding(t *testing.T) {
	for _, c := range []struct{ game, typed, want Text }{
		{"{\xc4\xe0}", "Да!", "\xc4\xe0!"},
		{"{plain}", "Да", "\xc4\xe0"},
		{"{\xc4\xe0}", "Да ♞", "Да ♞"},
		{"{Нет}", "Да", "Да"},
		{"{\xc4\xe0} {\xd0\xb8}", "\xd0\xb8", "\xd0\xb8"},
	} {
		nodes := []Node{{Comment: c.typed}}
		if err := Encode(nodes, c.game, "windows-1251"); err != nil || nodes[0].Comment != c.want {
			t.Errorf("%q on %q is %q, want %q: %v", c.typed, c.game, nodes[0].Comment, c.want, err)
		}
	}
}

func TestRunnersNotes(t *testing.T) {
	for comment, want := range map[string][2]string{
		"+0.31/12 0.523s":                        {"+0.31/12 0.523s", "-0.31"},
		"0.00/1\n0s, Draw by adjudication":       {"0.00/1\n0s", "0.00"},
		`-1.20/9 0.1s, n=12, pv="e4, e5", words`: {`-1.20/9 0.1s, n=12, pv="e4, e5"`, "1.20"},
		"+M5/20 0.1s [%eval #-2]":                {"+M5/20 0.1s", "#-2"},
		"-M4/20 0.1s":                            {"-M4/20 0.1s", "#2"},
		"+0.31 12/20 523 812":                    {"+0.31 12/20 523 812", "-0.31"},
		"+0.41/20 1:05":                          {"+0.41/20 1:05", "-0.41"},
		"book":                                   {"book", ""},
		"0.003s":                                 {"0.003s", ""},
		"book knowledge ends here":               {},
		"1.5/2 was all that he needed":           {},
	} {
		if note, score := readNote(comment, position.Black); [2]string{note, score} != want {
			t.Errorf("%q has the note %q and the score %q, want %q", comment, note, score, want)
		}
	}
}

func TestEveryStandardMarkHasWords(t *testing.T) {
	for mark := pgn.Mark(1); mark <= 146; mark++ {
		if g := glyphOf(mark); g.meaning == "" || strings.Contains(g.meaning, "number") {
			t.Errorf("$%d is %+v", mark, g)
		}
	}
	if g := glyphOf(17); g != (glyph{"∓", "Black is clearly better"}) {
		t.Errorf("$17 is %+v", g)
	}
}

func TestTheResultFollowsTheMainLine(t *testing.T) {
	const mate = "1. f3 e5 2. g4 Qh4# "
	for _, c := range []struct{ file, edited, want, ending string }{
		{`[Termination "Normal"] ` + mate + "0-1", "1. f3 e5 2. g4", "2. g4 *", ""},
		{mate + "0-1", "1. f3 e5 2. e4 (2. g4 Qh4#)", "(2. g4 Qh4#) *", ""},
		{mate + "0-1", "1. f3 e5 2. g4 (2. e4) Qh4#", "Qh4# 0-1", "checkmate"},
		{"1. f3 *", mate, "Qh4# 0-1", "checkmate"},
		{"1. f3 e5 1-0", "1. f3 e5 {resigns}", "{resigns} 1-0", "1-0"},
		{"1. f3 e5 1-0", "1. f3 e6", "e6 1-0", ""},
		{"1. f3 e6 1-0", "1. f3 e5 (1... e6) 2. g4 Qh4#", "(1... e6 {The game ended 1-0.}) 2. g4 Qh4# 0-1", "checkmate"},
	} {
		study := readStudy(t, c.file)
		edited, _ := readStudy(t, c.edited).Describe(100)
		if err := study.Revise(edited.Nodes); err != nil {
			t.Fatal(err)
		}
		text, _ := study.Write()
		tree, _ := study.Describe(100)
		written := strings.Join(strings.Fields(string(text)), " ")
		if !strings.HasSuffix(written, c.want) || strings.Contains(written, "Termination") || !strings.Contains(written, `[Result "`+tree.Result) ||
			!strings.Contains(tree.Ending, c.ending) || (tree.Ending == "") != (c.ending == "") {
			t.Errorf("%s, edited to %s, is %s with the ending %q", c.file, c.edited, written, tree.Ending)
		}
	}
}

func readStudy(t *testing.T, text string) *Study {
	t.Helper()
	study, err := ReadStudy(pgn.Source{Text: text, Line: 1})
	if err != nil {
		t.Fatal(err)
	}
	return study
}
