package search

import (
	"fmt"
	"strings"
)

// Level is a named playing strength. The zero value plays as Max.
type Level uint8

// The levels, weakest first.
const (
	// Easy looks one move ahead, and grabs defended pieces like a beginner.
	Easy Level = iota + 1
	// Normal calculates exchanges and rarely misses a basic tactic.
	Normal
	// Hard searches several moves deep, and does not repeat moves in a won game.
	Hard
	// Max is the full engine.
	Max
)

// Levels returns every level, weakest first.
func Levels() []Level { return []Level{Easy, Normal, Hard, Max} }

// ParseLevel reads a level's name in any letter case.
func ParseLevel(name string) (Level, error) {
	for _, level := range Levels() {
		if strings.EqualFold(strings.TrimSpace(name), level.String()) {
			return level, nil
		}
	}
	return 0, fmt.Errorf("unknown level %.40q: choose Easy, Normal, Hard or Max", name)
}

// String returns the level's name, such as "Easy".
func (l Level) String() string {
	switch l {
	case Easy:
		return "Easy"
	case Normal:
		return "Normal"
	case Hard:
		return "Hard"
	default:
		return "Max"
	}
}

// openingPlies is how long Max chooses among nearly equal moves, so that its
// games differ.
const openingPlies = 8

// habits returns how the level plays at a given ply of the game.
func (l Level) habits(ply int) habits {
	switch {
	case l == Easy:
		return habits{haste: 1, recklessness: heedless}
	case l == Normal:
		return habits{depth: 3, nodes: 3000, thorough: true, candidates: 3, tolerance: 90, drillMoves: 3}
	case l == Hard:
		return habits{nodes: 5000, candidates: 2, tolerance: 20, keepsWins: true, drillMoves: 3}
	case ply < openingPlies:
		return habits{candidates: 3, tolerance: 15, fullEngine: true}
	}
	return habits{fullEngine: true}
}
