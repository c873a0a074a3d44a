package habits

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"halftwist/internal/textfile"
)

// The terminal's table is short. The JSON has the rest.
const (
	costliestShown = 5
	openingsShown  = 6
	nameWidth      = 34
)

// WriteText writes the report as a short table.
func (r Report) WriteText(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s %s, %s %s, accuracy %.0f%%\n", cmp.Or(r.Player, "Everyone"),
		count(r.Total.Games), english.PluralWord(r.Total.Games, "game", ""),
		count(r.Total.Moves), english.PluralWord(r.Total.Moves, "move", ""), r.Total.Accuracy)
	if len(r.Costliest) > 0 {
		b.WriteString("\nCostliest positions\n")
	}
	for _, e := range r.Costliest[:min(len(r.Costliest), costliestShown)] {
		fmt.Fprintf(&b, "  %s (%s to %s) in %s\n    %s\n    %s\n", e.Move, e.Before, e.After, e.Game, e.Remark, e.FEN)
	}
	r.writeTallies(&b)
	if len(r.Motifs) > 0 {
		fmt.Fprintf(&b, "\n%-*s %6s %7s %7s\n", nameWidth, "Motif", "Games", "Allowed", "Missed")
	}
	for _, m := range r.Motifs {
		fmt.Fprintf(&b, "  %-*s %6s %7s %7s\n", nameWidth-2, m.Theme, count(m.Games), count(m.Allowed), count(m.Missed))
	}
	switch {
	case len(r.Lessons) > 0:
		fmt.Fprintf(&b, "\nWhat stands out\n  %s\n", strings.Join(r.Lessons, "\n  "))
	case r.Total.Few:
		fmt.Fprintf(&b, "\nToo few games to draw a lesson from: that takes %d games and %d moves.\n", fewestGames, fewestMoves)
	default:
		b.WriteString("\nNothing stands out by more than chance would give.\n")
	}
	_, err := io.WriteString(w, textfile.Unescape(b.String()))
	return err
}

func (r Report) writeTallies(b *strings.Builder) {
	const columns = "%-*s %6s %7s %8s %5s %5s %5s %5s"
	fmt.Fprintf(b, "\n"+columns+"\n", nameWidth, "", "Games", "Moves", "Accuracy", "?!", "?", "??", "Score")
	anyFew := false
	write := func(name string, row Row) {
		accuracy, score := fmt.Sprintf("%.0f%% ", row.Accuracy), ""
		if row.Few {
			accuracy, anyFew = strings.TrimSpace(accuracy)+"*", true
		}
		if row.Finished > 0 {
			score = fmt.Sprintf("%.0f%%", 100*row.Points/float64(row.Finished))
		}
		if runes := []rune(name); len(runes) > nameWidth { // the end says which colour
			name = string(runes[:nameWidth-11]) + "…" + string(runes[len(runes)-10:])
		}
		line := fmt.Sprintf(columns, nameWidth, name, count(row.Games), count(row.Moves), accuracy,
			count(row.Inaccuracies), count(row.Mistakes), count(row.Blunders), score)
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	write("All moves", r.Total)
	if len(r.Boards) == 1 {
		r.Boards = nil
	}
	openings := "Opening"
	if len(r.Openings) > openingsShown {
		openings = fmt.Sprintf("Opening (the commonest %d of %s)", openingsShown, count(len(r.Openings)))
		r.Openings = r.Openings[:openingsShown]
	}
	for _, section := range []struct {
		title string
		rows  []Row
	}{{"Colour", r.Colours}, {"Board", r.Boards}, {"Phase", r.Phases}, {openings, r.Openings}, {"Time left on the clock", r.TimeLeft}, {"Time spent on the move", r.TimeSpent}} {
		if len(section.rows) > 0 {
			b.WriteString(section.title + "\n")
		}
		for _, row := range section.rows {
			write("  "+row.Name, row)
		}
	}
	if anyFew {
		b.WriteString("* too few to judge by\n")
	}
}
