package mobius

import (
	"math"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/positiontest"
)

func TestConformance(t *testing.T) {
	positiontest.Run(t, positiontest.Suite{
		Parse: func(fen string) (position.Position, error) {
			b, _, err := Parse(fen)
			return b, err
		},
		Cases: perftCases(t, 0), Games: 1, Plies: 24,
	})
}

func leaves(b *Board, depth int, buf []move) (count uint64) {
	n := b.Generate(position.AllMoves, buf)
	if depth == 1 {
		return uint64(n)
	}
	for _, m := range buf[:n] {
		position.Play(b, m)
		count += leaves(b, depth-1, buf[n:])
		b.Unmake(m)
	}
	return count
}

func TestPerft(t *testing.T) {
	buf := make([]move, 8*maxMoves)
	for _, c := range perftCases(t, math.MaxUint64) {
		for depth, want := range c.Perft {
			if got := leaves(mustParse(t, c.FEN), depth+1, buf); got != want {
				t.Errorf("%s: perft %d = %d, want %d", c.FEN, depth+1, got, want)
			}
		}
	}
}

func TestRulings(t *testing.T) {
	for _, c := range []struct{ name, pieces, from, want string }{
		{"king at a seam", "Ka40 kd70 w", "a40", "a39 b39 b40 c41 d41"},
		{"pawn at a seam", "Ka10 Pa40 kd70 rc41 w", "a40", "c41 d41"},
		{"double step over a seam", "Ka10 Pa1 kd50 w", "a1", "d79 d80"},
		{"Black's double step", "Ka10 pa41 kd70 b", "a41", "d39 d40"},
		{"blocked double step", "Ka10 Pa3 ra4 kd70 pa9 w", "a3", ""},
		{"promotion from below", "Ka10 Pb41 kd70 w", "b41", "b42q"},
		{"promotion from above", "Ka10 Pb43 rc42 kd70 w", "b43", "b42q c42q"},
		{"straight diagonal", "Ka38 Qa39 Pa40 Pb39 Pb38 kd70 w", "a39", "a42 b40 b41"},
		{"check both ways, taken", "Ka10 Rc30 ra30 kc60 w", "c30", "a30"},
		{"check both ways, not blocked", "Ka10 Rc20 ra30 kc60 w", "c20", ""},
		{"check and pin by one rook", "Ka10 Ra20 ra30 kc60 w", "a20", "a30"},
		{"two pieces pinned by one rook", "Ka10 Ra11 Ra9 ra13 kc60 w", "a11", "a12 a13"},
		{"the faces are apart", "Ka10 Pa4 pa45 pd45 kc60 w", "a4", "a5"},
	} {
		b := boardOf(t, c.pieces)
		var got []string
		for _, m := range position.LegalMoves(b) {
			if rules.SquareName(m.From()) == c.from {
				got = append(got, strings.TrimPrefix(b.FormatMove(m), c.from))
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s: %s goes to %v, want %s", c.name, c.from, got, c.want)
		}
	}
}

func TestLoneRookHas82Moves(t *testing.T) {
	if got := len(position.LegalMoves(boardOf(t, "Ka10 Rc30 ka60 w"))); got != 82+5 {
		t.Errorf("rook and king have %d moves", got)
	}
}

func TestOutcomes(t *testing.T) {
	const mate = "Ka10 kc10 rd50 w"
	for _, c := range []struct {
		pieces, clock string
		want          position.Outcome
	}{
		{mate, "200", position.Outcome{Reason: position.Checkmate, White: position.Loss}},
		{"Ka10 kc10 rd11 rd9 w", "200", position.Outcome{Reason: position.Stalemate, White: position.Quarter}},
		{"Ka10 kc10 w", "0", position.Outcome{Reason: position.DeadPosition, White: position.Draw}},
		{"Ka10 kc10 rb50 w", "199", position.Outcome{}},
		{"Ka10 kc10 rb50 w", "200", position.Outcome{Reason: position.NoProgress, White: position.Draw}},
	} {
		b := mustParse(t, strings.Replace(fenOf(t, c.pieces), " 0 1", " "+c.clock+" 1", 1))
		if got := position.Judge(b); got != c.want {
			t.Errorf("%s at clock %s: %+v, want %+v", c.pieces, c.clock, got, c.want)
		}
	}
}

func TestSEE(t *testing.T) {
	p, r, q := rules.Values[pawn], rules.Values[rook], rules.Values[queen]
	for _, c := range []struct {
		name, pieces, move string
		want               int
	}{
		{"defended round the ring", "Kd10 kc60 Ra20 pa30 ra15 w", "a20a30", p - r},
		{"one defender counts once", "Kd10 kc60 Rc30 Rd30 pa30 rd50 w", "c30a30", p},
		{"battery in a lane", "Kd10 kc60 Ra20 Ra19 ra30 ra35 w", "a20a30", r},
		{"queen behind a pawn", "Ka10 kc60 Pb29 Qc28 pa30 rd30 w", "b29a30", p},
		{"king cannot retake", "Kd10 kb31 Qa20 Ra19 pa30 w", "a20a30", p},
		{"king retakes", "Kd10 kb31 Qa20 pa30 w", "a20a30", p - q},
		{"promotion", "Kd10 kc60 Pb41 w", "b41b42", q - p},
	} {
		b := boardOf(t, c.pieces)
		m, err := b.ParseMove(c.move)
		if err != nil || !b.SEE(m, c.want) || b.SEE(m, c.want+1) {
			t.Errorf("%s: %s is not worth %d (%v)", c.name, c.move, c.want, err)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	board, buf := mustParse(b, rules.StartFEN), make([]move, 8*maxMoves)
	for b.Loop() {
		leaves(board, 5, buf)
	}
}
