package standard_test

import (
	"fmt"
	"testing"

	"halftwist/position"
	"halftwist/position/positiontest"
	"halftwist/variants/standard"
)

func ExampleParse() {
	board, notes, _ := standard.Parse("4k3/8/8/8/8/8/8/4K2R w KQ - 0 1", false)
	fmt.Println(notes[0])
	castling, _ := board.ParseMove("e1g1")
	position.Play(board, castling)
	fmt.Println(board.FEN())
	// Output:
	// castling right Q dropped: there is no rook for it
	// 4k3/8/8/8/8/8/8/5RK1 b - - 1 1
}

func parser(chess960 bool) func(string) (position.Position, error) {
	return func(fen string) (position.Position, error) {
		board, _, err := standard.Parse(fen, chess960)
		if err != nil {
			return nil, err
		}
		return board, nil
	}
}

func setUp(t *testing.T, fen string, moves ...string) position.Position {
	t.Helper()
	p, err := parser(false)(fen)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		position.Play(p, parseMove(t, p, text))
	}
	return p
}

func parseMove(t *testing.T, p position.Position, text string) position.Move {
	t.Helper()
	m, err := p.ParseMove(text)
	if err != nil {
		t.Fatalf("%s in %s: %v", text, p.FEN(), err)
	}
	return m
}

func TestChessConforms(t *testing.T) {
	positiontest.Run(t, positiontest.Suite{Parse: parser(false), Cases: []positiontest.Case{
		{FEN: standard.Rules(false).StartFEN, Perft: []uint64{20, 400, 8902, 197281}},
		{FEN: "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", Perft: []uint64{48, 2039, 97862}},
		{FEN: "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", Perft: []uint64{14, 191, 2812, 43238}},
		{FEN: "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", Perft: []uint64{24, 496, 9483}},
		{FEN: "5k2/8/8/8/8/8/8/4K2R w K - 0 1"},
	}})
}

func TestChess960Conforms(t *testing.T) {
	positiontest.Run(t, positiontest.Suite{Parse: parser(true), Cases: []positiontest.Case{
		{FEN: standard.Chess960FEN(0, 959)},
		{FEN: "rr3kr1/8/8/8/8/8/8/1R4KR w KQkb - 0 1"},
		// The rook on b1 shields the square that the king would stay on.
		{FEN: "4k3/8/8/8/8/8/8/rRK5 w Q - 0 1", Perft: []uint64{5}},
	}})
}

func TestChess960Starts(t *testing.T) {
	seen := map[string]bool{}
	for number := range 960 {
		fen := standard.Chess960FEN(number, number)
		if _, notes, err := standard.Parse(fen, true); err != nil || notes != nil || seen[fen] {
			t.Fatalf("start %d, %s: %v %v", number, fen, notes, err)
		}
		seen[fen] = true
	}
	if got := standard.Chess960FEN(518, 518); got != standard.Rules(false).StartFEN {
		t.Errorf("start 518 is %s", got)
	}
}

func TestMatingMaterial(t *testing.T) {
	for pieces, want := range map[string]struct{ dead, whiteCanMate bool }{
		"8/8": {true, false}, "N7/8": {true, false}, "B7/8": {true, false}, "B1B5/1b6": {true, false},
		"B7/b7": {false, true}, "BB6/8": {false, true}, "NN6/8": {false, true}, "N7/n7": {false, true},
		"N7/q7": {false, false}, "B7/r7": {false, false}, "B7/p7": {false, true}, "8/p7": {false, false}, "P7/8": {false, true},
	} {
		p := setUp(t, "7k/8/8/"+pieces+"/8/7K/8 w")
		if p.State().Dead != want.dead || p.CanMate(position.White) != want.whiteCanMate {
			t.Errorf("%s: dead %v, White can mate %v", pieces, p.State().Dead, p.CanMate(position.White))
		}
	}
}

func TestSEEValues(t *testing.T) {
	for _, c := range []struct {
		fen, move string
		want      int
	}{
		{"4k3/8/3p4/4p3/8/8/4R3/4K3 w", "e2e5", 100 - 650},
		{"4k3/4r3/8/4p3/8/8/4R3/K3R3 w", "e2e5", 100},
		{"8/8/4k3/4p3/8/8/4R3/K7 w", "e2e5", 100 - 650},
		{"8/8/4k3/4p3/8/8/4R3/K3R3 w", "e2e5", 100},
		{"4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0},
		{"1r2k3/P7/8/8/8/8/8/4K3 w", "a7a8q", -100},
		{"4k3/8/3p4/8/8/5N2/8/4K3 w", "f3e5", -450},
	} {
		p := setUp(t, c.fen)
		if m := parseMove(t, p, c.move); !p.SEE(m, c.want) || p.SEE(m, c.want+1) {
			t.Errorf("%s in %s is not worth %d", c.move, c.fen, c.want)
		}
	}
}

func TestCanRepeat(t *testing.T) {
	start := standard.Rules(false).StartFEN
	if p := setUp(t, start, "g1f3", "g8f6", "f3g1"); !p.CanRepeat(4) || p.CanRepeat(3) {
		t.Error("Black can return to the start, three plies back")
	}
	if setUp(t, start, "g1f3", "g8f6", "b1c3").CanRepeat(9) {
		t.Error("no one move undoes two of White's")
	}
}
