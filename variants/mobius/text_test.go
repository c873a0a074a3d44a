package mobius

import (
	"strings"
	"testing"

	"halftwist/position"
)

func TestParseRefuses(t *testing.T) {
	rows := strings.Fields(rules.StartFEN)[0]
	edit := func(old, with string) string { return strings.Replace(rules.StartFEN, old, with, 1) }
	for _, c := range [][2]string{
		{" ", "empty"},
		{strings.Repeat("4/", 3000), "longer than"},
		{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "set the variant to chess"},
		{edit("4/", ""), "needs 80 rows, and has 79"},
		{edit("4/", "5/"), "row 80 needs 4 squares, and has 5"},
		{edit("RQKR", "RQKRR"), "row 2 needs 4 squares"},
		{edit("RQKR", "RQKN"), "row 2 has a knight"},
		{edit("rqkr", "bqkr"), "row 42 has a bishop"},
		{edit("rqkr", "réKr"), "row 42 has 'é'"},
		{edit("RQKR", "RQ1R"), "White needs one king, and has 0"},
		{edit("rqkr", "rkkr"), "Black needs one king, and has 2"},
		{edit("RQKR", "RQKp"), "pawn on d2"},
		{edit("rqkr", "Pqkr"), "pawn on a42"},
		{edit("4/", "P3/"), "White has 9 pawns"},
		{edit("4/", "q3/"), "Black has too many pieces"},
		{edit("4/", "R3/"), "White has too many pieces"},
		{fenOf(t, "Ka10 Rd50 ka20 w"), "Black is in check"},
		{fenOf(t, "Ka40 kd41 b"), "White is in check"},
		{rows, "lacks the side to move"},
		{rows + " x", "must be w or b"},
		{rows + " w 0 1", "castling field"},
		{rows + " w - - -1 1", "half-move clock"},
		{rows + " w - - 0 99999999999", "move number"},
		{rules.StartFEN + " 7", "7 fields"},
	} {
		if _, _, err := Parse(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want an error with %q", err, c[1])
		}
	}
}

func TestParseRepairs(t *testing.T) {
	rows := strings.Fields(rules.StartFEN)[0]
	for tail, wantNotes := range map[string]int{" w": 0, "\tW - -\r\n": 0, " w - - 0 0": 0, " w KQkq a4 0 1": 2} {
		b, notes, err := Parse("\ufeff" + rows + tail)
		if err != nil || b.FEN() != rules.StartFEN || len(notes) != wantNotes {
			t.Errorf("%q: notes %q, error %v", tail, notes, err)
		}
	}
}

func TestParseMove(t *testing.T) {
	b := boardOf(t, "Ka10 Ra20 Pb41 Pa40 Pc3 Qc2 ra30 kd70 w")
	for text, want := range map[string]string{
		"a40d41": "a40d41", "A40D′41": "a40d41", "a40d'41": "a40d41", "a40d41'": "a40d41", "b41b42": "b41b42q", "b'41b'42Q": "b41b42q",
		"b41b42r": "only to a queen", "a40d41q": "not a promotion", "a'40d41": "row 40 takes no prime",
		"e2e4": "set the variant to chess", "a81a1": "no square a81", "a0a1": "no square a0", "Nf3": "two squares",
		"b5b6": "no piece on b5", "a30a31": "is Black's", "a20a20": "another square", "a20a10": "your own king",
		"a20b20": "leaves your king in check", "a20a35": "blocked", "a20b21": "cannot move to b21", "c3d4": "nothing for the pawn",
	} {
		m, err := b.ParseMove(text)
		if err == nil && b.FormatMove(m) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v; want %s", text, b.FormatMove(m), err, want)
		}
	}
}

func TestSAN(t *testing.T) {
	b := boardOf(t, "Ka10 Pb41 Pb43 Pb40 Ra30 Ra36 Rd35 rc42 kc70 w")
	for coordinates, want := range map[string]string{"b41b42": "b41b42=Q", "b43c42": "b43xc42=Q+", "a30a35": "R30a35", "d35a35": "Rda35"} {
		m, err := b.ParseMove(coordinates)
		if got := position.FormatSAN(b, m); err != nil || got != want {
			t.Errorf("%s is %s (%v), want %s", coordinates, got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range perftCases(f, 0)[:12] {
		f.Add(c.FEN, "a1d79")
	}
	f.Add(fenOf(f, "Ka10 Pb41 kd70 w"), "B′41b'42q")
	f.Fuzz(func(t *testing.T, fen, text string) {
		b, _, err := Parse(fen)
		if err != nil {
			return
		}
		if again := mustParse(t, b.FEN()); *again.State() != *b.State() {
			t.Fatalf("%s changes on a trip through text", fen)
		}
		if m, err := b.ParseMove(text); err == nil && b.Resolve(m) != m {
			t.Fatalf("%s: %q is read, but is not legal", fen, text)
		}
		leaves(b, 2, make([]move, 2*maxMoves))
	})
}
