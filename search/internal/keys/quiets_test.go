package keys

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/position"
)

func TestTheKernelScoresAsPlainGoDoes(t *testing.T) {
	random, memory := rand.New(rand.NewPCG(1, 2)), make([]int16, Butterflies+4*SlotLimit+1)
	for i := range memory {
		memory[i] = int16(random.IntN(1<<15) - 1<<14)
	}
	row := func(i int) *[SlotLimit]int16 { return (*[SlotLimit]int16)(memory[Butterflies+i*SlotLimit:]) }
	h := Histories{(*[Butterflies]int16)(memory), row(0), row(1), row(2), row(3), new([position.PieceLimit]uint16), new(position.SquareSet), 580}
	for count := range 200 {
		for i := range h.FirstSlot {
			h.FirstSlot[i], h.Threats[i%len(h.Threats)] = uint16(random.IntN(SlotLimit-Regions)), random.Uint64()
		}
		moves, ratings, got, want := make([]position.Move, count, count+Slack), make([]int32, count, count+Slack), make([]int32, count, count+Slack), make([]int32, count)
		for i := range moves {
			moves[i], ratings[i] = position.Move(random.Uint32()>>4), int32(random.IntN(201)-100)
		}
		h.scoreGo(moves, ratings, want)
		if h.Score(moves, ratings, got); !slices.Equal(got, want) {
			t.Fatalf("%v, not %v", got, want)
		}
	}
}
