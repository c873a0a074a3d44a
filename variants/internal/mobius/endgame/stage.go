package endgame

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// stage is a run of frames that are solved together, because play can pass back
// and forth between them: all those of a pawnless ending, or one of a pawn's.
// Within it frames count from 0, and positions by frame, row and column.
type stage struct {
	ending             *ending
	firstFrame, frames int
	rows               int
	// steps lists, for each side and frame, where its anchored king can go.
	steps [2][][]kingStep

	// The following are indexed by the side to move.
	legal, inCheck, stuck [2]matrix
	exits                 [2]exits
	entries               [2][]entry

	turned, spreadTurned matrix
}

// kingStep is a move of an anchored king, which leads to another frame.
type kingStep struct {
	frame    int
	symmetry symmetry
}

func newStage(e *ending, firstFrame, frames int) *stage {
	s := &stage{ending: e, firstFrame: firstFrame, frames: frames, rows: e.rows()}
	s.turned, s.spreadTurned = make(matrix, s.rows), make(matrix, s.rows)
	for side := range color(2) {
		s.legal[side], s.inCheck[side], s.stuck[side] = s.newMatrix(), s.newMatrix(), s.newMatrix()
		for share := range s.exits[side].atLeast {
			s.exits[side].atLeast[share] = s.newMatrix()
		}
		s.entries[side] = make([]entry, frames*s.rows*strip.Squares)
		s.steps[side] = make([][]kingStep, frames)
		for frame := range frames {
			s.steps[side][frame] = e.kingSteps(side, firstFrame+frame)
		}
	}
	return s
}

func (e *ending) kingSteps(side color, frame int) (steps []kingStep) {
	pieces := e.place(frame, 0, 0)
	for i, anchor := range pieces[:e.anchors] {
		if anchor.Piece != position.NewPiece(side, position.King) {
			continue
		}
		for w := strip.KingSteps(anchor.Square); w != 0; w &= w - 1 {
			pieces[i].Square = w.First(anchor.Square)
			next, symmetry := e.frameOf(pieces[0].Square, pieces[1].Square)
			steps = append(steps, kingStep{next, symmetry})
		}
	}
	return steps
}

func (s *stage) newMatrix() matrix { return make(matrix, s.frames*s.rows) }

// part returns one frame's rows.
func (s *stage) part(m matrix, frame int) matrix { return m[frame*s.rows:][:s.rows] }

// canReach sets out to the positions of a frame where side has a move into
// targets, other than a capture or a pawn move. Only the positions in wanted are
// sure to be right.
func (s *stage) canReach(out matrix, side color, frame int, targets, wanted matrix) {
	clear(out)
	for _, step := range s.steps[side][frame] {
		s.addKingStep(out, s.part(targets, step.frame), step.symmetry, wanted)
	}
	e, pieces := s.ending, s.ending.place(s.firstFrame+frame, 0, 0)
	var others [maxPieces - 1]square
	for i, anchor := range pieces[:e.anchors] {
		others[i] = anchor.Square
	}
	blockers, rowPiece := others[:len(e.pieces)-1], &others[e.anchors]
	targets = s.part(targets, frame)

	if piece := e.pieces[len(e.pieces)-1]; piece.Color() == side {
		for r := range out {
			if *rowPiece = square(r); undecided(&out[r], &wanted[r]) {
				spread(&out[r], &targets[r], piece.Kind(), blockers)
			}
		}
	}
	if piece := e.pieces[e.anchors]; s.rows > 1 && piece.Color() == side {
		s.turned.transpose(targets)
		clear(s.spreadTurned)
		for r := range s.turned {
			*rowPiece = square(r)
			spread(&s.spreadTurned[r], &s.turned[r], piece.Kind(), blockers)
		}
		s.turned.transpose(s.spreadTurned)
		for r := range out {
			out[r].include(&s.turned[r])
		}
	}
}

func undecided(found, wanted *row) bool {
	return wanted[0]&^found[0]|wanted[1]&^found[1]|wanted[2]&^found[2]|wanted[3]&^found[3]|wanted[4]&^found[4] != 0
}

func (s *stage) addKingStep(out, targets matrix, by symmetry, wanted matrix) {
	for r := range out {
		if !undecided(&out[r], &wanted[r]) {
			continue
		}
		image := targets[0]
		if s.rows > 1 {
			image = targets[by.apply(square(r))]
		}
		if !image.empty() {
			image.undo(by)
			out[r].include(&image)
		}
	}
}

// findStuck finds the positions with no legal move, once all frames are surveyed.
func (s *stage) findStuck() {
	for side := range color(2) {
		for frame := range s.frames {
			stuck, legal := s.part(s.stuck[side], frame), s.part(s.legal[side], frame)
			anyExit := s.part(s.exits[side].atLeast[position.Loss], frame)
			s.canReach(stuck, side, frame, s.legal[side^1], legal)
			for r := range stuck {
				for w := range stuck[r] {
					stuck[r][w] = legal[r][w] &^ stuck[r][w] &^ anyExit[r][w]
				}
			}
		}
	}
}
