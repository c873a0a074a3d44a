package standings

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/rating"
	"halftwist/position"
)

// row is an engine in a tournament's table.
type row struct {
	*Table
	engine, rank int
	rated        rating.Rating
	results      map[result]int
}

// result is some games that ended alike, as one engine sees them.
type result struct {
	side   position.Color
	share  position.Share
	ending referee.Ending
	// guilty is set if the engine forfeited.
	guilty bool
}

// sum adds up the games and the points of the results that are wanted.
func (r *row) sum(wanted func(result) bool) (games int, points float64) {
	for seen, count := range r.results {
		if wanted(seen) {
			games, points = games+count, points+float64(count)*seen.share.Points()
		}
	}
	return games, points
}

// column gives a row's cell.
type column func(r *row) string

func counting(wanted func(result) bool) column {
	return func(r *row) string {
		games, _ := r.sum(wanted)
		return strconv.Itoa(games)
	}
}

func percent(part float64, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*part/float64(max(whole, 1)))
}

// columns are those of Cute Chess's -resultformat, by their names there.
func columns() map[string]column {
	rated := func(cell column) column {
		return func(r *row) string {
			if r.tallies[r.engine].played() == 0 {
				return noValue
			}
			return cell(r)
		}
	}
	forfeits := func(endings ...referee.Ending) column {
		return counting(func(g result) bool { return g.guilty && slices.Contains(endings, g.ending) })
	}
	ended := func(share position.Share, endings ...referee.Ending) column {
		return counting(func(g result) bool { return g.share == share && slices.Contains(endings, g.ending) })
	}
	all := map[string]column{
		"Rank":  func(r *row) string { return strconv.Itoa(r.rank) },
		"Name":  func(r *row) string { return r.tallies[r.engine].name },
		"TC":    func(r *row) string { return r.match.Engines[r.engine].Limits.String() },
		"Elo":   rated(func(r *row) string { return r.rated.Bound.Mark() + figure(r.rated.Elo) }),
		"Error": rated(func(r *row) string { return figure(r.rated.Error) }),
		"Games": counting(func(result) bool { return true }),
		"Pairs": func(r *row) string { return listCounts(r.sample(&r.tallies[r.engine])) },

		"Time": forfeits(referee.TimeForfeit, referee.TimeDraw), "Illegal": forfeits(referee.IllegalMove),
		"Discon": forfeits(referee.Crash, referee.Flood), "Stall": forfeits(referee.Stall), "WrClaim": forfeits(),
		"RegulW": ended(position.Win, referee.Checkmate), "RegulL": ended(position.Loss, referee.Checkmate),
		"OtherW": counting(func(g result) bool { return g.share == position.Win && g.ending != referee.Checkmate }),
		"DStale": counting(func(g result) bool { return g.ending == referee.Stalemate }),
		"DMater": ended(position.Draw, referee.DeadPosition), "DRepet": ended(position.Draw, referee.Repetition),
		"DMoves": ended(position.Draw, referee.NoProgress), "DAdj": ended(position.Draw, referee.AdjudicatedDraw),
		"OtherD": ended(position.Draw, referee.TimeDraw), "DAgree": ended(position.Draw), "DCount": ended(position.Draw),
	}
	for prefix, sides := range map[string][]position.Color{"": {position.White, position.Black}, "w": {position.White}, "b": {position.Black}} {
		scoring := func(shares ...position.Share) func(result) bool {
			return func(g result) bool {
				return slices.Contains(sides, g.side) && (shares == nil || slices.Contains(shares, g.share))
			}
		}
		draws := scoring(position.Quarter, position.Draw, position.ThreeQuarters)
		all[prefix+"W"], all[prefix+"L"], all[prefix+"D"] = counting(scoring(position.Win)), counting(scoring(position.Loss)), counting(draws)
		all[prefix+"Points"] = func(r *row) string {
			_, points := r.sum(scoring())
			return strconv.FormatFloat(points, 'f', -1, 64)
		}
		all[prefix+"Score"] = func(r *row) string {
			games, points := r.sum(scoring())
			return percent(points, games)
		}
		all[prefix+"DScore"] = func(r *row) string {
			games, _ := r.sum(scoring())
			drawn, _ := r.sum(draws)
			return percent(float64(drawn), games)
		}
	}
	return all
}

// expand spells out Cute Chess's names for whole formats and for groups of columns.
func expand(format string) (names []string) {
	const rated = "Rank,Name,Elo,Error,Games,"
	groups := map[string]string{
		"minimal": "Rank,Name", "small": "Rank,Name,Games,Points", "short": "Rank,Name,Elo,Games", "concise": rated,
		"default": rated + "Score,DScore", "with-points": rated + "Points,Score,DScore", "wide": rated + "W,L,D,Points,Score,DScore",
		"wide2": "wide,wScore,bScore", "per-color": rated + "W,L,D,Points,wW,wL,wD,wPoints,bW,bL,bD,bPoints",
		"ordo": "Rank,Name,Elo,Points,Games,Score", "term": rated + "Score,Terminations", "draws": rated + "W,L,D,Points,Score,DrawStats",
		"wide3":        "Rank,Name,TC,Elo,Error,Games,WLDStats,DrawStats,Terminations",
		"WLDStats":     "W,L,D,Points,Score,wW,wL,wD,wPoints,wScore,bW,bL,bD,bPoints,bScore",
		"DrawStats":    "DScore,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD",
		"Terminations": "Time,Illegal,Discon,Stall,WrClaim",
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(format, ",", " ")) {
		if group, isGroup := groups[name]; isGroup {
			names = append(names, expand(group)...)
		} else {
			names = append(names, name)
		}
	}
	return names
}

// CheckFormat refuses a -resultformat that names a column which there is not.
func CheckFormat(format string) error {
	known := columns()
	for _, name := range expand(format) {
		if known[name] == nil {
			return fmt.Errorf("-resultformat: there is no column %.40q; give a format such as default, wide or ordo, or a list of %s",
				name, strings.Join(slices.Sorted(maps.Keys(known)), ","))
		}
	}
	return nil
}

// ranking tabulates the engines by their joint ratings, as "halftwist rate" gives them.
func (t *Table) ranking() string {
	ratings, _ := t.pool.Fit(len(t.tallies), nil) // only an anchor can be refused
	rows := make([]row, len(t.tallies))
	for engine := range rows {
		rows[engine] = row{Table: t, engine: engine, rated: ratings.Players[engine], results: map[result]int{}}
	}
	for players, verdicts := range t.verdicts {
		for verdict, count := range verdicts {
			for side, share := range [2]position.Share{verdict.White, verdict.White.Other()} {
				guilty := verdict.Ending.IsForfeit() && verdict.Culprit == position.Color(side)
				rows[players[side]].results[result{position.Color(side), share, verdict.Ending, guilty}] += count
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.rated.Group, b.rated.Group), cmp.Compare(math.Round(100*b.rated.Elo), math.Round(100*a.rated.Elo)))
	})
	names, known := expand(cmp.Or(t.match.ResultFormat, "default")), columns()
	if t.match.ResultFormat == "" && t.match.ByPairs {
		names = append(names, "Pairs")
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	cells := make([]string, len(names))
	for i, name := range names {
		cells[i] = cmp.Or(map[string]string{"Error": "+/-", "DScore": "Draw", "Pairs": t.pairsLabel()}[name], name)
	}
	fmt.Fprint(table, strings.Join(cells, "\t"))
	for rank, r := range rows {
		r.rank = rank + 1
		for i, name := range names {
			cells[i] = known[name](&r)
		}
		fmt.Fprint(table, "\n", strings.Join(cells, "\t"))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if ratings.Groups > 1 {
		text.WriteString("\nGames do not yet link all the engines, so not all ratings can be compared.")
	}
	return text.String()
}
