package habits

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// What a lesson needs. A report compares dozens of rows, and errors come in runs,
// so the usual two standard errors would often find a habit in chance.
const (
	fewestGames    = 5
	fewestMoves    = 50
	fewestErrors   = 8
	leastDeviation = 3.0
	leastRatio     = 1.5
)

// lessons names the row of each table that stands out as bad, the clearest first,
// and then the commonest motif.
func (r *Report) lessons() []string {
	type lesson struct {
		text      string
		deviation float64
	}
	var found []lesson
	for _, t := range []struct {
		rows  []Row
		where string
	}{
		{r.Colours, "As %s"}, {r.Phases, "In the %s"}, {r.Openings, "In %s"},
		{r.TimeLeft, "With %s left"}, {r.TimeSpent, "On moves that took %s"},
	} {
		var all Tally
		for _, row := range t.rows {
			all = all.plus(row.Tally)
		}
		var worst lesson
		for _, row := range t.rows {
			rest := Tally{Moves: all.Moves - row.Moves, Mistakes: all.errors() - row.errors()}
			if d := deviation(row, rest); d >= leastDeviation && d > worst.deviation {
				worst = lesson{fmt.Sprintf(t.where+": %.1f mistakes and blunders in 100 moves (%s in %s), against %.1f otherwise.",
					row.Name, row.ErrorRate, count(row.errors()), count(row.Moves), rest.errorRate()), d}
			}
		}
		if worst.text != "" {
			found = append(found, worst)
		}
	}
	slices.SortStableFunc(found, func(a, b lesson) int { return cmp.Compare(b.deviation, a.deviation) })
	texts := []string{}
	for _, l := range found {
		texts = append(texts, l.text)
	}
	return append(texts, r.motifLessons()...)
}

// deviation is by how many standard errors a row's error rate exceeds that of the
// other moves. It is 0 if there are too few of either, or little between them.
func deviation(row Row, rest Tally) float64 {
	if row.Few || row.errors() < fewestErrors || rest.Moves < fewestMoves || row.ErrorRate < leastRatio*rest.errorRate() {
		return 0
	}
	pooled := row.plus(rest).errorRate()
	return (row.ErrorRate - rest.errorRate()) / math.Sqrt(pooled*(100-pooled)*(1/float64(row.Moves)+1/float64(rest.Moves)))
}

// motifLessons names the commonest motif, if it is clearly ahead of the next.
func (r *Report) motifLessons() []string {
	if len(r.Motifs) == 0 {
		return nil
	}
	first, second := r.Motifs[0], Motif{}
	if len(r.Motifs) > 1 {
		second = r.Motifs[1]
	}
	most, next := float64(first.Allowed+first.Missed), float64(second.Allowed+second.Missed)
	if first.Games < fewestGames || most < fewestErrors || most-next < 2*math.Sqrt(most+next) {
		return nil
	}
	return []string{fmt.Sprintf("The commonest motif is the %s: allowed %s and missed %s, of %s mistakes and blunders.",
		first.Theme, count(first.Allowed), count(first.Missed), count(r.Total.errors()))}
}
