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
	if !t.match.ForFramework { // Fishtest would count a crash for each line that names one
		lines = append(lines, t.endingLines()...)
	}
	return strings.Join(append(lines, rule), "\n") + "\n"
}

func (t *Table) endingLines() (lines []string) {
	if t.games > 0 {
		lines = append(lines, "Endings: "+listEndings(t.endings))
	}
	for _, engine := range t.tallies {
		if len(engine.forfeits) > 0 {
			lines = append(lines, fmt.Sprintf("Forfeits by %s: %s", engine.name, listEndings(engine.forfeits)))
		}
	}
	return lines
}

// conclusion returns the line that closes a match played to its end.
func (t *Table) conclusion() string {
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
	if t.match.ForFramework && t.match.ByPairs {
		whole := *first // Fishtest checks the games against the pairs
		whole.games, first = first.paired, &whole
	}
	lines := []string{t.heading(), elo, los, fmt.Sprintf("Games: %d, Wins: %d, Losses: %d, Draws: %d, Points: %.*f (%s)",
		first.played(), first.games[position.Win], first.games[position.Loss], first.games[position.Draw],
		decimals, first.points(), percentage(first.points(), first.played()))}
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
	both := func(values []string, unit, option string) string {
		values = slices.Compact(slices.Clone(values))
		for i, value := range values {
			if values[i] = value + unit; value == "" {
				values[i] = "no " + option + " option"
			}
		}
		return strings.Join(values, " - ")
	}
	engines := t.match.Engines
	terms := []string{both([]string{engines[0].Limits.String(), engines[1].Limits.String()}, "", ""), both(t.Threads, "t", "Threads"), both(t.Hash, "MB", "Hash")}
	if t.match.Book.File != "" {
		terms = append(terms, filepath.Base(t.match.Book.File))
	}
	return fmt.Sprintf("Results of %s vs %s (%s):", engines[0].Name, engines[1].Name, strings.Join(terms, ", "))
}

// describeStrength returns the Elo line and the start of the LOS line.
func (t *Table) describeStrength(sample stats.Sample) (elo, los string) {
	elo, caveat := t.describeElo(sample)
	switch {
	case sample.Varied():
		e := sample.Estimate()
		return fmt.Sprintf("Elo: %s, nElo: %s +/- %s", elo, figure(e.NElo), figure(e.NEloError)), fmt.Sprintf("LOS: %.2f %%", 100*e.LOS)
	case caveat != "":
		elo += fmt.Sprintf(", nElo: %s (%s)", noValue, caveat)
	}
	return "Elo: " + elo, "LOS: " + noValue
}

// describeElo gives the first engine's lead and its error, in words where they have no
// value. The caveat tells people not to trust a bar that is there for scripts to find.
func (t *Table) describeElo(sample stats.Sample) (elo, caveat string) {
	trial, name := "game", t.tallies[0].name
	if t.match.ByPairs {
		trial = "pair"
	}
	switch {
	case sample.Trials() == 0:
		return "no estimate, as no " + trial + " is complete", ""
	case sample.Mean() == 1:
		elo = "no upper bound, as " + name + " won every game"
	case sample.Mean() == 0:
		elo = "no lower bound, as " + name + " lost every game"
	case !sample.Varied() && t.tallies[0].games[position.Draw] == t.games:
		return figure(0) + " +/- 0.00", "the error is unknown, as every game was drawn"
	case !sample.Varied():
		return figure(sample.Estimate().Elo) + " +/- 0.00", "the error is unknown, as every " + trial + " scored the same"
	case math.IsInf(sample.Estimate().EloError, 0):
		return fmt.Sprintf("%s (too few %ss for an error bar)", figure(sample.Estimate().Elo), trial), ""
	default:
		return figure(sample.Estimate().Elo) + " +/- " + figure(sample.Estimate().EloError), ""
	}
	if len(t.halfPairs) > 0 {
		elo += " in complete pairs"
	}
	return elo, ""
}

func figure(value float64) string { return rounded(value, 2) }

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
