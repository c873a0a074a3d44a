package bitboard

import (
	"math/rand/v2"
	"testing"

	"halftwist/position"
)

func TestAttackMapsMatchAPieceByPieceCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var p Placement
		for i, sq := range random.Perm(64)[:2+random.IntN(31)] {
			kind := position.Kind(1 + random.IntN(5))
			if i < 2 {
				kind = position.King
			}
			if kind != position.Pawn || Bit(square(sq))&LastRanks == 0 {
				p.Put(position.NewPiece(color(i%2), kind), square(sq))
			}
		}
		var want, plain, fastest AttackMap
		for set := p.Occupied(); set != 0; set &= set - 1 {
			piece := p.Mailbox[First(set)]
			reach, side := AttacksOf(piece, First(set), p.Occupied()), want.Side(piece.Color())
			side[Twice] |= want[piece] & reach
			side[position.NoKind] |= reach
			want[piece] |= reach
		}
		plain.findGo(&p)
		if fastest.Find(&p); plain != want || fastest != want {
			t.Fatalf("%x:\nplain   %x\nfastest %x\nwant    %x", p.Sets, plain, fastest, want)
		}
	}
}
