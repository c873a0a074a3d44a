package position_test

import (
	"strings"
	"testing"

	"halftwist/position"
)

const (
	castlingFEN  = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
	promotionFEN = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
	// The pawn on b3 and the bishop on e2 can both take on c4.
	twoTakersFEN = "4k3/8/8/8/2p5/1P6/4B3/4K3 w - - 0 1"
)

func TestWritesAndReadsSAN(t *testing.T) {
	for _, c := range []struct{ board, move, san, otherSpellings string }{
		{startFEN, "e2e4", "e4", "E4|e2-e4|E2E4|Pe4|e4!?|e4+| e4 |e2 e4"},
		{startFEN, "b2b4", "b4", "B4|B2B4|B2-B4"},
		{startFEN, "g1f3", "Nf3", "nf3|NF3|Ng1f3|Ng1-f3|Ngf3|N1f3|♘f3|Nxf3|g1-f3|Nf3#"},
		{castlingFEN, "e1g1", "O-O", "0-0|o-o|OO|O–O|0-0+|e1h1|e1-g1"},
		{castlingFEN, "e1c1", "O-O-O", "0-0-0|ooo"},
		{castlingFEN, "a1a8", "Rxa8+", "Ra8|R:a8|R×a8++"},
		{"4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1", "g1h1", "O-O#", "O-O"},
		{"4k3/8/8/8/8/8/8/5K1R w H - 0 1", "f1g1", "Kg1", "f1g1"},
		{promotionFEN, "e7e8q", "e8=Q+", "e8Q|e8=q|e8(Q)|e8/Q|E7E8Q|e7-e8=Q"},
		{promotionFEN, "e7d8b", "exd8=B", "ed8b|exd8B"},
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5d6", "exd6", "ed6|exd6e.p.|exd6 e.p.|exd6ep+|e5xd6"},
		{twoTakersFEN, "b3c4", "bxc4", "bc4|B3C4"},
		{twoTakersFEN, "e2c4", "Bxc4", "Bc4|BXC4|be2c4"},
		{twoTakersFEN, "e2f3", "Bf3", "bf3"},
		{"4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "a1d1", "Rad1", "Ra1d1"},
		{"4k3/8/8/R7/8/8/8/R3K3 w - - 0 1", "a1a3", "R1a3", "Ra1-a3"},
		{"7k/8/8/8/Q7/8/8/Q2Q2K1 b - - 0 1", "h8h7", "Kh7", "kh7"},
		{"8/7k/8/8/Q7/8/8/Q2Q2K1 w - - 0 1", "a1d4", "Qa1d4", "qa1d4"},
		{"4k3/4r3/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3", "Nbc3"}, // the other knight is pinned

		{"Ka10 Pa40 kd60", "a40d41", "d41", "d′41|d'41|d41'|D41|a40-d′41"},
		{"Ka10 Pb40 rb41 kd60", "b40b41", "bxb41", "bb41|BXB41|b40xb′41"},
		{"Ka10 Pa1 kd60", "a1d79", "d79", "A1D79"},
		{"Ka10 Pb41 kd60", "b41b42q", "b42=Q", "b42|b41b42|b42Q"},
		{"Ka10 Pb41 Pb43 kd60", "b41b42q", "b41b42=Q", "b41b42"},
		{"Ka10 Pb41 Pb43 rc42 kd60", "b43c42q", "b43xc42=Q", "b43xc42"},
		{"Ka10 Pb41 Pd41 rc42 kd60", "b41c42q", "bxc42=Q", "bxc42"},
		{"Kb10 Ra30 Rc35 kc60", "a30a35", "Raa35", "R30a35"},
		{"Kb10 Rd20 Rd35 kc60", "d20d30", "R20d30", "Rd20d30"},
		{"Kb10 Rb30 rc41 kc60", "b30c41", "Rxc41+", "Rc′41"},
	} {
		pos := board(t, c.board)
		m, err := pos.ParseMove(c.move)
		if err != nil {
			t.Fatalf("%s: %s: %v", c.board, c.move, err)
		}
		if got := position.FormatSAN(pos, m); got != c.san {
			t.Errorf("%s: %s is written %s, want %s", c.board, c.move, got, c.san)
		}
		for text := range strings.SplitSeq(c.san+"|"+c.move+"|"+c.otherSpellings, "|") {
			if got, err := position.ParseSAN(pos, text); got != m {
				t.Errorf("%s: %q is read as %#x, %v; want %s", c.board, text, got, err, c.move)
			}
		}
	}
}

func TestRefusesSANWithTheReason(t *testing.T) {
	for _, c := range []struct{ board, text, reason string }{
		{startFEN, "", "not a move"},
		{startFEN, "hello", "not a move"},
		{startFEN, strings.Repeat("e4", 100), "not a move"},
		{startFEN, "e9", "no square e9"},
		{startFEN, "e5", "cannot move from e2 to e5"},
		{startFEN, "exe4", "no pawn"},
		{startFEN, "e4=Q", "promotes"},
		{startFEN, "Nf6", "no knight"},
		{startFEN, "Nd2", "your own pawn"},
		{startFEN, "Bg1f3", "is a knight, not a bishop"},
		{startFEN, "O-O", "in the way"},
		{castlingFEN, "Kg1", "no king"},
		{promotionFEN, "e8", "e8=B or e8=N or e8=Q or e8=R"},
		{promotionFEN, "e8=K", "promotes to"},
		{promotionFEN, "d8=Q", "no pawn"},
		{"4k3/8/8/8/2p5/1P6/8/4K3 w - - 0 1", "Bxc4", "no bishop"},
		{"4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", "Rad1 or Rhd1"},
		{"4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "leaves your king in check"},
		{"Ka10 Pa20 kd60", "a′21", "row 21 takes no prime"},
		{"Ka10 Pb41 kd60", "b42=R", "only to a queen"},
		{"Ka10 Pb41 Pb43 kd60", "b42=Q", "b41b42=Q or b43b42=Q"},
		{"Ka10 Pb40 rb41 kd60", "b41", "no pawn"},
		{"Ka10 Ra20 kc60", "0-0", "no castling"},
	} {
		m, err := position.ParseSAN(board(t, c.board), c.text)
		if m != position.NoMove || err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s: %q gives %#x, %v; want an error with %q", c.board, c.text, m, err, c.reason)
		}
	}
}

func FuzzParseSAN(f *testing.F) {
	for _, seed := range []string{"e4", "Nbxd2+", "0-0-0", "bxa8=Q#", "exd6 e.p.", "♘f3", "b43xc′42=Q", "R30d30", "a1d79", "'"} {
		f.Add(seed)
	}
	boards := []position.Position{
		board(f, "r3k2r/1P6/8/3pP3/8/5N2/3p4/RN1K3R w kq d6 0 2"),
		board(f, castlingFEN),
		board(f, "Ka10 Pa1 Pb41 Pb43 Rd20 Rd35 rc42 kc60"),
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, pos := range boards {
			m, err := position.ParseSAN(pos, text)
			if (err == nil) != (m != position.NoMove) || pos.Resolve(m) != m {
				t.Fatalf("%q gives %#x, %v", text, m, err)
			}
		}
	})
}
