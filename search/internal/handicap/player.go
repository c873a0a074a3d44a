package handicap

import (
	"math/rand/v2"
	"slices"

	"halftwist/eval"
	"halftwist/position"
)

const (
	// wonGame is the advantage, in centipawns, that is not worth repeating moves in.
	wonGame = 150
	// moppingUp is the advantage past which the best move is always chosen: the
	// steps toward mate are smaller than any tolerance, and would be lost in it.
	moppingUp = 700
	// overrun is how many times its nodes a calculation may take to finish a depth.
	overrun = 6
)

// Player chooses one move.
type Player struct {
	Habits
	// Pos is the player's own copy.
	Pos    position.Position
	Chance *rand.Rand
	// Tables may be nil.
	Tables       eval.Prober
	Evaluator    eval.Evaluator
	UnitsPerPawn int
	// Pressed is whether some milliseconds could lose on time.
	Pressed bool
	// Calculate searches, and returns the best lines first, or none if it is too late.
	Calculate func(Effort) []Line
}

// Effort bounds a calculation. 0 is no limit.
type Effort struct {
	Moves            []position.Move
	Depth, Lines     int
	SoftNodes, Nodes uint64
}

// Line is what a calculation made of a move.
type Line struct {
	Move       position.Move
	Centipawns int
	// Proven is whether the score is a mate's, or from tables. Mates is whether the mover mates.
	Proven, Mates bool
}

// Choose returns one of the moves, which it may reorder, and whether it came from a calculation.
func (p *Player) Choose(moves []position.Move) (m position.Move, calculated bool) {
	drilled := p.drillMoves > 0 && facesBareKing(p.Pos)
	if !drilled && p.Chance.Float64() < p.haste {
		return p.glance(moves), false
	}
	line := p.calculate(moves)
	if drilled && (!line.Mates || p.repeats(line.Move)) {
		if p.Pressed {
			p.drillMoves = min(p.drillMoves, hurriedDrill)
		}
		return p.technique(moves), false
	}
	if p.keepsWins && line.Centipawns >= wonGame && p.repeats(line.Move) {
		if fresh := slices.DeleteFunc(moves, p.repeats); len(fresh) > 0 {
			if other := p.calculate(fresh); other.Centipawns >= wonGame {
				line = other
			}
		}
	}
	return line.Move, true
}

// calculate returns the line that seems best once each score is blurred by up to
// the tolerance. A mate that was seen is never misjudged.
func (p *Player) calculate(moves []position.Move) (chosen Line) {
	lines := p.Calculate(Effort{Moves: moves, Depth: p.depth, Lines: p.candidates, SoftNodes: p.nodes, Nodes: p.nodes * overrun})
	highest := 0
	for i, line := range lines[:min(len(lines), max(p.candidates, 1))] {
		if i == 0 && (line.Proven || line.Centipawns >= moppingUp) {
			return line
		}
		if line.Proven {
			break
		}
		if seems := line.Centipawns + p.Chance.IntN(p.tolerance+1); i == 0 || seems > highest {
			chosen, highest = line, seems
		}
	}
	return chosen
}

// repeats reports whether a move returns to an earlier position of the game.
func (p *Player) repeats(m position.Move) bool {
	position.Play(p.Pos, m)
	defer p.Pos.Unmake(m)
	return p.Pos.Occurrences() > 1
}
