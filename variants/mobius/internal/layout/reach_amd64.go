//go:build !purego

package layout

import (
	"golang.org/x/sys/cpu"

	"halftwist/internal/memory"
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

var (
	// With AVX-512 a Set is one vector, and with AVX2 two.
	hasAVX512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512VPOPCNTDQ && cpu.X86.HasBMI2
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
)

// FindReaches works out what each side attacks.
func (l *Layout) FindReaches(reaches *[2]Reach) {
	switch {
	case hasAVX512:
		findReachesAVX512(l, reaches, tables)
	case hasAVX2:
		l.findReachesAVX2(reaches)
	default:
		l.findReachesGo(reaches)
	}
}

//go:noescape
func findReachesAVX512(l *Layout, reaches *[2]Reach, t *kernelTables)

func (l *Layout) findReachesAVX2(reaches *[2]Reach) {
	l.PawnAttacks(position.White, &reaches[position.White].Pawns)
	l.PawnAttacks(position.Black, &reaches[position.Black].Pawns)
	findSetsAVX2(l, reaches, tables)
	l.tallyRings(reaches)
}

// findSetsAVX2 takes the pawns' attacks as given, and counts nothing round the kings.
//
//go:noescape
func findSetsAVX2(l *Layout, reaches *[2]Reach, t *kernelTables)

// kernelTables is the geometry of the strip, as the kernels want it.
type kernelTables struct {
	// below holds the squares of all lower ranks, and near those of a rank's Window.
	below [strip.Ranks + 1]strip.Set
	near  [strip.Ranks]strip.Set
	lanes [strip.Lanes]strip.Set
	// earlier and later number the word before and after each, round the ring.
	earlier, later strip.Set
	// starts holds where a rank's Window begins in a Set: the word, the next word and the bit.
	starts [strip.Ranks][4]uint8
	// rays holds a queen's ShortReach, by lane and by which of blockers are occupied.
	rays            [strip.Lanes][64]strip.Window
	blockers, steps [strip.Lanes]strip.Window
}

// centreRank is the part of a Window that a rook can reach.
const centreRank = (1<<strip.Lanes - 1) << (strip.Reach * strip.Lanes)

var tables = func() *kernelTables {
	t := &memory.Aligned[kernelTables](1)[0]
	t.earlier, t.later = strip.Set{4, 0, 1, 2, 3, 5, 5, 5}, strip.Set{1, 2, 3, 4, 0, 5, 5, 5}
	for rank := range strip.Ranks {
		t.below[rank+1] = t.below[rank]
		t.below[rank+1].AddAround(strip.At(0, rank), centreRank)
		t.near[rank].AddAround(strip.At(0, rank), 1<<((2*strip.Reach+1)*strip.Lanes)-1)
		start := strip.Wrap(rank-strip.Reach) * strip.Lanes
		t.starts[rank] = [4]uint8{uint8(start / 64), uint8((start/64 + 1) % strip.Words), uint8(start % 64)}
	}
	for lane := range strip.Lanes {
		const innerLanes = 0x666_6666
		sq := strip.At(lane, 0)
		t.lanes[lane].AddSpan(lane, 0, strip.Ranks-1)
		t.blockers[lane], t.steps[lane] = ShortReach(position.Queen, sq, 0)&innerLanes, strip.KingSteps(sq)
		// This counts through the subsets of blockers, in the order of their packed bits.
		var occupied strip.Window
		for i := range t.rays[lane] {
			t.rays[lane][i], occupied = ShortReach(position.Queen, sq, occupied), (occupied-t.blockers[lane])&t.blockers[lane]
		}
	}
	return t
}()
