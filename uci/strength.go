package uci

import (
	"context"
	"math/rand/v2"
	"slices"

	"halftwist/position"
	"halftwist/search"
)

const defaultElo = 1500

// strength holds the options that weaken play.
type strength struct {
	level   search.Level
	limited bool // UCI_LimitStrength
	elo     int
}

func (s *session) strengthOptions() []option {
	set := &s.settings.strength
	var names []string
	for _, level := range slices.Backward(search.Levels()) {
		names = append(names, level.String())
	}
	return []option{
		comboOption("Level", names, func(name string) error {
			level, err := search.ParseLevel(name)
			if err == nil {
				set.level = level
			}
			return err
		}),
		checkOption("UCI_LimitStrength", store(&set.limited)),
		spinOption("UCI_Elo", defaultElo, search.MinElo, search.MaxElo, store(&set.elo)),
	}
}

// search runs the engine at this strength. Max is a plain search, with nothing
// left to chance, since a host varies its games with a book of its own.
func (set strength) search(ctx context.Context, engine *search.Engine, pos position.Position, limits search.Limits, report func(search.Report)) search.Result {
	weakened := search.Strength{Level: set.level, Seed: rand.Uint64()}
	if set.limited {
		weakened.Elo = set.elo
	} else if set.level == search.Max {
		return engine.Search(ctx, pos, limits, report)
	}
	return engine.Play(ctx, pos, limits, weakened, report)
}
