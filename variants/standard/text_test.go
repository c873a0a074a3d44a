package standard_test

import (
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func TestBadFENsNameTheirFault(t *testing.T) {
	const kings = "4k3/8/8/8/8/8/8/4K3"
	for fen, want := range map[string]string{
		" ": "empty", "8/8/8 w": "8 ranks", strings.Repeat("8/", 900): "longer",
		"4k3/8/8/8/8/8/8/4K4 w": "rank 1 needs 8", "4k3/8/8/8/8/8/8/4K2x w": "'x'", "4k3/8/8/8/8/8/8/4K2Ő w": "'Ő'",
		"8/8/8/8/8/8/8/4K3 w": "Black needs one king", "4k3/8/8/8/8/8/8/3KK3 w": "has 2",
		"4k3/8/8/8/NNNNNNNN/NNNNNNNN/8/4K3 w": "16 is the most",
		"P3k3/8/8/8/8/8/8/4K3 w":              "a8", "4k3/8/8/8/8/8/8/K3R3 w": "in check", "8/8/8/8/8/8/8/Kk6 w": "in check",
		kings: "side to move", kings + " x": "side to move", kings + " w X": "castling", kings + " w - e9": "en passant",
		kings + " w - - -1": "clock", kings + " w - - 0 99999999999": "move number", kings + " w - - 0 1 2": "7 fields",
	} {
		if _, _, err := standard.Parse(fen, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: %v, want %q", fen, err, want)
		}
	}
}

func TestFENsAreTidied(t *testing.T) {
	for _, c := range []struct {
		pieces, rest, want string
		chess960           bool
		notes              int
	}{
		{"r3k2r/8/8/8/8/8/8/R3K2R", "B HAha - 3 0", "b KQkq - 3 1", false, 0},
		{"r3k2r/8/8/8/8/8/8/R3K2R", "w K--q", "w Kq - 0 1", false, 0},
		{"r3k3/8/8/8/8/8/8/1R2K2R", "w KQkq", "w Kq - 0 1", false, 2},
		{"r3k3/8/8/8/8/8/8/1RR1K2R", "w HCa", "w KCq - 0 1", true, 0},
		{"4k3/8/8/8/8/8/8/1RR1K3", "w BC", "w Q - 0 1", true, 1},
		{"4k3/8/8/8/3Pp3/8/8/6K1", "b - D3", "b - d3 0 1", false, 0},
		{"4k3/8/8/8/3Pp3/8/8/4R1K1", "b - d3", "b - - 0 1", false, 0},
		{"4k3/8/8/8/4p3/8/8/6K1", "b - d3", "b - - 0 1", false, 1},
	} {
		board, notes, err := standard.Parse("\ufeff"+c.pieces+" "+c.rest, c.chess960)
		if err != nil {
			t.Fatal(err)
		}
		if board.FEN() != c.pieces+" "+c.want || len(notes) != c.notes {
			t.Errorf("%s %s became %s, with notes %q", c.pieces, c.rest, board.FEN(), notes)
		}
	}
}

const busy = "4k3/1P6/8/4r3/8/1r5b/3PN3/R3K2R w KQ - 0 1"

func TestRefusedMovesSayWhy(t *testing.T) {
	p := setUp(t, busy)
	for text, want := range map[string]string{
		"": "two squares", "e2e9": "two squares", "c3c4": "no piece on c3", "e5e4": "Black's", "a1a1": "another square",
		"e1e2": "your own knight", "e2c3": "leaves your king in check", "e2e4": "knight cannot", "h1h4": "blocked",
		"d2c3": "only to capture", "d2d5": "pawn cannot", "b7b8": "name the piece", "b7b8k": "promotes to",
		"d2d3q": "last rank", "e1g1": "through or into check", "e1f1": "leaves your king in check",
	} {
		if _, err := p.ParseMove(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestEverySpellingOfCastling(t *testing.T) {
	for chess960, want := range map[bool]string{false: "e1c1", true: "e1a1"} {
		p, _ := parser(chess960)(busy)
		for _, text := range []string{"e1c1", "E1A1", "O-O-O", "0-0-0"} {
			if m := parseMove(t, p, text); m.Special() != position.Castling || p.FormatMove(m) != want {
				t.Errorf("%s is %s, want %s", text, p.FormatMove(m), want)
			}
		}
	}
}

func FuzzFENAndMove(f *testing.F) {
	f.Add(busy, "e1c1", false)
	f.Add("rr3kr1/8/8/2pP4/8/8/8/1R4KR w KQkb c6 0 1", "d5c6", true)
	f.Fuzz(func(t *testing.T, fen, text string, chess960 bool) {
		p, err := parser(chess960)(fen)
		if err != nil {
			return
		}
		if m, err := p.ParseMove(text); err == nil && p.Resolve(m) != m {
			t.Fatalf("%q is accepted but not legal", text)
		}
		for _, m := range position.LegalMoves(p) {
			if p.State().Ply > 1e5 || p.State().HalfmoveClock > 1e5 {
				break // the next counters could be past the limit
			}
			position.Play(p, m)
			if again, err := parser(chess960)(p.FEN()); err != nil || *again.State() != withoutHistory(p) {
				t.Fatalf("%s does not read back: %v", p.FEN(), err)
			}
			p.Unmake(m)
		}
	})
}

func withoutHistory(p position.Position) position.State {
	state := *p.State()
	state.Reversible = 0
	return state
}
