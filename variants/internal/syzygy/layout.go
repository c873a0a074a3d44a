package syzygy

import (
	"errors"
	"math/bits"
	"slices"

	"halftwist/position"
)

// placement gives the squares of each position.Piece, with the colours and
// rows already turned to match the file's name.
type placement [position.PieceLimit]uint64

// layout numbers the positions of one part of a file. The pieces form groups, and
// a position's number has one digit, in mixed radix, for each group's squares.
type layout struct {
	numbers *numbering
	pieces  []position.Piece
	groups  []group
	size    uint64
}

// group is a run of like pieces; only the first group of a pawnless ending is not,
// being two kings or three different pieces.
type group struct {
	from, to int // its place in layout.pieces
	weight   uint64
}

var errOrder = errors.New("its header lists the pieces in an impossible order")

// newLayout takes the pieces in the file's order, the places of the digits of the
// leading group and of the other side's pawns, and the leading pawn's column.
func newLayout(m material, pieces []position.Piece, leadPlace, pawnPlace, pawnColumn int) (layout, error) {
	l := layout{numbers: sharedNumbering(), pieces: pieces, size: 1}
	var listed material
	for _, p := range pieces {
		listed = listed.with(p, 1)
	}
	if listed != m {
		return l, errors.New("it holds another ending than its name says")
	}
	if !l.formGroups(m) {
		return l, errOrder
	}

	// The header places the digits of the leaders and of the other side's pawns.
	// The remaining groups fill the places left, lowest first.
	next := 1
	if m.pawns(position.White) > 0 && m.pawns(position.Black) > 0 {
		next = 2
		if pieces[l.groups[1].from].Kind() != position.Pawn || pawnPlace == leadPlace || pawnPlace >= len(l.groups) {
			return l, errOrder
		}
	} else {
		pawnPlace = -1
	}
	if leadPlace >= len(l.groups) {
		return l, errOrder
	}
	for place := range l.groups {
		g := next
		switch place {
		case leadPlace:
			g = 0
		case pawnPlace:
			g = 1
		default:
			next++
		}
		l.groups[g].weight = l.size
		l.size *= l.radix(l.groups[g], pawnColumn)
	}
	return l, nil
}

func (l *layout) formGroups(m material) bool {
	from := 0
	if !m.hasPawns() {
		from = min(m.singles(), 3)
		if slices.ContainsFunc(l.pieces[:from], func(p position.Piece) bool { return m.count(p) != 1 }) {
			return false
		}
		l.groups = append(l.groups, group{to: from})
	} else if !l.pawnsLead() {
		return false
	}
	for from < len(l.pieces) {
		piece := l.pieces[from]
		to := from + m.count(piece)
		if to > len(l.pieces) || slices.ContainsFunc(l.pieces[from:to], func(p position.Piece) bool { return p != piece }) {
			return false
		}
		l.groups = append(l.groups, group{from: from, to: to})
		from = to
	}
	return true
}

func (l *layout) pawnsLead() bool { return l.pieces[0].Kind() == position.Pawn }

// radix counts the ways to place a group once the groups before it stand.
func (l *layout) radix(g group, pawnColumn int) uint64 {
	n := g.to - g.from
	switch pawns := l.pieces[g.from].Kind() == position.Pawn; {
	case g.from > 0 && pawns:
		return l.numbers.choose[pawnSquares-g.from][n]
	case g.from > 0:
		return l.numbers.choose[64-g.from][n]
	case pawns:
		return l.numbers.pawnSets[n][pawnColumn]
	case n == 2:
		return l.numbers.pairs
	}
	return l.numbers.trios
}

// leadingPawn returns the pawn of the highest pawnPriority.
func leadingPawn(pawns uint64) square {
	lead := square(bits.TrailingZeros64(pawns))
	for pawns &= pawns - 1; pawns != 0; pawns &= pawns - 1 {
		if sq := square(bits.TrailingZeros64(pawns)); pawnPriority(sq) > pawnPriority(lead) {
			lead = sq
		}
	}
	return lead
}

// number returns the place of a position in the part's stream.
func (l *layout) number(pieces *placement) uint64 {
	var buffer [MaxPieces]square
	squares := buffer[:len(l.pieces)]
	var left uint64
	for i, p := range l.pieces {
		if left == 0 {
			left = pieces[p]
		}
		squares[i] = square(bits.TrailingZeros64(left))
		left &= left - 1
	}

	leaders := l.groups[0]
	var number uint64
	if l.pawnsLead() {
		number = l.pawnDigit(squares, leaders.to, leadingPawn(pieces[l.pieces[0]]))
	} else {
		number = l.nonPawnDigit(squares, leaders.to)
	}
	number *= leaders.weight

	taken := setOf(squares[:leaders.to])
	for _, g := range l.groups[1:] {
		barred := taken
		if l.pieces[g.from].Kind() == position.Pawn {
			barred |= 0xff // the first row
		}
		set := setOf(squares[g.from:g.to])
		number += g.weight * l.setDigit(set, barred)
		taken |= set
	}
	return number
}

// pawnDigit brings the leading pawn to the queen's side, and numbers the first
// n pieces, which are it and its fellows.
func (l *layout) pawnDigit(squares []square, n int, lead square) uint64 {
	if column(lead) >= pawnColumns {
		mirror(squares, mirrorColumns)
		lead ^= mirrorColumns
	}
	var fellows uint64
	for _, sq := range squares[:n] {
		if sq != lead {
			fellows |= 1 << pawnPriority(sq)
		}
	}
	return l.numbers.pawnStart[n][lead] + l.setDigit(fellows, 0)
}

// nonPawnDigit turns the board until the first n pieces have a number, and
// returns it.
func (l *layout) nonPawnDigit(squares []square, n int) uint64 {
	if column(squares[0]) >= 4 {
		mirror(squares, mirrorColumns)
	}
	if row(squares[0]) >= 4 {
		mirror(squares, mirrorRows)
	}
	if onDiagonal(squares[:n]...) < 0 {
		for i, sq := range squares {
			squares[i] = transpose(sq)
		}
	}
	if n == 2 {
		return uint64(l.numbers.pair[squares[0]][squares[1]])
	}
	return uint64(l.numbers.trio[squares[0]][squares[1]][squares[2]])
}

// setDigit numbers a set among all sets of its size that avoid the barred
// squares, in the combinatorial number system.
func (l *layout) setDigit(set, barred uint64) uint64 {
	var digit uint64
	for k := 1; set != 0; k, set = k+1, set&(set-1) {
		below := set&-set - 1
		digit += l.numbers.choose[bits.OnesCount64(below&^barred)][k]
	}
	return digit
}

func mirror(squares []square, how square) {
	for i := range squares {
		squares[i] ^= how
	}
}

func setOf(squares []square) uint64 {
	var set uint64
	for _, sq := range squares {
		set |= 1 << sq
	}
	return set
}
