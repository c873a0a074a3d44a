package settings

// Schedule lays out the games. In each round every pairing plays one opening.
type Schedule struct {
	// Pairings holds indexes of engines, the first of which starts as White.
	Pairings [][2]int
	// Games is how many each pairing plays in all, and Repeat how many a round.
	Games, Repeat int
	// SharedOpenings gives all the pairings of a round the same opening.
	SharedOpenings  bool
	NoSwap, Reverse bool
}

// Fixture is one game's place in the schedule.
type Fixture struct {
	// Number and Round count from 1, and do not depend on Schedule.Games.
	Number, Round int
	// Opening counts from 0.
	Opening int
	// Players holds the index of each colour's engine.
	Players [2]int
}

// Total returns the number of games.
func (s *Schedule) Total() int { return s.Games * len(s.Pairings) }

func (s *Schedule) rounds() int { return (s.Games + s.Repeat - 1) / s.Repeat }

// LastNumber bounds the games' numbers. A short last round leaves gaps below it.
func (s *Schedule) LastNumber() int { return s.rounds() * s.Repeat * len(s.Pairings) }

// Openings returns how many openings the games use.
func (s *Schedule) Openings() int {
	if s.SharedOpenings {
		return s.rounds()
	}
	return s.rounds() * len(s.Pairings)
}

// Fixture returns the game of a positive number, and whether it is to be played.
func (s *Schedule) Fixture(number int) (Fixture, bool) {
	encounter, leg := (number-1)/s.Repeat, (number-1)%s.Repeat
	round := encounter / len(s.Pairings)
	fixture := Fixture{Number: number, Round: round + 1, Opening: encounter, Players: s.Pairings[encounter%len(s.Pairings)]}
	if s.SharedOpenings {
		fixture.Opening = round
	}
	played := round*s.Repeat + leg
	if swapped := played%2 == 1 && !s.NoSwap; swapped != s.Reverse {
		fixture.Players[0], fixture.Players[1] = fixture.Players[1], fixture.Players[0]
	}
	return fixture, played < s.Games
}

// tournament is a way to pair engines.
type tournament uint8

const (
	roundRobin tournament = iota
	// gauntlet matches each of the first seeds engines with every later one.
	gauntlet
	// pyramid is a round robin in which each engine in turn meets all earlier ones.
	pyramid
)

func (t tournament) pairings(engines, seeds int) (all [][2]int) {
	for first := range engines {
		for second := range engines {
			if t == pyramid && second < first || t != pyramid && second > first && (t == roundRobin || first < seeds) {
				all = append(all, [2]int{first, second})
			}
		}
	}
	return all
}
