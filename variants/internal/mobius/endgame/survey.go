package endgame

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// exits sums up one side's captures and pawn moves. They leave the stage, for
// positions that are solved already.
type exits struct {
	// atLeast holds, for each share, the positions with an exit that scores it.
	atLeast [position.Win + 1]matrix
	// mates lists, by plies, the positions whose best exit mates; mated those
	// whose best exit is mated.
	mates, mated [never][]uint32
}

// bestExit is the best that a position's exits achieve.
type bestExit struct {
	exists bool
	share  position.Share
	// score is never-plies for giving mate, its negative for being mated, or 0.
	score int
}

func (b *bestExit) consider(after entry) {
	share, score := after.share(roomAt(0)).Other(), 0
	if plies := after.plies(mate); plies != never {
		if score = never - (plies + 1); after&behind == 0 {
			score = -score
		}
	}
	if b.exists {
		share, score = max(share, b.share), max(score, b.score)
	}
	*b = bestExit{true, share, score}
}

func (x *exits) record(index, column int, best bestExit) {
	for share := range best.share + 1 {
		x.atLeast[share][index].add(column)
	}
	if at := uint32(index*strip.Squares + column); best.score > 0 {
		x.mates[never-best.score] = append(x.mates[never-best.score], at)
	} else if best.score < 0 {
		x.mated[never+best.score] = append(x.mated[never+best.score], at)
	}
}

// survey finds a frame's legal positions, checks and exits.
func (s *stage) survey(frame int, solved *Tables) {
	for r := range s.rows {
		all := s.ending.place(s.firstFrame+frame, r, 0)
		pieces, index := all[:len(s.ending.pieces)], frame*s.rows+r
		for column := range strip.Squares {
			if pieces[len(pieces)-1].Square = square(column); overlap(pieces) {
				continue
			}
			checked, canCapture := contacts(pieces)
			for side := range color(2) {
				if checked[side^1] {
					continue
				}
				s.legal[side][index].add(column)
				if checked[side] {
					s.inCheck[side][index].add(column)
				}
				if !canCapture[side] && pieces[0].Piece != position.NewPiece(side, position.Pawn) {
					continue
				}
				if best := solved.bestExit(pieces, side); best.exists {
					s.exits[side].record(index, column, best)
				}
			}
		}
	}
}

func overlap(pieces []placed) bool {
	for i := 1; i < len(pieces); i++ {
		if occupied(pieces[:i], pieces[i].Square) {
			return true
		}
	}
	return false
}

func occupied(pieces []placed, sq square) bool {
	for _, piece := range pieces {
		if piece.Square == sq {
			return true
		}
	}
	return false
}

// contacts reports, for each side, whether it is in check and whether it attacks
// a piece other than the king.
func contacts(pieces []placed) (checked, canCapture [2]bool) {
	meet := func(attacker, target placed) {
		switch {
		case !attacks(pieces, attacker, target.Square):
		case target.Piece.Kind() == position.King:
			checked[target.Piece.Color()] = true
		default:
			canCapture[attacker.Piece.Color()] = true
		}
	}
	for i, a := range pieces {
		for _, b := range pieces[:i] {
			if a.Piece.Color() != b.Piece.Color() && strip.LineThrough(a.Square, b.Square) != strip.NoLine {
				meet(a, b)
				meet(b, a)
			}
		}
	}
	return checked, canCapture
}

// attacks knows one sort of pawn: White's, walking up, as in a frame.
func attacks(pieces []placed, attacker placed, target square) bool {
	from := attacker.Square
	line, kind := strip.LineThrough(from, target), attacker.Piece.Kind()
	switch {
	case line == strip.NoLine, kind == position.Rook && line > strip.AlongRank:
		return false
	case kind == position.King:
		return strip.Distance(from, target) == 1
	case kind == position.Pawn:
		return line > strip.AlongRank && strip.Rank(target) == strip.Rank(from)+1
	}
	var blockedUp, blockedDown bool
	for _, piece := range pieces {
		sq := piece.Square
		switch {
		case sq == from || sq == target || strip.LineThrough(from, sq) != line:
		case line != strip.AlongLane:
			if (strip.Lane(sq) < strip.Lane(from)) != (strip.Lane(sq) < strip.Lane(target)) {
				return false
			}
		case strip.Wrap(strip.Rank(sq)-strip.Rank(from)) < strip.Wrap(strip.Rank(target)-strip.Rank(from)):
			blockedUp = true
		default:
			blockedDown = true
		}
	}
	return !blockedUp || !blockedDown
}

func (t *Tables) bestExit(pieces []placed, side color) (best bestExit) {
	for i, piece := range pieces {
		if piece.Piece.Color() != side {
			continue
		}
		for _, target := range pieces {
			if target.Piece.Color() != side && target.Piece.Kind() != position.King && attacks(pieces, piece, target.Square) {
				t.tryExit(&best, pieces, i, target.Square)
			}
		}
		if step := piece.Square + strip.Lanes; piece.Piece.Kind() == position.Pawn && !occupied(pieces, step) {
			t.tryExit(&best, pieces, i, step)
			if leap := step + strip.Lanes; strip.Rank(piece.Square) == 1 && !occupied(pieces, leap) {
				t.tryExit(&best, pieces, i, leap)
			}
		}
	}
	return best
}

func (t *Tables) tryExit(best *bestExit, pieces []placed, mover int, to square) {
	moved := placed{Piece: pieces[mover].Piece, Square: to}
	side := moved.Piece.Color()
	if moved.Piece.Kind() == position.Pawn && strip.Rank(to) == strip.Half {
		moved.Piece = position.NewPiece(side, position.Queen)
	}
	after := append(make([]placed, 0, maxPieces), moved)
	for i, piece := range pieces {
		if i != mover && piece.Square != to {
			after = append(after, piece)
		}
	}
	if checked, _ := contacts(after); !checked[side] {
		result, _ := t.lookup(after, side.Other())
		best.consider(result)
	}
}
