package rate

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
)

// widestCrosstable is the most players that get a column each.
const widestCrosstable = 32

func (r *report) text() string {
	var text strings.Builder
	if r.Groups > 1 {
		fmt.Fprintf(&text, "The players form %s groups that never met, so ratings compare only within a group.\n\n", count(r.Groups))
	}
	meetings := r.Crosstable
	for players := r.Players; len(players) > 0; {
		group := leading(players, func(p *player) bool { return p.Group == players[0].Group })
		met := leading(meetings, func(m *meeting) bool { return m.places[0] <= group[len(group)-1].place })
		if r.Groups > 1 {
			fmt.Fprintf(&text, "Group %d\n", group[0].Group)
		}
		writeTable(&text, func(table io.Writer) { writeRatings(table, group) })
		if len(group) <= widestCrosstable {
			writeTable(&text, func(table io.Writer) { writeCrosstable(table, group, met) })
		} else {
			fmt.Fprintf(&text, "With over %d players, the crosstable is only in the JSON.\n\n", widestCrosstable)
		}
		players, meetings = players[len(group):], meetings[len(met):]
	}
	if slices.ContainsFunc(r.Players, func(p *player) bool { return p.Bound != "" }) {
		text.WriteString("A rating marked > (at least), < (at most) or ~ rests on games that all went one way.\n")
	}
	if r.Repeats > 0 {
		fmt.Fprintf(&text, "Games that repeat an earlier one move for move: %s. They count, but do not narrow the error bars.\n", count(r.Repeats))
	}
	fmt.Fprintf(&text, "Games: %s. Error bars are 95%%. ", count(r.Games))
	if r.Advantage == nil {
		text.WriteString("White's advantage is taken as 0, since these games cannot show it.\n")
	} else {
		fmt.Fprintf(&text, "White's advantage: %s +/- %s, fitted to these games.\n", tenths(r.Advantage.Elo), tenths(r.Advantage.Error))
	}
	return text.String()
}

func leading[T any](items []T, belongs func(T) bool) []T {
	end := 0
	for end < len(items) && belongs(items[end]) {
		end++
	}
	return items[:end]
}

func writeTable(text *strings.Builder, fill func(table io.Writer)) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fill(table)
	_ = table.Flush() // a strings.Builder cannot fail
	text.WriteByte('\n')
}

func writeRatings(table io.Writer, group []*player) {
	fmt.Fprintln(table, "Rank\tName\t    Elo\t   +/-\tGames\tPoints\tScore")
	for i, p := range group {
		bar := tenths(p.Error)
		if p.Anchor {
			bar = "anchor"
		}
		fmt.Fprintf(table, "%d\t%s\t%7s\t%6s\t%s\t%s\t%.1f%%\n", i+1, p.Name, p.Bound.Mark()+tenths(p.Elo), bar,
			count(p.Games), humanize.Commaf(p.Points), 100*p.Points/float64(p.Games))
	}
}

// writeCrosstable shows each row's points and games against each column.
func writeCrosstable(table io.Writer, group []*player, meetings []*meeting) {
	rows, heading := make([][]string, len(group)), "\tHead to head"
	for i := range group {
		rows[i], heading = slices.Repeat([]string{"."}, len(group)), heading+"\t"+strconv.Itoa(i+1)
	}
	for _, m := range meetings {
		first, second := m.places[0]-group[0].place, m.places[1]-group[0].place
		rows[first][second] = humanize.Commaf(m.Points) + "/" + count(m.Games)
		rows[second][first] = humanize.Commaf(float64(m.Games)-m.Points) + "/" + count(m.Games)
	}
	fmt.Fprintln(table, heading)
	for i, p := range group {
		fmt.Fprintf(table, "%d\t%s\t%s\n", i+1, p.Name, strings.Join(rows[i], "\t"))
	}
}

func count(n int) string { return humanize.Comma(int64(n)) }

func tenths(elo float64) string { return strconv.FormatFloat(rounded(elo, 10), 'f', 1, 64) }

// rounded rounds to so many parts of a point, and never to a negative zero.
func rounded(elo, parts float64) float64 {
	if elo = math.Round(elo*parts) / parts; elo != 0 {
		return elo
	}
	return 0
}
