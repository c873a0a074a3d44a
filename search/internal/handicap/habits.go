package handicap

// Habits are the ways in which a player falls short of the full engine. They
// are a person's: moving without looking at the reply, not calculating far, and
// misjudging which of several sensible moves is best. None is a random move.
type Habits struct {
	// haste is the chance of playing the move that looks best at a glance.
	haste float64
	// recklessness is the most that a hasty move may lose in the exchange on its
	// own square, in centipawns.
	recklessness int
	// depth and nodes end the calculation; 0 is no limit.
	depth int
	nodes uint64
	// Thorough looks at every move. Pruning pays in a deep search, but in a
	// shallow one it overlooks simple tactics.
	Thorough bool
	// candidates is how many moves are compared, and tolerance how many
	// centipawns below the best one the chosen one may be.
	candidates, tolerance int
	// keepsWins avoids earlier positions while the game is won.
	keepsWins bool
	// drillMoves is how many of its own moves the player looks ahead when it mates
	// a bare king by technique, or 0 if it has not learned that.
	drillMoves int
	// FullEngine allows endgame tables and more than one thread.
	FullEngine bool
}

// Easy looks one move ahead, and grabs defended pieces.
func Easy() Habits { return Habits{haste: 1, recklessness: heedless} }

// Normal calculates exchanges.
func Normal() Habits {
	return Habits{depth: 3, nodes: 3000, Thorough: true, candidates: 3, tolerance: 90, drillMoves: 3}
}

// Hard searches several moves deep.
func Hard() Habits {
	return Habits{nodes: 5000, candidates: 2, tolerance: 20, keepsWins: true, drillMoves: 3}
}

// Max is the full engine. Early in a game it chooses among nearly equal moves, so
// that its games differ.
func Max(ply int) Habits {
	const openingPlies = 8
	if ply < openingPlies {
		return Habits{candidates: 3, tolerance: 15, FullEngine: true}
	}
	return Habits{FullEngine: true}
}
