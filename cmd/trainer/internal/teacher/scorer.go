package teacher

import (
	"math/bits"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/internal/memory"
	"halftwist/position"
	"halftwist/variants/standard"
)

// Scorer evaluates positions for one goroutine. It is fastest when each
// position resembles the last.
type Scorer struct {
	network *Network
	kernels kernel.Set
	// cache is the refresh cache for the pieces, by side and king square, and webs that
	// for the relations, by side and wing.
	cache [2 * 64]cacheEntry
	webs  [2 * 2]web
	now   scene
	work  *scratch
}

// accumulator is a sum of rows, and of their direct terms.
type accumulator struct {
	sum    *kernel.TeacherRow
	direct linear
}

type cacheEntry struct {
	accumulator
	pieces [position.PieceLimit]uint64
}

type web struct {
	accumulator
	scene scene
}

type scratch struct {
	total           kernel.TeacherRow
	webAccumulators [2 * 2]kernel.TeacherRow
	products        [kernel.TeacherWidth]uint8
	hidden          [128]uint8
	outputs         [32]int32
	added, removed  [512]uint16
}

// NewScorer returns a Scorer that reads n.
func (n *Network) NewScorer() *Scorer {
	s := &Scorer{network: n, kernels: kernel.Fastest(), work: &memory.Aligned[scratch](1)[0]}
	accumulators := memory.Aligned[kernel.TeacherRow](len(s.cache))
	for i := range s.cache {
		accumulators[i], s.cache[i].sum = n.bias, &accumulators[i]
	}
	for i := range s.webs {
		s.webs[i].sum = &s.work.webAccumulators[i]
	}
	return s
}

// Score returns the network's plain output for the side to move, in eval.Scale's unit.
func (s *Scorer) Score(board *standard.Board) int { return s.output(board) * s.network.percent / 100 }

// output is Score in the network's own unit.
func (s *Scorer) output(board *standard.Board) int {
	state, n := board.State(), s.network
	if s.now.copyPieces(board); n.relations != nil {
		s.now.findHits(board)
	}
	chosen := int(state.Pieces-1) / 4
	ours := s.look((*kernel.Products)(s.work.products[:]), state.Turn, chosen)
	theirs := s.look((*kernel.Products)(s.work.products[len(kernel.Products{}):]), state.Turn.Other(), chosen)
	return int((ours-theirs)/2+n.stacks[chosen].propagate(&s.kernels, s.work)) / 16
}

// look finds one side's products, and returns its direct term for a stack.
func (s *Scorer) look(products *kernel.Products, side position.Color, stack int) int32 {
	king := bits.TrailingZeros64(s.now.pieces[position.NewPiece(side, position.King)])
	// The side sees itself at the bottom, with its king on the e to h files.
	flip := 56 * int(side)
	if king%8 < 4 {
		flip |= 7
	}
	v := s.updateEntry(side, king, flip)
	sum, direct := v.sum, v.direct[stack]
	if s.network.relations != nil {
		place := 2*int(side) + flip&1
		s.updateWeb(&s.webs[place], perspective{side, position.Square(flip ^ 7)})
		s.work.total, s.work.added[0] = *sum, uint16(place)
		sum, direct = &s.work.total, direct+s.webs[place].direct[stack]
		s.kernels.ApplyRows(sum, s.work.webAccumulators[:], s.work.added[:1], nil)
	}
	s.kernels.MultiplyPairs(products, sum, s.network.activationBits)
	return direct
}

func (s *Scorer) updateEntry(side position.Color, king, flip int) *cacheEntry {
	v := &s.cache[int(side)*64+king]
	firstRow := (7-(king^flip)/8)*4*rowsPerKing + (7-(king^flip)%8)*rowsPerKing

	added, removed := s.work.added[:0], s.work.removed[:0]
	for kind := position.Pawn; kind <= position.King; kind++ {
		for c := range position.Color(2) {
			piece := position.NewPiece(c, kind) % position.PieceLimit
			now, before := s.now.pieces[piece], v.pieces[piece]
			if now == before {
				continue
			}
			v.pieces[piece] = now
			plane := firstRow + 64*min(2*int(kind-position.Pawn)+int(c^side), 10)
			added, removed = appendPieces(added, now&^before, plane, flip), appendPieces(removed, before&^now, plane, flip)
		}
	}
	s.kernels.ApplyRows(v.sum, s.network.rows, added, removed)
	v.applyDirect(s.network.direct, added, removed)
	return v
}

func appendPieces(rows []uint16, squares uint64, plane, flip int) []uint16 {
	for ; squares != 0; squares &= squares - 1 {
		rows = append(rows, uint16(plane+(bits.TrailingZeros64(squares)^flip)))
	}
	return rows
}

func (s *Scorer) updateWeb(w *web, l perspective) {
	now, before := &s.now, &w.scene
	changed := now.changedSquares(before)
	added := l.appendPairs(l.appendThreats(s.work.added[:0], now, before, changed), now, changed)
	removed := l.appendPairs(l.appendThreats(s.work.removed[:0], before, now, changed), before, changed)
	s.kernels.ApplyBytes(w.sum, s.network.relations, added, removed)
	w.applyDirect(s.network.relationDirect, added, removed)
	*before = *now
}

func (a *accumulator) applyDirect(terms []linear, added, removed []uint16) {
	a.addDirect(terms, added, 1)
	a.addDirect(terms, removed, -1)
}

// addDirect is unrolled so that the processor can wait for many rows at once.
func (a *accumulator) addDirect(terms []linear, rows []uint16, sign int32) {
	var d0, d1, d2, d3, d4, d5, d6, d7 int32
	for _, row := range rows {
		t := &terms[row]
		d0, d1, d2, d3, d4, d5, d6, d7 = d0+t[0], d1+t[1], d2+t[2], d3+t[3], d4+t[4], d5+t[5], d6+t[6], d7+t[7]
	}
	for i, sum := range [...]int32{d0, d1, d2, d3, d4, d5, d6, d7} {
		a.direct[i] += sign * sum
	}
}
