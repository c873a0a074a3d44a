package terminal

import (
	"os"
	"testing"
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
