package nnue

import (
	"math/bits"

	"halftwist/eval"
	"halftwist/eval/hugepage"
	"halftwist/position"
)

// board is what the network must know of a position: an 8x8 board whose squares
// run from a1 = 0 to h8 = 63.
type board interface {
	AllMen() *[position.PieceLimit]uint64
}

// lens turns a man on a square into a row, for one side and one king zone. It is
// the zone's first row, plus what to XOR the square with.
type lens uint32

// frame is one side's sum at one ply.
type frame struct {
	// sum is nil until it is known. It is own, or after a null move the parent's.
	sum, own *int16
	lens     lens
}

// evaluator brings its sums up to date only when a score is asked for.
type evaluator struct {
	network *Network
	kernels kernels
	width   int
	men     *[position.PieceLimit]uint64
	state   *position.State
	frames  [eval.MaxLine + 1][2]frame
	// lenses holds each side's lens for each square of its king.
	lenses [2][64]lens
	cache  []cached
	// added and removed are lists of rows, kept here so that they never escape.
	added, removed [64]*int16
}

// NewEvaluator returns an evaluator for one thread. It follows only chess boards.
func (n *Network) NewEvaluator() eval.Evaluator { return n.newEvaluator(fastestKernels()) }

func (n *Network) newEvaluator(k kernels) *evaluator {
	e := &evaluator{network: n, kernels: k, width: n.Width, cache: make([]cached, 2*2*n.ZoneCount())}
	memory := hugepage.Make[int16]((2*len(e.frames) + len(e.cache)) * n.Width)
	for i := range e.cache {
		e.cache[i].sum, memory = &memory[0], memory[n.Width:]
	}
	for i := range 2 * len(e.frames) {
		e.frames[i/2][i%2].own, memory = &memory[0], memory[n.Width:]
	}
	for side := range e.lenses {
		for king := range 64 {
			zone, mirror := n.View(king ^ 56*side)
			e.lenses[side][king] = lens(zone*ZoneRows + (mirror ^ 56*side))
		}
	}
	return e
}

// planes holds the first row of each man within a zone, for each side.
var planes = [2][position.PieceLimit]lens{
	{1: 0, 64, 128, 192, 256, 320, 9: 384, 448, 512, 576, 640, 704},
	{9: 0, 64, 128, 192, 256, 320, 1: 384, 448, 512, 576, 640, 704},
}

func (e *evaluator) row(side position.Color, l lens, man position.Placed) *int16 {
	return &e.network.Inputs[int(l^lens(man.Square)+planes[side&1][man.Piece%position.PieceLimit])*e.width]
}

// Knows implements eval.Specialist.
func (e *evaluator) Knows(pos position.Position) bool {
	_, ok := pos.(board)
	return ok
}

// Reset implements eval.Evaluator.
func (e *evaluator) Reset(root position.Position) {
	e.men, e.state = root.(board).AllMen(), root.State()
	for side := range position.Color(2) {
		f := &e.frames[0][side]
		f.lens = e.lenses[side][bits.TrailingZeros64(e.men[position.NewPiece(side, position.King)])]
		e.refresh(side, f, nil)
	}
}

// Evaluate implements eval.Evaluator.
func (e *evaluator) Evaluate(line []position.Change) int {
	e.follow(line)
	mover := e.state.Turn & 1
	ours, theirs := e.sum(mover, line), e.sum(mover^1, line)
	head := int(e.state.Men-1) / 4 % Heads
	total := e.kernels.output(ours, theirs, &e.network.Outputs[head*2*e.width], e.width)
	score := (int64(total) + int64(e.network.Biases[head])*InputUnit) * eval.Scale / (InputUnit * InputUnit * HeadUnit)
	return int(min(max(score, -eval.Limit), eval.Limit))
}

// follow forgets the sums of the plies that have been played anew.
func (e *evaluator) follow(line []position.Change) {
	ply := len(line)
	for ply > 0 && !line[ply-1].Seen {
		ply--
	}
	for ; ply < len(line); ply++ {
		change, parent, child := &line[ply], &e.frames[ply], &e.frames[ply+1]
		change.Seen = true
		child[0].sum, child[0].lens = nil, parent[0].lens
		child[1].sum, child[1].lens = nil, parent[1].lens
		if moved := change.Added[0]; moved.Piece.Kind() == position.King {
			side := moved.Piece.Color()
			child[side].lens = e.lenses[side][moved.Square&63]
		}
	}
}

// sum returns one side's sum at the end of the line. It replays the moves since
// the last one known, or since the king last changed its lens.
func (e *evaluator) sum(side position.Color, line []position.Change) *int16 {
	side &= 1
	ply := len(line)
	last := &e.frames[ply][side]
	for ; e.frames[ply][side].sum == nil; ply-- {
		if e.frames[ply-1][side].lens != last.lens {
			e.refresh(side, &e.frames[ply][side], line[ply:])
			break
		}
	}
	for ; ply < len(line); ply++ {
		e.replay(side, &e.frames[ply+1][side], e.frames[ply][side].sum, &line[ply])
	}
	return last.sum
}

func (e *evaluator) replay(side position.Color, f *frame, parent *int16, change *position.Change) {
	if change.Added[0].Piece == position.NoPiece {
		f.sum = parent
		return
	}
	f.sum = f.own
	added, removed := e.row(side, f.lens, change.Added[0]), e.row(side, f.lens, change.Removed[0])
	switch {
	case change.Removed[1].Piece == position.NoPiece:
		e.kernels.move(f.sum, parent, added, removed, e.width)
	case change.Added[1].Piece == position.NoPiece:
		e.kernels.capture(f.sum, parent, added, removed, e.row(side, f.lens, change.Removed[1]), e.width)
	default:
		e.kernels.move(f.sum, parent, added, removed, e.width)
		e.kernels.move(f.sum, f.sum, e.row(side, f.lens, change.Added[1]), e.row(side, f.lens, change.Removed[1]), e.width)
	}
}
