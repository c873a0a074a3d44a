package endgame

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
)

// table is a solved ending. A piece's neighbouring stops along a lane mostly have
// the same entry, so each matrix row is kept as runs, lane after lane.
type table struct {
	ending *ending
	// starts marks where the runs begin, for each frame, turn and row.
	starts []row
	// first is the place in runs of each row's first run.
	first []uint32
	runs  []entry
}

// alongLanes numbers the squares lane after lane.
func alongLanes(sq square) int { return strip.Lane(sq)*strip.Ranks + strip.Rank(sq) }

// at returns the entry of a legal position.
func (t *table) at(frame int, turn color, r, column int) entry {
	index, place := (frame*2+int(turn))*t.ending.rows()+r, alongLanes(square(column))
	starts := &t.starts[index]
	run := bits.OnesCount64(starts[place/64] << (63 - place%64))
	for _, word := range starts[:place/64] {
		run += bits.OnesCount64(word)
	}
	return t.runs[int(t.first[index])+run-1]
}

// appendRow adds the next row. An illegal position joins any run.
func (t *table) appendRow(entries []entry, legal *row) {
	var starts row
	first := len(t.runs)
	starts.add(0)
	for lane := range strip.Lanes {
		for rank := range strip.Ranks {
			sq := strip.At(lane, rank)
			if !legal.has(int(sq)) {
				continue
			}
			if len(t.runs) == first {
				t.runs = append(t.runs, entries[sq])
			} else if entries[sq] != t.runs[len(t.runs)-1] {
				t.runs = append(t.runs, entries[sq])
				starts.add(alongLanes(sq))
			}
		}
	}
	if len(t.runs) == first {
		t.runs = append(t.runs, 0)
	}
	t.starts, t.first = append(t.starts, starts), append(t.first, uint32(first))
}
