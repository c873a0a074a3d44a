package endings

import (
	"math/bits"
	"sync"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// Rook pawns, with no help but bishops of the wrong colour, win only if the other
// king can be shut out of the corner. A rule of thumb misses the draws in which it
// is still on its way, and a search then steers for just those. So the ending is
// solved, with White's pawns on the a-file and its bishops on dark squares.

const (
	cornerSquare   square = 56
	mostBishops           = 2
	darkSquares           = 32
	cornerPawnSets        = 1 << 6
)

// cornerTable has a place for each square of White's king and of its bishops, which holds
// the squares of Black's king on which White wins, with each side to move.
type cornerTable [][2]uint64

// cornerTables are solved at first need: in a millisecond with one bishop, and some tens with two.
var cornerTables [mostBishops + 1][cornerPawnSets]struct {
	once  sync.Once
	table cornerTable
}

// army is White's pieces.
type army struct {
	king           square
	pawns, bishops uint64
}

func (a army) place() int {
	place := 0
	for set := a.bishops; set != 0; set &= set - 1 {
		place = place*darkSquares + int(bb.First(set)/2)
	}
	return place*64 + int(a.king)
}

// table returns that of the army's material.
func (a army) table() cornerTable {
	const gatherRanks = 0x0102040810204080
	solved := &cornerTables[bits.OnesCount64(a.bishops)][a.pawns*gatherRanks>>57%cornerPawnSets]
	solved.once.Do(func() { solved.table = solveCorner(a.pawns, bits.OnesCount64(a.bishops)) })
	return solved.table
}

func (a army) wins(turn color) uint64 {
	if a.pawns == 0 {
		return 0
	}
	return a.table()[a.place()][turn&1]
}

func solveCorner(pawns uint64, bishops int) cornerTable {
	table := make(cornerTable, 64<<(5*bishops))
	var problems []cornerProblem
	for _, placing := range darkPlacings(bishops, ^(bb.LightSquares | pawns)) {
		for kings := ^(pawns | placing); kings != 0; kings &= kings - 1 {
			problems = append(problems, newCornerProblem(army{bb.First(kings), pawns, placing}))
		}
	}
	for grew := true; grew; {
		grew = false
		for i := range problems {
			grew = table.extend(&problems[i]) || grew
		}
	}
	return table
}

// darkPlacings lists the sets of so many of some squares.
func darkPlacings(count int, squares uint64) (placings []uint64) {
	if count == 0 {
		return []uint64{0}
	}
	for ; squares != 0; squares &= squares - 1 {
		for _, rest := range darkPlacings(count-1, squares&(squares-1)) {
			placings = append(placings, rest|squares&-squares)
		}
	}
	return placings
}

// cornerProblem is an army, and what is known before its table is: all are squares of Black's king.
type cornerProblem struct {
	army
	// legal is where it can stand, and open where it can step. It may take an unguarded piece.
	legal, open uint64
	// known is where White to move wins by a pawn move, or though the king has just taken a piece.
	known uint64
}

func newCornerProblem(a army) cornerProblem {
	pieces := bb.Bit(a.king) | a.pawns | a.bishops
	guarded := bb.KingAttacks[a.king] | bb.Bit(a.king) | bb.PawnSpan(position.White, a.pawns)
	for set := a.bishops; set != 0; set &= set - 1 {
		guarded |= bb.BishopAttacks(bb.First(set), pieces)
	}
	p := cornerProblem{army: a, legal: ^(pieces | bb.KingAttacks[a.king]), open: ^guarded}
	for set := a.pawns; set != 0; set &= set - 1 {
		p.known |= a.pushWins(set&-set, pieces) & p.legal
	}
	for set := (a.pawns | a.bishops) & p.open; set != 0; set &= set - 1 {
		taken := set & -set
		p.known |= army{a.king, a.pawns &^ taken, a.bishops &^ taken}.wins(position.White) & taken
	}
	return p
}

func (a army) pushWins(pawn, pieces uint64) uint64 {
	ahead := pawn << 8
	switch {
	case ahead&pieces != 0:
		return 0
	case ahead == bb.Bit(cornerSquare) && bb.Distance(a.king, cornerSquare) == 1:
		return ^ahead
	case ahead == bb.Bit(cornerSquare):
		return ^(ahead | bb.KingAttacks[cornerSquare])
	}
	wins := army{a.king, a.pawns ^ pawn ^ ahead, a.bishops}.wins(position.Black)
	if ahead&bb.Rank3 != 0 && ahead<<8&pieces == 0 {
		wins |= army{a.king, a.pawns ^ pawn ^ ahead<<8, a.bishops}.wins(position.Black) &^ ahead
	}
	return wins
}

// extend adds the wins that are one move longer, and reports whether there were any.
func (t cornerTable) extend(p *cornerProblem) bool {
	here, pieces := p.place(), bb.Bit(p.king)|p.pawns|p.bishops
	var wins uint64
	for set := bb.KingAttacks[p.king] &^ pieces; set != 0; set &= set - 1 {
		wins |= t[here-int(p.king)+int(bb.First(set))][position.Black]
	}
	for bishops := p.bishops; bishops != 0; bishops &= bishops - 1 {
		from := bb.First(bishops)
		for set := bb.BishopAttacks(from, pieces) &^ pieces; set != 0; set &= set - 1 {
			moved := army{p.king, p.pawns, p.bishops ^ bb.Bit(from) ^ set&-set}
			wins |= t[moved.place()][position.Black] &^ bb.Between[from][bb.First(set)]
		}
	}
	wins = (wins&p.legal | p.known) & p.open
	// A king with no step is mated if in check, and else stalemated.
	lost := (bb.Neighbours(p.open) | ^p.open) &^ bb.Neighbours(p.open&^wins) & p.legal
	before := t[here]
	t[here] = [2]uint64{wins & p.legal, lost}
	return t[here] != before
}

// cornerRace judges rook pawns with wrong bishops, or none, as if the other king were bare.
// It knows nothing of other material, or if an enemy pawn on the next file might be
// forced to offer itself.
func (e *endings) cornerRace(strong color) (wins, known bool) {
	b, weak := &e.board, strong.Other()
	pawns, bishops := b.Of(strong, position.Pawn), b.Of(strong, position.Bishop)
	if b.Side(strong) != pawns|bishops|b.Of(strong, position.King) || pawns&^bb.FileA != 0 && pawns&^bb.FileH != 0 {
		return false, false
	}
	turned := func(set uint64) uint64 {
		if pawns&bb.FileA == 0 {
			set = bits.ReverseBytes64(bits.Reverse64(set))
		}
		if strong == position.Black {
			set = bits.ReverseBytes64(set)
		}
		return set
	}
	a, prey := army{bb.First(turned(b.Of(strong, position.King))), turned(pawns), turned(bishops)}, turned(b.Of(weak, position.King))
	switch {
	case a.bishops&bb.LightSquares != 0 || turned(b.Of(weak, position.Pawn))&(bb.FileA<<1) != 0:
		return false, false
	case bits.OnesCount64(bishops) > e.cornerBishops:
		return false, bb.Distance(bb.First(prey), cornerSquare) <= 1
	}
	return a.wins(b.state.Turn^strong)&prey != 0, true
}
