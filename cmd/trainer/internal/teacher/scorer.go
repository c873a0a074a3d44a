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
	views [2 * 64]view
	// spare is the next list of relations.
	spare []uint16
	work  *scratch
}

// view is an accumulator, and the men and relations that it stands for.
type view struct {
	sum       *kernel.TeacherRow
	men       [position.PieceLimit]uint64
	relations []uint16
	direct    linear
}

type scratch struct {
	products       [kernel.TeacherWidth]uint8
	hidden         [128]uint8
	outputs        [32]int32
	added, removed [512]uint16
	// marks are false between uses.
	marks [1 << 16]bool
}

// NewScorer returns a Scorer that reads n.
func (n *Network) NewScorer() *Scorer {
	s := &Scorer{network: n, kernels: kernel.Fastest(), work: &hugepage.Make[scratch](1)[0]}
	sums := hugepage.Make[kernel.TeacherRow](len(s.views))
	for i := range s.views {
		sums[i], s.views[i].sum = n.bias, &sums[i]
	}
	return s
}

// Score returns the network's plain output for the side to move, in eval.Scale's unit.
func (s *Scorer) Score(board *standard.Board) int { return s.output(board) * s.network.percent / 100 }

// output is Score in the network's own unit.
func (s *Scorer) output(board *standard.Board) int {
	state, n := board.State(), s.network
	ours, theirs := s.look(board, state.Turn), s.look(board, state.Turn.Other())
	s.kernels.MultiplyPairs((*kernel.Products)(s.work.products[:]), ours.sum, n.activationBits)
	s.kernels.MultiplyPairs((*kernel.Products)(s.work.products[len(kernel.Products{}):]), theirs.sum, n.activationBits)
	chosen := (state.Men - 1) / 4
	return int((ours.direct[chosen]-theirs.direct[chosen])/2+n.stacks[chosen].propagate(&s.kernels, s.work)) / 16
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
			added, removed = appendMen(added, now&^before, plane, flip), appendMen(removed, before&^now, plane, flip)
		}
	}
	s.kernels.ApplyRows(v.sum, s.network.rows, added, removed)
	v.applyDirect(s.network.direct, added, removed)
	if s.network.relations != nil {
		s.relate(v, appendRelations(s.spare[:0], board, side, position.Square(flip^7)))
	}
	return v
}

func appendMen(rows []uint16, squares uint64, plane, flip int) []uint16 {
	for ; squares != 0; squares &= squares - 1 {
		rows = append(rows, uint16(plane+(bits.TrailingZeros64(squares)^flip)))
	}
	return rows
}

// relate gives a view other relations, by applying those that differ.
func (s *Scorer) relate(v *view, now []uint16) {
	added, removed := s.work.missing(s.work.added[:0], now, v.relations), s.work.missing(s.work.removed[:0], v.relations, now)
	s.kernels.ApplyBytes(v.sum, s.network.relations, added, removed)
	v.applyDirect(s.network.relationDirect, added, removed)
	s.spare, v.relations = v.relations, now
}

// missing appends the rows that are not among others.
func (w *scratch) missing(found, rows, others []uint16) []uint16 {
	for _, row := range others {
		w.marks[row] = true
	}
	for _, row := range rows {
		if !w.marks[row] {
			found = append(found, row)
		}
	}
	for _, row := range others {
		w.marks[row] = false
	}
	return found
}

func (v *view) applyDirect(terms []linear, added, removed []uint16) {
	for _, row := range added {
		for i, weight := range &terms[row] {
			v.direct[i] += weight
		}
	}
	for _, row := range removed {
		for i, weight := range &terms[row] {
			v.direct[i] -= weight
		}
	}
}
