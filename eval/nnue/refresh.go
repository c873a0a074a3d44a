package nnue

import (
	"math/bits"

	"halftwist/position"
)

// cached is the last sum built from the board through one lens, and the men it
// stands for. The next one usually differs by only a few of them.
type cached struct {
	sum *int16
	men [position.PieceLimit]uint64
}

// refresh builds a frame's sum from the board as it stood before the later moves.
// Building it there serves every line that passes through the frame.
func (e *evaluator) refresh(side position.Color, f *frame, later []position.Change) {
	men := *e.men
	for i := range later {
		change := &later[i]
		for _, man := range [...]position.Placed{change.Added[0], change.Added[1], change.Removed[0], change.Removed[1]} {
			men[man.Piece%position.PieceLimit] ^= 1 << (man.Square & 63)
		}
	}
	zone, mirrored := int(f.lens/ZoneRows), int(f.lens&1)
	entry := &e.cache[(zone*2+mirrored)*2+int(side)]
	added, removed := e.added[:0], e.removed[:0]
	for c := range position.Color(2) {
		for kind := position.Pawn; kind <= position.King; kind++ {
			man := position.NewPiece(c, kind) % position.PieceLimit
			now, before := men[man], entry.men[man]
			entry.men[man] = now
			for set := now &^ before; set != 0; set &= set - 1 {
				added = append(added, e.row(side, f.lens, lowest(man, set)))
			}
			for set := before &^ now; set != 0; set &= set - 1 {
				removed = append(removed, e.row(side, f.lens, lowest(man, set)))
			}
		}
	}
	f.sum = f.own
	e.kernels.rebuild(f.sum, entry.sum, added, removed, e.width)
}

func lowest(man position.Piece, squares uint64) position.Placed {
	return position.Placed{Piece: man, Square: position.Square(bits.TrailingZeros64(squares))}
}
