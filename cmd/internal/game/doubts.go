package game

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"halftwist/position"
)

// Doubts lists the reasons why no game could have reached a position. It finds
// the common ones, so a position without any may still be impossible.
func Doubts(pos position.Position) (doubts []string) {
	rules, state, pieces := pos.Rules(), pos.State(), PiecesOf(pos)
	start, err := New(Setup{Variant: rules.Name, FEN: rules.StartFEN})
	if err != nil {
		return nil
	}
	first := PiecesOf(start.Board())
	for side := range position.Color(2) {
		now, then := armyOf(rules, pieces, side), armyOf(rules, first, side)
		taken := armyOf(rules, first, side.Other()).size - armyOf(rules, pieces, side.Other()).size
		promoted, lost := now.promoted(then), len(then.pawns)-len(now.pawns)
		switch captures := fewestCaptures(rules, side, then.pawns, now.pawns); {
		case lost < 0:
			doubts = append(doubts, fmt.Sprintf("%v has %d pawns, and starts with %d", side, len(now.pawns), len(then.pawns)))
		case promoted > lost:
			doubts = append(doubts, fmt.Sprintf("%v has more promoted pieces (%d) than missing pawns (%d)", side, promoted, lost))
		case captures == unreachable:
			doubts = append(doubts, fmt.Sprintf("%v's pawns cannot all have reached their squares", side))
		case captures > max(taken, 0):
			doubts = append(doubts, fmt.Sprintf("%v's pawns need more captures (%d) than %v has lost pieces (%d)", side, captures, side.Other(), max(taken, 0)))
		}
	}
	for sq := range position.Square(rules.Squares()) {
		if rules.Name != shuffled && pieces[sq] != first[sq] && isWalledInBishop(rules, pieces, sq) {
			doubts = append(doubts, fmt.Sprintf("the bishop on %s could not have passed its own pawns", rules.SquareName(sq)))
		}
	}
	if state.HalfmoveClock > state.Ply {
		doubts = append(doubts, fmt.Sprintf("the halfmove clock is too high for move %d", state.MoveNumber()))
	}
	// The pieces of a start may be too tightly packed to have moved.
	isStart := state.Turn == position.White && strings.Fields(pos.FEN())[0] == strings.Fields(rules.StartFEN)[0]
	if len(doubts) == 0 && !isStart && !hasLastMove(rules, pieces, state.Turn.Other()) {
		doubt := fmt.Sprintf("%v has no move that could have been the last", state.Turn.Other())
		if state.InCheck {
			doubt = fmt.Sprintf("no single move could have given this check to %v's king", state.Turn)
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

// isWalledInBishop reports whether a square of a side's first row holds its
// bishop, behind pawns that have never moved.
func isWalledInBishop(rules *position.Rules, pieces Pieces, sq position.Square) bool {
	side := pieces[sq].Color()
	column, row := rules.Locate(sq)
	if pieces[sq].Kind() != position.Bishop || row != rules.PromotionRows[side.Other()] {
		return false
	}
	ahead := [2]int{row + 1, row - 1}[side]
	closed := func(column int) bool {
		return column < 0 || column == rules.Columns || pieces[rules.SquareAt(column, ahead)] == position.NewPiece(side, position.Pawn)
	}
	return closed(column-1) && closed(column+1)
}

// army is a count of one side's pieces.
type army struct {
	size  int
	kinds [position.KindLimit]int
	// bishops are counted by the colour of their squares.
	bishops [2]int
	pawns   []position.Square
}

func armyOf(rules *position.Rules, pieces Pieces, side position.Color) (a army) {
	for sq, piece := range pieces {
		if piece.Color() != side {
			continue
		}
		a.size++
		switch column, row := rules.Locate(sq); piece.Kind() {
		case position.Pawn:
			a.pawns = append(a.pawns, sq)
		case position.Bishop:
			a.bishops[(column+row)%2]++
		default:
			a.kinds[piece.Kind()]++
		}
	}
	return a
}

// promoted counts the pieces that an army has beyond those that it started with.
func (a army) promoted(start army) (count int) {
	for kind := range a.kinds {
		count += max(a.kinds[kind]-start.kinds[kind], 0)
	}
	return count + max(a.bishops[0]-start.bishops[0], 0) + max(a.bishops[1]-start.bishops[1], 0)
}

const unreachable = math.MaxInt16

// fewestCaptures gives each pawn a home of its own, so that they change lanes
// as seldom as can be.
func fewestCaptures(rules *position.Rules, side position.Color, homes, pawns []position.Square) int {
	// least is by the set of homes that the first so many pawns have taken.
	least, best := make([]int, 1<<len(homes)), unreachable
	for taken := range uint(len(least)) {
		count := bits.OnesCount(taken)
		if count > 0 {
			least[taken] = unreachable
		}
		for i, home := range homes {
			if taken>>i&1 == 1 && count <= len(pawns) {
				least[taken] = min(least[taken], least[taken&^(1<<i)]+capturesBetween(rules, side, home, pawns[count-1]))
			}
		}
		if count == len(pawns) {
			best = min(best, least[taken])
		}
	}
	return best
}

func capturesBetween(rules *position.Rules, side position.Color, from, to position.Square) int {
	fromLane, fromRow := laneOf(rules, from)
	toLane, toRow := laneOf(rules, to)
	up, steps, captures := rules.PawnGoesUp(side, fromRow), toRow-fromRow, max(toLane-fromLane, fromLane-toLane)
	if !up {
		steps = -steps
	}
	if up != rules.PawnGoesUp(side, toRow) || captures > (steps+rules.Rows)%rules.Rows {
		return unreachable
	}
	return captures
}

// laneOf is Locate, with columns that run straight through the seams.
func laneOf(rules *position.Rules, sq position.Square) (lane, row int) {
	lane, row = rules.Locate(sq)
	if rules.Twisted && row/rules.PanelRows%2 == 1 {
		lane = rules.Columns - 1 - lane
	}
	return lane, row
}
