package standard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/eval"
	"halftwist/position"
)

// viewByDefinition lists a side's rows square by square, as the comments define them.
func viewByDefinition(b *Board, side color, zones [32]uint8) (zoned, common []uint16) {
	flip := 56 * square(side)
	if b.king(side)%8 >= 4 {
		flip ^= 7
	}
	king := b.king(side) ^ flip
	for sq := range square(64) {
		piece := b.PieceAt(sq)
		if piece == position.NoPiece {
			continue
		}
		owner, seen := int(piece.Color()^side), int(sq^flip)
		zoned = append(zoned, uint16(int(zones[king/8*4+king%8])*768+(owner*6+int(piece.Kind())-1)*64+seen))
		for by := range color(2) {
			var counts [position.KindLimit]int
			for _, from := range b.Attackers(sq, by) {
				counts[b.PieceAt(from).Kind()]++
			}
			counts[position.King+1] = slices.Max(counts[:]) - 1
			for kind, count := range counts {
				if pair := position.Kind(kind) == position.Pawn && piece.Kind() == position.Pawn; count > 0 && piece.Kind() != position.King && !pair {
					common = append(common, uint16(((kind-1)*5+int(piece.Kind())-1)*256+int(by^side)*128+owner*64+seen))
				}
			}
		}
		for other := range sq {
			if partner := b.PieceAt(other); piece.Kind() == position.Pawn && partner.Kind() == position.Pawn && other%8+1 >= sq%8 && sq%8+1 >= other%8 {
				common = append(common, pairRow[owner*64+seen][int(partner.Color()^side)*64+int(other^flip)])
			}
		}
	}
	return sorted(zoned), sorted(common)
}

func sorted(rows []uint16) []uint16 { return slices.Sorted(slices.Values(rows)) }

func TestRowsMatchTheirDefinition(t *testing.T) {
	random, zones := rand.New(rand.NewPCG(1, 1)), [32]uint8{0, 1, 2, 3, 4, 4, 2, 2, 31: 1}
	var views [2]eval.Delta
	for range 10 {
		b, _, _ := Parse(Chess960FEN(random.IntN(960), random.IntN(960)), true)
		set, _ := b.FeatureSet("chess-threats", zones)
		for !position.Judge(b).Over() {
			if head, ok := set.Describe(b.AppendPacked(nil), &views); !ok || head != int(b.State().Pieces-1)/4 {
				t.Fatalf("%s: head %d, %v", b.FEN(), head, ok)
			}
			for i := range views {
				zoned, common := viewByDefinition(b, b.State().Turn^color(i), zones)
				if !slices.Equal(sorted(views[i].Bucketed.Added.All()), zoned) || !slices.Equal(sorted(views[i].Common.Added.All()), common) {
					t.Fatalf("%s: view %d has %v and %v, want %v and %v", b.FEN(), i, views[i].Bucketed.Added.All(), views[i].Common.Added.All(), zoned, common)
				}
			}
			moves := position.LegalMoves(b)
			position.Play(b, moves[random.IntN(len(moves))])
		}
	}
}

func TestEveryPawnPairHasARowOfItsOwn(t *testing.T) {
	var rows []uint16
	for a := range pairRow {
		rows = append(rows, pairRow[a][:a]...)
	}
	rows = sorted(slices.DeleteFunc(rows, func(row uint16) bool { return row == 0 }))
	if len(rows) != pairRows || len(slices.Compact(rows)) != pairRows || rows[0] != threatRows || rows[pairRows-1] != threatRows+pairRows-1 {
		t.Errorf("%d pairs, from row %d", len(rows), rows[0])
	}
}
