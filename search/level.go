package search

import (
	"fmt"
	"strings"

	"halftwist/search/internal/handicap"
)

// The range of Strength.Elo.
const (
	MinElo = handicap.MinElo
	MaxElo = handicap.MaxElo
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

// habits returns how the level plays at a given ply of the game.
func (l Level) habits(ply int) handicap.Habits {
	switch l {
	case Easy:
		return handicap.Easy()
	case Normal:
		return handicap.Normal()
	case Hard:
		return handicap.Hard()
	default:
		return handicap.Max(ply)
	}
}
