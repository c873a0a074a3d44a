package mobius

import (
	"testing"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

func scoreOf(b *Board) int {
	e := NewEvaluator()
	e.Reset(b)
	return e.Evaluate(nil)
}

// image returns the position after one of the game's symmetries.
func image(t *testing.T, b *Board, mirrorLanes, mirrorRanks, swapSides bool) *Board {
	t.Helper()
	var pieces []position.Placed
	for sq := range square(strip.Squares) {
		p, lane, rank := b.pieces.At(sq), strip.Lane(sq), strip.Rank(sq)
		if p == position.NoPiece {
			continue
		}
		if mirrorLanes {
			lane = strip.Lanes - 1 - lane
		}
		if mirrorRanks {
			rank = strip.Wrap(-rank)
		}
		if swapSides {
			p, rank = position.NewPiece(p.Color().Other(), p.Kind()), strip.Wrap(rank+strip.Half)
		}
		pieces = append(pieces, position.Placed{Piece: p, Square: strip.At(lane, rank)})
	}
	turn := b.State().Turn
	if swapSides {
		turn ^= 1
	}
	other, err := Arrange(pieces, turn)
	if err != nil {
		t.Fatal(err)
	}
	return other
}

func TestEvaluationIsSymmetric(t *testing.T) {
	for _, c := range perftCases(t, 0) {
		b := mustParse(t, c.FEN)
		for s := 1; s < 8; s++ {
			if got, want := scoreOf(image(t, b, s&1 != 0, s&2 != 0, s&4 != 0)), scoreOf(b); got != want {
				t.Fatalf("%s scores %d, but its image %d scores %d", c.FEN, want, s, got)
			}
		}
	}
}

func TestEvaluationPrefers(t *testing.T) {
	for _, c := range []struct{ name, better, worse string }{
		{"a queen to a rook", "Ka10 Qb20 Pc5 kd50 pc30 w", "Ka10 Rb20 Pc5 kd50 pc30 w"},
		{"an advanced pawn", "Ka10 Pc30 kd70 w", "Ka10 Pc20 kd70 w"},
		{"the faster runner", "Ka60 Pc36 kd64 pb12 w", "Ka60 Pc30 kd64 pb8 w"},
		{"a free pawn to a lone rook", "Ka10 Pc30 kd75 w", "Ka10 Rc30 kd75 w"},
		{"a king that joins the hunt", "Ka45 Qb20 kd50 w", "Ka10 Qb20 kd50 w"},
	} {
		if better, worse := scoreOf(boardOf(t, c.better)), scoreOf(boardOf(t, c.worse)); better <= worse {
			t.Errorf("%s: %d is not above %d", c.name, better, worse)
		}
	}
}

func TestTheMateEvaluationSeesAHemmedInKing(t *testing.T) {
	const army = "Kb2 Pa3 Pb3 Pa1 Pb1 Qc20 Rc19 "
	safe, hunted := boardOf(t, army+"kd42 pd43 pc43 pd41 pc41 pb41 pb43 b"), boardOf(t, army+"ka45 pd60 pd61 pd62 pd63 pc62 pc63 b")
	e := NewMateEvaluator()
	if e.Promise(safe, white) > 0 || e.Promise(hunted, white) <= 0 || e.Promise(hunted, black) > 0 {
		t.Errorf("White's promise is %d against a safe king and %d against a hunted one", e.Promise(safe, white), e.Promise(hunted, white))
	}
	e.Attack(white)
	var scores []int
	for _, b := range []*Board{hunted, safe} {
		e.Reset(b)
		scores = append(scores, e.Evaluate(nil))
	}
	if scores[0] >= scores[1] || scores[1] > -1000 {
		t.Errorf("the defender scores %d when hunted and %d when safe", scores[0], scores[1])
	}
}
