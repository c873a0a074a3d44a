package theory

import (
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

func play(t testing.TB, variant, fen, moves string) *position.Game {
	t.Helper()
	start, err := variants.SetUp(variant, fen)
	if err != nil {
		t.Fatal(err)
	}
	g := position.NewGame(start)
	for text := range strings.FieldsSeq(moves) {
		if _, err := g.PlayText(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return g
}

func TestNames(t *testing.T) {
	for _, c := range []struct{ name, variant, fen, moves, want string }{
		{"the start", "chess", "", "", ""},
		{"in theory", "chess", "", "e4 c5", "B20 Sicilian Defense"},
		{"left", "chess", "", "e4 c5 Ba6 bxa6", "B20 Sicilian Defense; 2. Ba6 left theory"},
		{"transposed", "chess", "", "c4 e6 Nc3 Bb4 d4 Nf6", "E20 Nimzo-Indian Defense"},
		{"strayed and came back", "chess", "", "Nf3 Nf6 Ng1 Ng8 e4 c5", "B20 Sicilian Defense"},
		{"set up", "chess", "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2", "Ba6", "B20 Sicilian Defense; 2. Ba6 left theory"},
		{"an ending", "chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "Ra7", ""},
		{"shuffled", "chess960", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1", "e4 c5", ""},
	} {
		g := play(t, c.variant, c.fen, c.moves)
		if got := Of(g.Start(), g.Moves()).String(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEveryLineGetsItsName(t *testing.T) {
	for row := range strings.Lines(namesFile) {
		if columns := strings.Split(row, "\t"); len(columns) == 3 {
			g := play(t, "chess", "", columns[2])
			if o := Of(g.Start(), g.Moves()); o.ECO != columns[0] || o.Name != columns[1] || o.Left != "" {
				t.Errorf("%s is given as %s", columns[1], o)
			}
		}
	}
}

func TestTheStripShowsItsBook(t *testing.T) {
	g := play(t, "mobius", "", "")
	entries := variants.BuiltInBook().Entries(g.Position())
	line := entries[0].Line
	if got, want := Of(g.Start(), nil).String(), "The book's line is "+Numbered(g.Start(), line[:2]); !strings.HasPrefix(got, want) {
		t.Errorf("at the start: got %q, want %q", got, want)
	}
	o := Of(g.Start(), line[:2])
	if o.Name != "Book line "+Numbered(g.Start(), line[:2]) || o.Left != "" || !strings.HasPrefix(o.Next, "2. ") {
		t.Errorf("in the book: %+v", o)
	}
	if twin := Of(g.Start(), entries[1].Line[:1]); !entries[1].Twin || twin.Family != o.Family || !strings.Contains(o.Family, " or ") {
		t.Errorf("mirror images are in the families %q and %q", o.Family, twin.Family)
	}
	for g.Len() < 30 {
		moves := position.LegalMoves(g.Position())
		if err := g.Play(moves[len(moves)-1]); err != nil {
			t.Fatal(err)
		}
	}
	if o := Of(g.Start(), g.Moves()); o.Plies == 0 || !strings.HasSuffix(o.Left, " "+g.SAN()[o.Plies]) {
		t.Errorf("out of the book: %+v", o)
	}
}

func TestTagKeepsWhatTheGameSays(t *testing.T) {
	g := &pgn.Game{Tags: []pgn.Tag{{Name: "ECO", Value: "?"}, {Name: "Opening", Value: "Sicilianskt"}}}
	Opening{ECO: "B20", Name: "Sicilian Defense"}.Tag(g)
	if g.Tag("ECO") != "B20" || g.Tag("Opening") != "Sicilianskt" {
		t.Errorf("got %v", g.Tags)
	}
}
