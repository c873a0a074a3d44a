package terminal

import (
	"os"
	"strings"
	"testing"

	"halftwist/internal/safefile"
)

func TestAFileOfSeveralGamesSavesAsSeveral(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("all.pgn", []byte("1.e4! (1.d4) *\n\n1. c4 {mine} e5 *\n\n1. Ke3 {faulty} *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectInOrder(t, transcript(t, Options{}, "load all.pgn 2;a3;save! all.pgn;h3;save all.pgn"), "as game 2 of 3", "as game 2 of 3")
	text, err := os.ReadFile("all.pgn")
	if err != nil {
		t.Fatal(err)
	}
	expectInOrder(t, string(text), "1.e4! (1.d4) *", "1. c4 {mine} 1... e5 2. a3", "3. h3", "1. Ke3 {faulty} *")
}

func writeFile(t *testing.T, name, text string, mode os.FileMode) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSavingLosesNoOtherGame(t *testing.T) {
	const others = "\ufeffMy games\r\n[White \"\x8a\x9dastn\xfd\"]\r\n\r\n1.e4 {\xa3\xf3d\x9f}  *\r\n\r\n\r\n[White \"b\"]\r\n1. c4 1-0\r\n\r\n"
	for commands, want := range map[string][]string{
		"load f.pgn 3;save! f.pgn;new;save f.pgn":                        {"game 3 of 3", "game 4 of 4"},
		"load f.pgn 3;save! f.pgn;new;save ./f.pgn;e4;save f.pgn":        {"game 3 of 3", "game 4 of 4", "game 4 of 4"},
		"load f.pgn 3;save! f.pgn;new;undo;a3;save f.pgn":                {"game 3 of 3", "game 3 of 3"},
		"load f.pgn 3;save g.pgn;a3;save f.pgn;save! f.pgn":              {"g.pgn, as game 3 of 3", "update this game", "f.pgn, as game 3 of 3"},
		"load f.pgn 3;save! f.pgn;new;save! f.pgn":                       {"game 3 of 3", "game 4 of 4"},
		"load f.pgn 1;load one.pgn;save f.pgn;save! f.pgn":               {"add this game", "game 4 of 4"},
		"load f.pgn 3;save! f.pgn;load one.pgn;save f.pgn":               {"game 3 of 3", "game 4 of 4"},
		"e4;save g.pgn;new;save g.pgn;save h.pgn;save f.pgn":             {"Saved to g.pgn.", "game 2 of 2", "Saved to h.pgn.", "all that it holds"},
		"load f.pgn 3;save! locked.pgn;load locked.pgn;save! locked.pgn": {"read-only", "read-only"},
	} {
		t.Chdir(t.TempDir())
		writeFile(t, "f.pgn", others+"[White \"c\"]\r\n1. d4 {third} d5 *", 0o600)
		writeFile(t, "one.pgn", "1. f4 f5 *", 0o600)
		writeFile(t, "locked.pgn", "1. g4 g5 *", 0o400)
		expectInOrder(t, transcript(t, Options{}, commands), want...)
		if text := readFile(t, "f.pgn"); !strings.HasPrefix(text, others) || !strings.Contains(text, "{third}") ||
			strings.Count(text, "\n") != strings.Count(text, "\r\n") || readFile(t, "locked.pgn") != "1. g4 g5 *" {
			t.Errorf("%s left %q", commands, text)
		}
	}
}

func TestAnotherWritersChangesStay(t *testing.T) {
	t.Chdir(t.TempDir())
	from := place{path: "f.pgn", number: 1, text: "1. e4 *"}
	for now, want := range map[string]string{
		"1. d4 *\n\n1. e4 *\n": "1. d4 *\n\n1. e4 e5 *\n\n",
		"1. e4 c5 *":           "1. e4 c5 *\n\n1. e4 e5 *\n\n",
	} {
		writeFile(t, "f.pgn", now, 0o600)
		if _, _, err := from.saveTo("f.pgn", safefile.Replace, "1. e4 e5 *\n\n"); err != nil || readFile(t, "f.pgn") != want {
			t.Errorf("%q became %q, %v", now, readFile(t, "f.pgn"), err)
		}
	}
}
