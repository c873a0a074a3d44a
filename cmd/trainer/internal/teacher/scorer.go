package teacher

import (
	"math/bits"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/hugepage"
	"halftwist/position"
	"halftwist/variants/standard"
)

// Scorer evaluates positions for one goroutine. It is fastest when each
// position resembles the last.
type Scorer struct {
	network *Network
	kernels kernel.Set
	// views holds each side's last view from each king square.
	views []view
	work  *scratch
}

// view is an accumulator and the men it stands for.
type view struct {
	sum    kernel.TeacherRow
	men    [position.PieceLimit]uint64
	direct [stackCount]int32
	_      [32]byte // keeps the next sum on a cache line
}

type scratch struct {
	products       [kernel.TeacherWidth]uint8
	added, removed [32]uint16
	outputs        [16]int32
	hidden         [32]uint8
}

// NewScorer returns a Scorer that reads n.
func (n *Network) NewScorer() *Scorer {
	s := &Scorer{n, kernel.Fastest(), hugepage.Make[view](2 * 64), &hugepage.Make[scratch](1)[0]}
	for i := range s.views {
		s.views[i].sum = n.bias
	}
	return s
}

// Score returns the network's plain output for the side to move. Stockfish
// shows 361 of these units as one pawn, and they serve as eval.Scale's.
func (s *Scorer) Score(board *standard.Board) int {
	state := board.State()
	ours, theirs := s.look(board, state.Turn), s.look(board, state.Turn.Other())
	s.kernels.MultiplyPairs((*kernel.Products)(s.work.products[:]), &ours.sum)
	s.kernels.MultiplyPairs((*kernel.Products)(s.work.products[len(kernel.Products{}):]), &theirs.sum)
	chosen := (state.Men - 1) / 4
	return int((ours.direct[chosen]-theirs.direct[chosen])/2+s.propagate(&s.network.stacks[chosen])) / 16
}

// look brings one side's view up to date with the board.
func (s *Scorer) look(board *standard.Board, side position.Color) *view {
	king := bits.TrailingZeros64(board.Men(position.NewPiece(side, position.King)))
	v := &s.views[int(side)*64+king]
	// The side sees itself at the bottom, with its king on the e to h files.
	flip := 56 * int(side)
	if king%8 < 4 {
		flip |= 7
	}
	firstRow := (7-(king^flip)/8)*4*rowsPerKing + (7-(king^flip)%8)*rowsPerKing

	added, removed := s.work.added[:0], s.work.removed[:0]
	for kind := position.Pawn; kind <= position.King; kind++ {
		for c := range position.Color(2) {
			man := position.NewPiece(c, kind) % position.PieceLimit
			now, before := board.Men(man), v.men[man]
			if now == before {
				continue
			}
			v.men[man] = now
			plane := firstRow + 64*min(2*int(kind-position.Pawn)+int(c^side), 10)
			added = s.list(added, v, now&^before, plane, flip, 1)
			removed = s.list(removed, v, before&^now, plane, flip, -1)
		}
	}
	s.kernels.ApplyRows(&v.sum, s.network.rows, added, removed)
	return v
}

// list appends the rows of some men, and applies their linear terms to v.
func (s *Scorer) list(rows []uint16, v *view, squares uint64, plane, flip int, sign int32) []uint16 {
	for ; squares != 0; squares &= squares - 1 {
		row := plane + (bits.TrailingZeros64(squares) ^ flip)
		rows = append(rows, uint16(row))
		for i, weight := range &s.network.direct[row] {
			v.direct[i] += sign * weight
		}
	}
	return rows
}

func (s *Scorer) propagate(layers *stack) int32 {
	const bypass = 15 // this output of the first layer skips the others
	work := s.work
	work.outputs = layers.firstBias
	s.kernels.Affine(&work.outputs, work.products[:], layers.first[:])
	total := layers.lastBias + int32(int64(work.outputs[bypass])*600*16/(127*64))
	for i, x := range work.outputs[:bypass] {
		work.hidden[i] = uint8(min(int64(x)*int64(x)>>19, 127))
		work.hidden[bypass+i] = uint8(min(max(x>>6, 0), 127))
	}
	for half := range layers.second {
		work.outputs = layers.secondBias[half]
		s.kernels.Affine(&work.outputs, work.hidden[:], layers.second[half][:])
		for i, x := range &work.outputs {
			total += min(max(x>>6, 0), 127) * int32(layers.last[half][i])
		}
	}
	return total
}
