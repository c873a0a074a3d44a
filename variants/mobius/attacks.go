package mobius

import (
	"slices"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// Attackers implements position.Position. A slider that attacks from both
// directions is listed once.
func (b *Board) Attackers(sq position.Square, by position.Color) []position.Square {
	var found []square
	up, down := b.pieces.LaneEnds(sq)
	for _, end := range [...]square{up, down} {
		if end != sq && layout.Slides(b.pieces.At(end), by) {
			found = append(found, end)
		}
	}
	for w := b.pieces.NearAttackers(sq, by, b.pieces.Occupied.Around(sq)); w != 0; w &= w - 1 {
		found = append(found, w.First(sq))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Threats implements position.Position.
func (b *Board) Threats() *position.SquareSet { return (*position.SquareSet)(b.threatened()) }

func (b *Board) threatened() *strip.Set { return b.pieces.Threats(b.State()) }
