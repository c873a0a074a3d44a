package standings

import (
	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/cmd/internal/rating"
	"halftwist/position"
)

// tally is one engine's results against all the others.
type tally struct {
	name string
	// games and pairs are indexed by the quarter points scored.
	games [position.Win + 1]int
	// paired holds those of the games that are in complete pairs.
	paired [position.Win + 1]int
	pairs  [2*position.Win + 1]int
	// splitPairs counts the pairs of a win and a loss, and drawnPairs those of two draws.
	splitPairs, drawnPairs int
	forfeits               map[referee.Ending]int
}

// Table holds the results so far.
type Table struct {
	match   *settings.Match
	tallies []tally
	pool    rating.Pool
	endings map[referee.Ending]int
	// verdicts counts games by their White and Black, and how they ended.
	verdicts map[[2]int]map[referee.Verdict]int
	// halfPairs holds, by pair, White's share in a game whose partner is yet to end.
	halfPairs map[int]position.Share
	games     int
	// Threads and Hash are each engine's options of those names, for the heading.
	Threads, Hash []string
}

// New returns an empty table.
func New(match *settings.Match) *Table {
	t := &Table{
		match: match, endings: map[referee.Ending]int{}, halfPairs: map[int]position.Share{},
		verdicts: map[[2]int]map[referee.Verdict]int{},
		Threads:  make([]string, len(match.Engines)), Hash: make([]string, len(match.Engines)),
	}
	for _, engine := range match.Engines {
		t.tallies = append(t.tallies, tally{name: engine.Name, forfeits: map[referee.Ending]int{}})
	}
	return t
}

// Add counts a game, and reports whether it completes a trial: a pair of games,
// if the statistics go by pairs. moves is as for rating.Pool.
func (t *Table) Add(fixture settings.Fixture, verdict referee.Verdict, moves uint64) (completesTrial bool) {
	white, black := &t.tallies[fixture.Players[position.White]], &t.tallies[fixture.Players[position.Black]]
	white.games[verdict.White]++
	black.games[verdict.White.Other()]++
	t.pool.Add(fixture.Players[position.White], fixture.Players[position.Black], verdict.White, moves)
	t.games++
	if t.verdicts[fixture.Players] == nil {
		t.verdicts[fixture.Players] = map[referee.Verdict]int{}
	}
	t.verdicts[fixture.Players][verdict]++
	t.endings[verdict.Ending]++
	if verdict.Ending.IsForfeit() {
		t.tallies[fixture.Players[verdict.Culprit]].forfeits[verdict.Ending]++
	}
	if !t.match.ByPairs {
		return true
	}
	pair := (fixture.Number - 1) / 2
	earlier, isSecond := t.halfPairs[pair]
	if !isSecond {
		t.halfPairs[pair] = verdict.White
		return false
	}
	delete(t.halfPairs, pair)
	white.addPair(verdict.White, earlier.Other())
	black.addPair(verdict.White.Other(), earlier)
	return true
}

func (t *tally) addPair(first, second position.Share) {
	t.pairs[first+second]++
	t.paired[first]++
	t.paired[second]++
	switch {
	case first == position.Draw && second == position.Draw:
		t.drawnPairs++
	case first == second.Other() && max(first, second) == position.Win:
		t.splitPairs++
	}
}

// Games returns the number of games counted.
func (t *Table) Games() int { return t.games }

// Trials returns the number of pairs, or single games, that the statistics rest on.
func (t *Table) Trials() int {
	if t.match.ByPairs {
		return (t.games - len(t.halfPairs)) / 2
	}
	return t.games
}

// Verdict returns the state of the match's SPRT, which is Undecided if it has none.
func (t *Table) Verdict() stats.Verdict {
	if t.match.SPRT == nil {
		return stats.Undecided
	}
	return t.match.SPRT.Verdict(t.llr())
}

func (t *Table) llr() float64 { return t.match.SPRT.LLR(t.sample(&t.tallies[0])) }

func (t *Table) hasQuarters() bool { return t.match.Variant.Rules.StalemateShare%2 == 1 }

// sample returns an engine's trials, on the coarsest scale that the game allows.
func (t *Table) sample(of *tally) stats.Sample {
	counts, sample := of.games[:], stats.Sample{Games: 1}
	if t.match.ByPairs {
		counts, sample.Games = of.pairs[:], 2
	}
	for quarters, count := range counts {
		if quarters%2 == 0 || t.hasQuarters() {
			sample.Counts = append(sample.Counts, count)
		}
	}
	return sample
}

func (t *tally) played() int { return stats.Sample{Counts: t.games[:]}.Trials() }

func (t *tally) points() float64 {
	points := 0.0
	for share, count := range t.games {
		points += position.Share(share).Points() * float64(count)
	}
	return points
}
