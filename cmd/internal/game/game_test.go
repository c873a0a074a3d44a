package game_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

func start(t testing.TB, setup game.Setup, moves string) *game.Game {
	t.Helper()
	g, err := game.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		if _, err := g.Play(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return g
}

func TestPlayReadsWhatPeopleType(t *testing.T) {
	const promoting, castling = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"
	for _, c := range []struct{ variant, fen, text, want string }{
		{"", "", "E2E4", "e2-e4 e4"},
		{"", "", " e2-e4 ", "e2-e4 e4"},
		{"", "", "Nf3", "g1-f3 Nf3"},
		{"", promoting, "e7e8", "e7-e8 e8=Q+"},
		{"", promoting, "e8+", "e7-e8 e8=Q+"},
		{"", promoting, "exd8", "e7-d8 exd8=Q+"},
		{"", promoting, "E7E8N", "e7-e8 e8=N"},
		{"", castling, "e1g1", "e1-g1 O-O"},
		{"", castling, "0-0-0", "e1-c1 O-O-O"},
		{"chess960", castling, "O-O", "e1-h1 O-O"},
		{"mobius", "", "A1-D′79", "a1-d79 d79"},
	} {
		g := start(t, game.Setup{Variant: c.variant, FEN: c.fen}, "")
		ply, err := g.Play(c.text)
		got := fmt.Sprintf("%s-%s %s", g.Rules().SquareName(ply.From), g.Rules().SquareName(ply.To), ply.SAN)
		if err != nil || got != c.want {
			t.Errorf("%q gives %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestRefusalGivesTheReasonAndChangesNothing(t *testing.T) {
	g := start(t, game.Setup{}, "e4 e5 d4 Bb4+ Nc3 a6")
	before := g.PGN()
	for text, reason := range map[string]string{"Nd5": "leaves your king in check", "c3d5": "leaves your king in check", "h4h5": "h4", "": "not a move"} {
		if _, err := g.Play(text); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: the error is %v, want %q", text, err, reason)
		}
	}
	if _, err := g.PlayMove(position.NoMove); err == nil || g.PGN() != before {
		t.Errorf("the error is %v, and the game:\n%s", err, g.PGN())
	}
}

func TestEndingsAreAutomatic(t *testing.T) {
	for _, c := range []struct{ fen, moves, want string }{
		{"", "f3 e5 g4 Qh4", "Black wins by checkmate."},
		{"", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Draw by threefold repetition."},
		{"k7/8/8/2Q5/8/8/8/K7 w - - 0 1", "Qb6", "Draw by stalemate."},
		{"k7/8/8/8/8/8/1r6/K7 w - - 0 1", "Kxb2", "Draw by insufficient material."},
		{"k7/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "Draw by the 50-move rule."},
	} {
		g := start(t, game.Setup{FEN: c.fen}, c.moves)
		_, err := g.Play("e4")
		if g.Ending() != c.want || !errors.Is(err, game.ErrOver) || len(g.Legal()) > 0 || g.Resign(position.White) == nil || g.Resume() {
			t.Errorf("%s: %q, then %v", c.moves, g.Ending(), err)
		}
	}
}

func TestTakeBackAndResume(t *testing.T) {
	g := start(t, game.Setup{}, "e4 e5 Nf3")
	if err := g.Resign(position.Black); err != nil || !g.Resume() || g.Ending() != "" || len(g.History()) != 3 {
		t.Fatalf("after resuming: %v, %q, %v", err, g.Ending(), g.History())
	}
	if !g.TakeBack(position.Black) || g.FEN() != start(t, game.Setup{}, "e4").FEN() {
		t.Errorf("Black's take-back leaves %s", g.FEN())
	}
	if g.TakeBack(position.Black) || !g.TakeBack(position.White) || g.Undo() || g.FEN() != g.StartFEN() {
		t.Errorf("White's take-back leaves %s", g.FEN())
	}
}

func TestPositionAtSteps(t *testing.T) {
	g := start(t, game.Setup{}, "e4 e5")
	for ply, want := range map[int]string{-1: g.StartFEN(), 1: start(t, game.Setup{}, "e4").FEN(), 9: g.FEN()} {
		if got := g.PositionAt(ply).FEN(); got != want {
			t.Errorf("ply %d is %s, want %s", ply, got, want)
		}
	}
}

func TestSeedDrawsTheChess960Start(t *testing.T) {
	fen := func(seed uint64) string { return start(t, game.Setup{Variant: "chess960", Seed: seed}, "").FEN() }
	if first, again, other := fen(1), fen(1), fen(2); first != again || first == other {
		t.Errorf("seed 1 gives %s and %s, seed 2 %s", first, again, other)
	}
}

func TestArrangeKeepsTheCastlingThatCanHold(t *testing.T) {
	for _, variant := range game.Variants() {
		fresh := start(t, game.Setup{Variant: variant, Seed: 3}, "")
		if g, err := game.Arrange(variant, game.PiecesOf(fresh.Position()), position.White); err != nil || g.FEN() != fresh.FEN() {
			t.Errorf("%s: error %v, or the start has changed", variant, err)
		}
	}
	pieces := game.PiecesOf(start(t, game.Setup{FEN: "r3k3/8/8/8/8/8/8/1R2K2R w - - 0 1"}, "").Position())
	if g, err := game.Arrange("chess", pieces, position.Black); err != nil || !strings.Contains(g.FEN(), " b Kq ") {
		t.Errorf("error %v, or the wrong rights", err)
	}
	if _, err := game.Arrange("chess", game.Pieces{}, position.White); err == nil || !strings.Contains(err.Error(), "king") {
		t.Errorf("an empty board gives %v", err)
	}
}

func TestPracticePositions(t *testing.T) {
	for seed := range uint64(100) {
		fen, err := game.PracticeFEN(position.Rook, seed)
		if g := start(t, game.Setup{FEN: fen}, ""); err != nil || len(game.PiecesOf(g.Position())) != 3 || !strings.Contains(fen, "R") || g.Ending() != "" {
			t.Errorf("seed %d gives %s, %v", seed, fen, err)
		}
	}
	if _, err := game.PracticeFEN(position.Knight, 0); err == nil {
		t.Error("a lone knight cannot mate")
	}
}

func Example() {
	g, _ := game.New(game.Setup{})
	for _, text := range []string{"F2F3", "e7-e5", "g4", "Qh4", "a3"} {
		if _, err := g.Play(text); err != nil {
			fmt.Println(text+":", err)
		}
	}
	fmt.Println(g.Ending())
	// Output:
	// a3: the game is over
	// Black wins by checkmate.
}
