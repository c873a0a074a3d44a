package standings

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/position"
)

const (
	rule    = "--------------------------------------------------"
	noValue = "n/a"
)

// Report returns the standings, as lines between two rules.
func (t *Table) Report() string {
	lines := []string{rule}
	if len(t.tallies) == 2 {
		lines = append(lines, t.headToHead()...)
	} else {
		lines = append(lines, t.ranking())
	}
	if test := t.match.SPRT; test != nil {
		llr := t.llr()
		lower, upper := test.Bounds()
		fraction := llr / upper
		if llr < 0 {
			fraction = -llr / lower
		}
		lines = append(lines, fmt.Sprintf("LLR: %s (%s%%) (%.2f, %.2f) %s",
			figure(llr), rounded(100*fraction, 1), lower, upper, t.hypotheses()))
	}
	if t.games > 0 {
		lines = append(lines, "Endings: "+listEndings(t.endings))
	}
	for _, engine := range t.tallies {
		if len(engine.forfeits) > 0 {
			lines = append(lines, fmt.Sprintf("Forfeits by %s: %s", engine.name, listEndings(engine.forfeits)))
		}
	}
	return strings.Join(append(lines, rule), "\n") + "\n"
}

// Conclusion returns the line that closes a match played to its end.
func (t *Table) Conclusion() string {
	switch verdict := t.Verdict(); {
	case t.match.SPRT == nil:
		return "Finished match"
	case verdict == stats.Undecided:
		return fmt.Sprintf("SPRT (%s) is undecided: add -resume and more -rounds to go on\nFinished match", t.hypotheses())
	default:
		return fmt.Sprintf("SPRT (%s) completed - H%d was accepted\nFinished match", t.hypotheses(), verdict-stats.AcceptH0)
	}
}

// Brief returns the first engine's standing in a few characters.
func (t *Table) Brief() string {
	first := &t.tallies[0]
	if first.played() == 0 {
		return "no score yet"
	}
	brief := fmt.Sprintf("score %.1f%%", 100*first.points()/float64(first.played()))
	if t.match.SPRT != nil {
		brief += ", LLR " + figure(t.llr())
	}
	return brief
}

func (t *Table) hypotheses() string {
	return fmt.Sprintf("[%.2f, %.2f]", t.match.SPRT.Elo0, t.match.SPRT.Elo1)
}

func (t *Table) headToHead() []string {
	first := &t.tallies[0]
	sample := t.sample(first)
	middle := len(sample.Counts) / 2
	elo, los := t.describeStrength(sample)
	los += ", DrawRatio: " + percentage(float64(sample.Counts[middle]), sample.Trials())
	if t.match.ByPairs {
		ahead, behind := stats.Sample{Counts: sample.Counts[middle+1:]}, stats.Sample{Counts: sample.Counts[:middle]}
		los += ", PairsRatio: " + ratio(ahead.Trials(), behind.Trials())
	}
	decimals := 1
	if t.hasQuarters() {
		decimals = 2
	}
	lines := []string{t.heading(), elo, los, fmt.Sprintf("Games: %d, Wins: %d, Losses: %d, Draws: %d, Points: %.*f (%s)",
		t.games, first.games[position.Win], first.games[position.Loss], first.games[position.Draw],
		decimals, first.points(), percentage(first.points(), t.games))}
	if t.hasQuarters() {
		lines = append(lines, fmt.Sprintf("Stalemates: %d given (3/4 each), %d suffered (1/4 each)",
			first.games[position.ThreeQuarters], first.games[position.Quarter]))
	}
	if t.match.ByPairs {
		lines = append(lines, fmt.Sprintf("%s: %s, WL/DD Ratio: %s", t.pairsLabel(), listCounts(sample), ratio(first.splitPairs, first.drawnPairs)))
	}
	return lines
}

func (t *Table) pairsLabel() string {
	if t.hasQuarters() {
		return "Pairs(0-2 by 1/4)"
	}
	return "Ptnml(0-2)"
}

func (t *Table) heading() string {
	both := func(values []string, unit string) string {
		values = slices.Compact(slices.Clone(values))
		for i, value := range values {
			if values[i] = value + unit; value == "" {
				values[i] = "NULL"
			}
		}
		return strings.Join(values, " - ")
	}
	engines := t.match.Engines
	terms := []string{both([]string{engines[0].Limits.String(), engines[1].Limits.String()}, ""), both(t.Threads, "t"), both(t.Hash, "MB")}
	if t.match.Book.File != "" {
		terms = append(terms, filepath.Base(t.match.Book.File))
	}
	return fmt.Sprintf("Results of %s vs %s (%s):", engines[0].Name, engines[1].Name, strings.Join(terms, ", "))
}

// describeStrength returns the Elo line and the start of the LOS line.
func (t *Table) describeStrength(sample stats.Sample) (elo, los string) {
	if sample.Varied() {
		e := sample.Estimate()
		return fmt.Sprintf("Elo: %s +/- %s, nElo: %s +/- %s", figure(e.Elo), figure(e.EloError), figure(e.NElo), figure(e.NEloError)),
			fmt.Sprintf("LOS: %.2f %%", 100*e.LOS)
	}
	trial := "game"
	if t.match.ByPairs {
		trial = "pair"
	}
	switch {
	case sample.Trials() == 0:
		elo = "no estimate, as no " + trial + " is complete"
	case sample.Mean() == 1:
		elo = "no upper bound, as " + t.tallies[0].name + " won every game"
	case sample.Mean() == 0:
		elo = "no lower bound, as " + t.tallies[0].name + " lost every game"
	default:
		// Scripts still find the figures, and people are told not to trust the bar.
		why := "every " + trial + " scored the same"
		if t.tallies[0].games[position.Draw] == t.games {
			why = "every game was drawn"
		}
		return fmt.Sprintf("Elo: %s +/- 0.00, nElo: %s (the error is unknown, as %s)", figure(sample.Estimate().Elo), noValue, why), "LOS: " + noValue
	}
	if sample.Trials() > 0 && len(t.halfPairs) > 0 {
		elo += " in complete pairs"
	}
	return "Elo: " + elo, "LOS: " + noValue
}

// ranking tabulates the engines by their joint ratings, as "halftwist rate" gives
// them. The other columns are each engine's results against the rest.
func (t *Table) ranking() string {
	ratings, _ := t.pool.Fit(len(t.tallies), nil) // only an anchor can be refused
	ranked := make([]int, len(t.tallies))
	for number := range ranked {
		ranked[number] = number
	}
	slices.SortStableFunc(ranked, func(a, b int) int {
		first, second := ratings.Players[a], ratings.Players[b]
		return cmp.Or(cmp.Compare(first.Group, second.Group), cmp.Compare(math.Round(100*second.Elo), math.Round(100*first.Elo)))
	})
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "Rank\tName\tElo\t+/-\tnElo\t+/-\tGames\tScore\tDraw")
	if t.match.ByPairs {
		fmt.Fprint(table, "\t", t.pairsLabel())
	}
	for rank, number := range ranked {
		engine, rated := &t.tallies[number], ratings.Players[number]
		sample, played := t.sample(engine), engine.played()
		strength := slices.Repeat([]string{noValue}, 4)
		if played > 0 {
			strength[0], strength[1] = rated.Bound.Mark()+figure(rated.Elo), figure(rated.Error)
		}
		if sample.Varied() {
			e := sample.Estimate()
			strength[2], strength[3] = figure(e.NElo), figure(e.NEloError)
		}
		fmt.Fprintf(table, "\n%d\t%s\t%s\t%d\t%.1f%%\t%.1f%%", rank+1, engine.name, strings.Join(strength, "\t"), played,
			100*engine.points()/float64(max(played, 1)),
			100*float64(sample.Counts[len(sample.Counts)/2])/float64(max(sample.Trials(), 1)))
		if t.match.ByPairs {
			fmt.Fprint(table, "\t", listCounts(sample))
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if ratings.Groups > 1 {
		text.WriteString("\nGames do not yet link all the engines, so not all ratings can be compared.")
	}
	return text.String()
}

func figure(value float64) string {
	if math.IsInf(value, 0) {
		return "unbounded"
	}
	return rounded(value, 2)
}

// rounded never writes a negative zero.
func rounded(value float64, decimals int) string {
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func ratio(numerator, denominator int) string {
	if denominator == 0 {
		return noValue
	}
	return figure(float64(numerator) / float64(denominator))
}

func percentage(part float64, whole int) string {
	if whole == 0 {
		return noValue
	}
	return figure(100*part/float64(whole)) + " %"
}

func listCounts(sample stats.Sample) string {
	texts := make([]string, len(sample.Counts))
	for i, count := range sample.Counts {
		texts[i] = strconv.Itoa(count)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// listEndings puts the commonest first.
func listEndings(counts map[referee.Ending]int) string {
	var texts []string
	for _, ending := range slices.SortedFunc(maps.Keys(counts), func(a, b referee.Ending) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	}) {
		texts = append(texts, fmt.Sprintf("%s %d", ending, counts[ending]))
	}
	return strings.Join(texts, ", ")
}
