package inputs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
	"halftwist/variants/standard/internal/inputs"
)

// rowsByDefinition lists a side's rows square by square, as the comments define them.
func rowsByDefinition(b *standard.Board, side position.Color, kingBuckets [32]uint8) (bucketed, common []uint16) {
	flip := 56 * position.Square(side)
	if b.Placement().King(side)%8 >= 4 {
		flip ^= 7
	}
	king := b.Placement().King(side) ^ flip
	for sq := range position.Square(64) {
		piece := b.PieceAt(sq)
		if piece == position.NoPiece {
			continue
		}
		owner, seen := int(piece.Color()^side), int(sq^flip)
		bucketed = append(bucketed, uint16(int(kingBuckets[king/8*4+king%8])*768+(owner*6+int(piece.Kind())-1)*64+seen))
		for by := range position.Color(2) {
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
				common = append(common, inputs.PairRow[owner*64+seen][int(partner.Color()^side)*64+int(other^flip)])
			}
		}
	}
	return sorted(bucketed), sorted(common)
}

func sorted(rows []uint16) []uint16 { return slices.Sorted(slices.Values(rows)) }

func TestRowsMatchTheirDefinition(t *testing.T) {
	random, kingBuckets := rand.New(rand.NewPCG(1, 1)), [32]uint8{0, 1, 2, 3, 4, 4, 2, 2, 31: 1}
	var deltas [2]eval.Delta
	for range 10 {
		b, _, _ := standard.Parse(standard.Chess960FEN(random.IntN(960), random.IntN(960)), true)
		set, _ := b.FeatureSet("chess-threats", kingBuckets)
		for !position.Judge(b).Over() {
			if bucket, ok := set.Describe(b.AppendPacked(nil), &deltas); !ok || bucket != int(b.State().Pieces-1)/4 {
				t.Fatalf("%s: bucket %d, %v", b.FEN(), bucket, ok)
			}
			for i := range deltas {
				bucketed, common := rowsByDefinition(b, b.State().Turn^position.Color(i), kingBuckets)
				if !slices.Equal(sorted(deltas[i].Bucketed.Added.All()), bucketed) || !slices.Equal(sorted(deltas[i].Common.Added.All()), common) {
					t.Fatalf("%s: perspective %d has %v and %v, want %v and %v", b.FEN(), i, deltas[i].Bucketed.Added.All(), deltas[i].Common.Added.All(), bucketed, common)
				}
			}
			moves := position.LegalMoves(b)
			position.Play(b, moves[random.IntN(len(moves))])
		}
	}
}
