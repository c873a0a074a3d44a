package standings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/position"
)

// This file has the lines of cutechess-cli, as fastchess's -output format=cutechess gives them.

// scoreLine is about the games between two engines, for the one named first on the command line.
func (t *Table) scoreLine(players [2]int) string {
	first, second := min(players[0], players[1]), max(players[0], players[1])
	var score tally
	for verdict, count := range t.verdicts[[2]int{first, second}] {
		score.games[verdict.White] += count
	}
	for verdict, count := range t.verdicts[[2]int{second, first}] {
		score.games[verdict.White.Other()] += count
	}
	wins, losses, games := score.games[position.Win], score.games[position.Loss], score.played()
	return fmt.Sprintf("Score of %s vs %s: %d - %d - %d  [%.3f] %d\n", t.tallies[first].name, t.tallies[second].name,
		wins, losses, games-wins-losses, score.points()/float64(max(games, 1)), games)
}

func (t *Table) cuteChessReport() string {
	if len(t.tallies) > 2 {
		return t.ranking() + "\n"
	}
	first := &t.tallies[0]
	sample, los := t.sample(first), noValue
	elo, _ := t.describeElo(sample)
	if sample.Varied() {
		los = figure(100*sample.Estimate().LOS) + " %"
	}
	text := fmt.Sprintf("Elo difference: %s, LOS: %s, DrawRatio: %s\n", elo, los, percentage(float64(first.games[position.Draw]), t.games))
	if t.match.SPRT == nil {
		return text
	}
	llr := t.llr()
	lower, upper := t.match.SPRT.Bounds()
	text += fmt.Sprintf("SPRT: llr %s (%s%%), lbound %.2f, ubound %.2f", figure(llr), rounded(100*max(llr/lower, llr/upper), 1), lower, upper)
	if verdict := t.Verdict(); verdict != stats.Undecided {
		text += fmt.Sprintf(" - H%d was accepted", verdict-stats.AcceptH0)
	}
	return text + "\n"
}

// outcomes counts the ways in which each engine's games ended.
func (t *Table) outcomes() string {
	counts := make([]map[string]int, len(t.tallies))
	for engine := range counts {
		counts[engine] = map[string]int{}
	}
	for players, verdicts := range t.verdicts {
		for verdict, count := range verdicts {
			for side, share := range [2]position.Share{verdict.White, verdict.White.Other()} {
				counts[players[side]][outcome(verdict, share, t.match.Variant.Rules)] += count
			}
		}
	}
	var text strings.Builder
	for engine, tally := range t.tallies {
		fmt.Fprintf(&text, "Player: %s\n", tally.name)
		for _, outcome := range slices.Sorted(maps.Keys(counts[engine])) {
			fmt.Fprintf(&text, "   \"%s\": %d\n", outcome, counts[engine][outcome])
		}
	}
	return text.String()
}

func outcome(verdict referee.Verdict, share position.Share, rules *position.Rules) string {
	switch {
	case share > position.Draw:
		return "Win: " + verdict.Describe(rules)
	case share < position.Draw:
		return "Loss: " + verdict.Describe(rules)
	}
	return verdict.Describe(rules)
}
