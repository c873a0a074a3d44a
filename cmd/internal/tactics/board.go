package tactics

import (
	"iter"
	"slices"

	"halftwist/position"
)

// board is a position, with the questions that motifs ask of it.
type board struct{ position.Position }

func (b board) kindAt(sq position.Square) position.Kind { return b.PieceAt(sq).Kind() }

// worth is the value of the piece on a square. A king's is above any other.
func (b board) worth(sq position.Square) int {
	values := &b.Rules().Values
	if b.kindAt(sq) == position.King {
		return 2 * values[position.Queen]
	}
	return values[b.kindAt(sq)]
}

func (b board) piece(sq position.Square) Piece {
	return Piece{position.Placed{Piece: b.PieceAt(sq), Square: sq}, b.kindAt(sq).String(), b.Rules().SquareName(sq)}
}

// army yields the squares of a side's pieces.
func (b board) army(side position.Color) iter.Seq[position.Square] {
	return func(yield func(position.Square) bool) {
		for sq := range position.Square(b.Rules().Squares()) {
			if piece := b.PieceAt(sq); piece != position.NoPiece && piece.Color() == side && !yield(sq) {
				return
			}
		}
	}
}

func (b board) king(side position.Color) (king position.Square) {
	for sq := range b.army(side) {
		if b.kindAt(sq) == position.King {
			king = sq
		}
	}
	return king
}

// attacks reports whether there is a piece on from that attacks a square.
func (b board) attacks(from, sq position.Square) bool {
	return slices.Contains(b.Attackers(sq, b.PieceAt(from).Color()), from)
}

func (b board) isDefended(sq position.Square) bool {
	return len(b.Attackers(sq, b.PieceAt(sq).Color())) > 0
}

// isPrey reports whether a piece would gain by taking another, were it to reach it.
func (b board) isPrey(prey, hunter position.Square) bool {
	return b.worth(prey) >= b.worth(hunter)+b.Rules().Values[position.Pawn] || !b.isDefended(prey)
}

// direction is a step in lanes and rows. A lane is a column that runs on through
// the seams of a twisted board.
type direction struct{ lanes, rows int }

// directions yields the steps that a kind of piece repeats, or for a king takes once.
func directions(kind position.Kind) iter.Seq[direction] {
	return func(yield func(direction) bool) {
		for _, d := range [...]direction{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			slider := position.Bishop
			if d.lanes == 0 || d.rows == 0 {
				slider = position.Rook
			}
			if (kind == slider || kind >= position.Queen) && !yield(d) {
				return
			}
		}
	}
}

// step returns the next square in a direction, unless that is off the board.
func (b board) step(sq position.Square, d direction) (next position.Square, ok bool) {
	rules := b.Rules()
	mirrored := func(column, row int) int {
		if rules.Twisted && row/rules.PanelRows%2 == 1 {
			return rules.Columns - 1 - column
		}
		return column
	}
	column, row := rules.Locate(sq)
	lane := mirrored(column, row) + d.lanes
	if row += d.rows; rules.Twisted {
		row = (row + rules.Rows) % rules.Rows
	}
	if lane < 0 || lane >= rules.Columns || row < 0 || row >= rules.Rows {
		return 0, false
	}
	return rules.SquareAt(mirrored(lane, row), row), true
}

// ray returns the squares from sq in a direction, as far as the first piece, which is
// the last of them. It returns nil if there is no such piece.
func (b board) ray(sq position.Square, d direction) (squares []position.Square) {
	for next, ok := b.step(sq, d); ok && next != sq; next, ok = b.step(next, d) {
		if squares = append(squares, next); b.PieceAt(next) != position.NoPiece {
			return squares
		}
	}
	return nil
}

// xray is a slider in line with two pieces of the other side.
type xray struct {
	slider, front, back position.Square
	// line has the squares from the slider's to the back piece's.
	line []position.Square
}

func (b board) xrays(side position.Color) (found []xray) {
	endsAtEnemy := func(ray []position.Square) bool { return ray != nil && b.PieceAt(ray[len(ray)-1]).Color() != side }
	for sq := range b.army(side) {
		if b.kindAt(sq) == position.King {
			continue
		}
		for d := range directions(b.kindAt(sq)) {
			near := b.ray(sq, d)
			if !endsAtEnemy(near) {
				continue
			}
			front := near[len(near)-1]
			if far := b.ray(front, d); endsAtEnemy(far) {
				found = append(found, xray{sq, front, far[len(far)-1], slices.Concat([]position.Square{sq}, near, far)})
			}
		}
	}
	return found
}

// pins returns the x-rays in which the front piece cannot leave without a greater loss.
func (b board) pins(side position.Color) []xray {
	return slices.DeleteFunc(b.xrays(side), func(x xray) bool {
		return b.worth(x.back) <= b.worth(x.front) || b.kindAt(x.back) != position.King && !b.isPrey(x.back, x.slider)
	})
}
