package endgame

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// spread adds to out the squares one move from those in from, for a king, rook or
// queen that the blockers stop. Such moves can be retraced, so these are also the
// squares from which the piece can reach from.
func spread(out, from *row, kind position.Kind, blockers []square) {
	if from.empty() {
		return
	}
	if kind == position.King {
		spreadSteps(out, from)
		return
	}
	open := row{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	for _, sq := range blockers {
		open.remove(int(sq))
	}
	spreadAcross(out, from, &open, 0)
	if kind == position.Queen {
		spreadAcross(out, from, &open, 1)
		spreadAcross(out, from, &open, -1)
	}
	spreadAlong(out, from, blockers)
}

func spreadSteps(out, from *row) {
	var up row
	for w, word := range from {
		beside := word<<1&^strip.FirstLane | word>>1&^lastLane
		out[w] |= beside
		up[w] = word | beside
	}
	down := up
	up.rotate(1)
	down.rotate(-1)
	out.include(&up)
	out.include(&down)
}

// spreadAcross slides to the left and right, climbing at a slope.
func spreadAcross(out, from, open *row, slope int) {
	left, right := *from, *from
	for range strip.Reach {
		if slope != 0 {
			left.rotate(slope)
			right.rotate(slope)
		}
		for w := range out {
			left[w] = left[w] >> 1 &^ lastLane & open[w]
			right[w] = right[w] << 1 &^ strip.FirstLane & open[w]
			out[w] |= left[w] | right[w]
		}
	}
}

// spreadAlong slides within each stretch of lane that lies between two blockers.
func spreadAlong(out, from *row, blockers []square) {
	for lane := range strip.Lanes {
		var ring strip.Ring
		for _, sq := range blockers {
			if strip.Lane(sq) == lane {
				ring = ring.Or(strip.RingOf(strip.Rank(sq)))
			}
		}
		if ring == (strip.Ring{}) {
			spreadWithin(out, from, lane, 0, strip.Ranks-1)
		}
		for _, sq := range blockers {
			if strip.Lane(sq) != lane {
				continue
			}
			first := strip.Wrap(strip.Rank(sq) + 1)
			if end, _ := ring.Neighbours(strip.Rank(sq)); end != first {
				spreadWithin(out, from, lane, first, strip.Wrap(end-1))
			}
		}
	}
}

func spreadWithin(out, from *row, lane, first, last int) {
	var stretch strip.Set
	stretch.AddSpan(lane, first, last)
	var inside row
	for w := range inside {
		inside[w] = from[w] & stretch[w]
	}
	if inside.empty() {
		return
	}
	// A piece cannot move to the square that he is on.
	if inside.count() > 1 {
		inside = row{}
	}
	for w := range out {
		out[w] |= stretch[w] &^ inside[w]
	}
}
