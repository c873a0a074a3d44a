package handicap

import (
	"slices"

	"halftwist/position"
)

// What the drill weighs, beside the pieces' worth in centipawns.
const (
	roomWeight     = 4
	edgeWeight     = 12
	distanceWeight = 6
	pawnStepWeight = 20
	// openRoom is the room past which a king is in no box at all.
	openRoom  = 64
	drillMate = 1_000_000
	drillDraw = -drillMate / 2
	// drillNodes is the most that a drill may search before it goes no deeper.
	drillNodes = 30_000
)

// drill is a small search that knows only how to corner a bare king.
type drill struct {
	pos   position.Position
	rules *position.Rules
	// places and neighbours are indexed by square, and kings by colour.
	places     []place
	neighbours [][]position.Square
	kings      [2]position.Square
	// gained is the worth of the pawns' steps and promotions since the root.
	gained int
	nodes  int
	lists  [][]position.Move
	queue  []position.Square
}

// place is a square's column and row with any twist undone.
type place struct{ lane, row int }

func newDrill(pos position.Position) *drill {
	d := &drill{pos: pos, rules: pos.Rules()}
	for sq := range position.Square(d.rules.Squares()) {
		column, row := d.rules.Locate(sq)
		if d.rules.Twisted && row/d.rules.PanelRows%2 == 1 {
			column = d.rules.Columns - 1 - column
		}
		d.places = append(d.places, place{column, row})
		if piece := pos.PieceAt(sq); piece != position.NoPiece && piece.Kind() == position.King {
			d.kings[piece.Color()] = sq
		}
	}
	d.neighbours = make([][]position.Square, len(d.places))
	for from := range position.Square(len(d.places)) {
		for to := range position.Square(len(d.places)) {
			if max(d.apart(from, to)) == 1 {
				d.neighbours[from] = append(d.neighbours[from], to)
			}
		}
	}
	return d
}

func (d *drill) apart(a, b position.Square) (lanes, rows int) {
	lanes, rows = abs(d.places[a].lane-d.places[b].lane), abs(d.places[a].row-d.places[b].row)
	if d.rules.Twisted {
		rows = min(rows, d.rules.Rows-rows)
	}
	return lanes, rows
}

// generate lists the legal moves, in a buffer that is kept for each ply.
func (d *drill) generate(ply int) []position.Move {
	for len(d.lists) <= ply {
		d.lists = append(d.lists, make([]position.Move, d.rules.MaxMoves))
	}
	return d.lists[ply][:d.pos.Generate(position.AllMoves, d.lists[ply])]
}

func (d *drill) play(m position.Move) {
	position.Play(d.pos, m)
	d.nodes++
	d.note(m, m.To(), +1)
}

func (d *drill) takeBack(m position.Move) {
	d.pos.Unmake(m)
	d.note(m, m.From(), -1)
}

func (d *drill) note(m position.Move, stands position.Square, sign int) {
	switch m.Mover().Kind() {
	case position.King:
		d.kings[m.Mover().Color()] = stands
	case position.Pawn:
		d.gained += sign * (pawnStepWeight + d.rules.Values[m.Promotion()])
	}
}

// after scores the attacker's move, looking so many of its moves ahead, by alpha-beta.
func (d *drill) after(m position.Move, depth, alpha, beta int) int {
	d.play(m)
	defer d.takeBack(m)
	replies := d.generate(2 * depth)
	switch {
	case len(replies) == 0 && d.pos.State().InCheck:
		return drillMate + depth
	case len(replies) == 0 || d.pos.Occurrences() > 1:
		return drillDraw
	case slices.ContainsFunc(replies, func(reply position.Move) bool { return reply.Captured() != position.NoKind }):
		return drillDraw / 2
	case depth == 1 || d.nodes > drillNodes:
		return d.progress()
	}
	for _, reply := range replies {
		d.play(reply)
		highest := alpha
		for _, next := range d.generate(2*depth - 1) {
			if highest = max(highest, d.after(next, depth-1, highest, beta)); highest >= beta {
				break
			}
		}
		d.takeBack(reply)
		if beta = min(beta, highest); beta <= alpha {
			break
		}
	}
	return beta
}

// progress judges a position in which the bare king is to move.
func (d *drill) progress() int {
	bare := d.pos.State().Turn
	king := d.kings[bare]
	at := d.places[king]
	fromEdge := min(at.lane, d.rules.Columns-1-at.lane)
	if !d.rules.Twisted {
		fromEdge += min(at.row, d.rules.Rows-1-at.row)
	}
	lanes, rows := d.apart(king, d.kings[bare.Other()])
	return d.gained - roomWeight*d.room(king) - edgeWeight*fromEdge - distanceWeight*(lanes+rows)
}

// room counts the squares that the king could walk to, if nothing else moved.
func (d *drill) room(king position.Square) int {
	barred := *d.pos.Threats()
	barred.Add(king)
	d.queue = append(d.queue[:0], king)
	for i := 0; i < len(d.queue) && len(d.queue) < openRoom; i++ {
		for _, sq := range d.neighbours[d.queue[i]] {
			if !barred.Has(sq) {
				barred.Add(sq)
				d.queue = append(d.queue, sq)
			}
		}
	}
	return min(len(d.queue), openRoom)
}

func abs(x int) int { return max(x, -x) }
