package endgame

import (
	"errors"
	"math/bits"
	"slices"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// retrograde finds where one side can force one goal, a ply at a time.
type retrograde struct {
	*stage
	goal               goal
	attacker, defender color

	// open holds, for each side to move, the positions not yet settled, and fresh
	// those that this ply settles.
	open, fresh [2]matrix
	// lost holds the defender's settled positions, and held those where he has an
	// exit that still saves him.
	lost, held matrix
	// due marks the frames where this ply may settle something.
	due [2][]bool
}

func (s *stage) newRetrograde(attacker color, g goal) *retrograde {
	r := &retrograde{stage: s, goal: g, attacker: attacker, defender: attacker.Other(), lost: s.newMatrix()}
	for side := range color(2) {
		r.open[side], r.fresh[side] = slices.Clone(s.legal[side]), s.newMatrix()
		r.due[side] = slices.Repeat([]bool{true}, s.frames)
	}
	saving := [goals]position.Share{mate: position.Loss, win: position.Quarter, stalemate: position.Draw}[g]
	r.held = slices.Clone(s.exits[r.defender].atLeast[saving])
	for i, stuck := range s.stuck[r.defender] {
		for w, word := range stuck {
			r.held[i][w] |= word
			if g != stalemate {
				word &= s.inCheck[r.defender][i][w]
			}
			r.fresh[r.defender][i][w] = word
		}
	}
	return r
}

// run calls tick before each ply, and gives up if it fails.
func (r *retrograde) run(tick func(ply int) error) error {
	lastExit := 1
	for ply := range never {
		if r.goal == mate && len(r.exits[r.attacker].mates[ply])+len(r.exits[r.defender].mated[ply]) > 0 {
			lastExit = ply
		}
	}
	r.settle(0)
	for ply := 1; ply < never; ply++ {
		if err := tick(ply); err != nil {
			return err
		}
		r.release(ply)
		r.advance()
		r.takeExits(ply)
		if !r.settle(ply) && ply >= lastExit {
			return nil
		}
	}
	return errors.New("a distance is too long for the table format")
}

// release lets go of the defender's exits that last no longer than ply.
func (r *retrograde) release(ply int) {
	if ply == 1 {
		r.due[r.defender] = slices.Repeat([]bool{true}, r.frames)
	}
	if r.goal != mate {
		return
	}
	for _, at := range r.exits[r.defender].mated[ply] {
		index := int(at / strip.Squares)
		r.held[index].remove(int(at % strip.Squares))
		r.due[r.defender][index/r.rows] = true
	}
}

// advance finds where the attacker has a move to a lost position, and where the
// defender has none to an open one.
func (r *retrograde) advance() {
	wanted := make(matrix, r.rows)
	for frame := range r.frames {
		if r.due[r.attacker][frame] {
			r.canReach(r.part(r.fresh[r.attacker], frame), r.attacker, frame, r.lost, r.part(r.open[r.attacker], frame))
		}
		if !r.due[r.defender][frame] {
			continue
		}
		fresh, open, held := r.part(r.fresh[r.defender], frame), r.part(r.open[r.defender], frame), r.part(r.held, frame)
		for i := range wanted {
			for w := range wanted[i] {
				wanted[i][w] = open[i][w] &^ held[i][w]
			}
		}
		r.canReach(fresh, r.defender, frame, r.open[r.attacker], wanted)
		for i := range fresh {
			for w := range fresh[i] {
				fresh[i][w] = wanted[i][w] &^ fresh[i][w]
			}
		}
	}
}

// takeExits adds the attacker's exits that reach the goal in ply plies.
func (r *retrograde) takeExits(ply int) {
	fresh, exits := r.fresh[r.attacker], &r.exits[r.attacker]
	if r.goal == mate {
		for _, at := range exits.mates[ply] {
			index := int(at / strip.Squares)
			fresh[index].add(int(at % strip.Squares))
			r.due[r.attacker][index/r.rows] = true
		}
	} else if ply == 1 {
		for i := range fresh {
			fresh[i].include(&exits.atLeast[[goals]position.Share{win: position.Win, stalemate: position.ThreeQuarters}[r.goal]][i])
		}
		r.due[r.attacker] = slices.Repeat([]bool{true}, r.frames)
	}
}

// settle records the fresh positions, and marks the frames that can move into them.
func (r *retrograde) settle(ply int) (progress bool) {
	examined := r.due
	r.due = [2][]bool{make([]bool, r.frames), make([]bool, r.frames)}
	for side := range color(2) {
		for frame, due := range examined[side] {
			if !due || !r.settleFrame(side, frame, ply) {
				continue
			}
			progress = true
			r.due[side^1][frame] = true
			for _, step := range r.steps[side^1][frame] {
				r.due[side^1][step.frame] = true
			}
		}
	}
	return progress
}

func (r *retrograde) settleFrame(side color, frame, ply int) (progress bool) {
	mark := reaching(r.goal, ply)
	if side == r.defender {
		mark |= behind
	}
	for i := frame * r.rows; i < (frame+1)*r.rows; i++ {
		fresh, open := &r.fresh[side][i], &r.open[side][i]
		if fresh.empty() {
			continue
		}
		entries := r.entries[side][i*strip.Squares:]
		for w := range fresh {
			word := fresh[w] & open[w]
			fresh[w], open[w], progress = 0, open[w]^word, progress || word != 0
			if side == r.defender {
				r.lost[i][w] |= word
			}
			for ; word != 0; word &= word - 1 {
				entries[w*64+bits.TrailingZeros64(word)] |= mark
			}
		}
	}
	return progress
}
