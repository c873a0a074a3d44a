package game

import (
	"math/rand/v2"
	"strings"
	"testing"

	"halftwist/position"
)

// stripOf writes a Möbius board from its occupied rows.
func stripOf(occupied map[int]string) string {
	rows := strings.Split(strings.Repeat("4/", 79)+"4", "/")
	for row, text := range occupied {
		rows[80-row] = text
	}
	return strings.Join(rows, "/")
}

func TestImpossiblePositionsAreDoubted(t *testing.T) {
	for _, c := range []struct{ variant, fen, want string }{
		{"chess", "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "White has 9 pawns"},
		{"chess", "qq2k3/pppppppp/8/8/8/8/8/4K3 w", "Black has more promoted pieces (1) than missing pawns (0)"},
		{"chess", "4k3/8/8/8/8/B1B5/PPPPPPPP/4K3 w", "White has more promoted pieces (1)"},
		{"chess", "4k3/8/8/8/8/P7/PP6/4K3 w", "White's pawns cannot all have reached"},
		{"chess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPP1PPPP/RNBQKBNR b", "more captures (1) than Black has lost pieces (0)"},
		{"chess", "4k3/8/3N1N2/8/8/8/8/4K3 b", "no single move could have given this check to Black's king"},
		{"chess", "R3k3/8/5N2/1B6/8/8/8/4K3 b", "no single move"},
		{"chess", "R3k2R/8/8/8/8/8/8/4K3 b", "no single move"},
		{"chess", "8/8/8/8/8/3k4/4P3/K7 b", "no single move"},
		{"chess", "4k2b/6p1/8/8/8/8/8/4K3 w", "the bishop on h8 could not have passed"},
		{"chess960", "4k2b/6p1/8/8/8/8/8/4K3 w", ""},
		{"chess", "4k3/8/8/8/8/8/8/R3K3 w - - 40 7", "too high for move 7"},
		{"chess", "k7/2K5/1Q6/8/8/8/8/8 w", ""},
		{"chess", "5K1k/6pp/8/8/8/8/8/8 w", "Black has no move that could have been the last"},
		{"chess", "4k3/8/5N2/8/8/8/8/K3R3 b", ""},
		{"chess", "8/4k3/3P4/8/8/8/8/K3R3 b", ""},
		{"chess", "8/8/3P4/4k3/8/8/8/K7 b", ""},
		{"chess", "8/5k2/4P3/8/8/1B6/8/K4R2 b", ""},
		{"chess", "8/1k6/2P5/8/8/8/8/K6B b", ""},
		{"chess", "8/3k4/4P3/8/8/8/8/K2R4 b", ""},
		{"chess", "8/8/4Pk2/8/8/8/1B6/K4R2 b", ""}, // only by en passant
		{"chess", "8/8/8/8/8/8/5PPP/k4RK1 b", ""},
		{"mobius", stripOf(map[int]string{60: "k3", 30: "RRR1", 3: "PPPP", 2: "2K1", 1: "PPP1"}) + " w", ""},
		{"mobius", stripOf(map[int]string{60: "k3", 4: "P3", 3: "PPPP", 2: "2K1"}) + " w", "White's pawns cannot all have reached"},
		{"mobius", stripOf(map[int]string{20: "R3", 10: "k2R", 5: "R3", 2: "2K1"}) + " b", "no single move"},
	} {
		g, err := New(Setup{Variant: c.variant, FEN: c.fen})
		if err != nil {
			t.Fatal(c.fen, err)
		}
		if got := strings.Join(Doubts(g.Board()), "; "); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: doubts %q, want %q", c.fen, got, c.want)
		}
	}
}

func TestNoPositionOfAGameIsDoubted(t *testing.T) {
	for _, variant := range Variants() {
		for seed := range uint64(2) {
			g, err := New(Setup{Variant: variant, Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			chance := rand.New(rand.NewPCG(seed, 0))
			for ply := 0; ply < 300 && !g.Outcome().Over(); ply++ {
				if ply%16 == 0 || g.Board().State().InCheck {
					if doubts := Doubts(g.Board()); doubts != nil {
						t.Fatalf("%s: %q", g.FEN(), doubts)
					}
				}
				moves := position.LegalMoves(g.Board())
				if _, err := g.PlayMove(moves[chance.IntN(len(moves))]); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestABoardAloneIsAFEN(t *testing.T) {
	strip := stripOf(map[int]string{60: "k3", 2: "R1K1"})
	for _, c := range []struct{ variant, board, rest, note string }{
		{"chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", " w KQkq - 0 1", "White moves, and castling"},
		{"chess", "r3k3/8/8/8/8/8/8/4RK2", " b q - 0 1", "Black moves"},
		{"mobius", strip, " w - - 0 1", "White moves"},
	} {
		g, err := New(Setup{Variant: c.variant, FEN: "\ufeff" + c.board + " \r\n"})
		if err != nil {
			t.Fatal(err)
		}
		if notes := g.Notes(); g.FEN() != c.board+c.rest || len(notes) != 1 || !strings.Contains(notes[0], c.note) {
			t.Errorf("got %s with the notes %q, want%s", g.FEN(), notes, c.rest)
		}
	}
	if _, err := New(Setup{FEN: "8/8/8/8/8/8/8/K7"}); err == nil || !strings.Contains(err.Error(), "Black needs one king") {
		t.Errorf("a board without a king: %v", err)
	}
}
