package spsa

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

// Heading tells of the tune, and of any departure from its input.
func (t *Tuner) Heading() string {
	text := fmt.Sprintf("Parameters: %d, pairs of games: %d\n", len(t.values), t.pairs)
	least := t.plan.leastRate(t.pairs)
	if slices.ContainsFunc(t.plan.Params, func(p Param) bool { return p.Rate < least }) {
		text += fmt.Sprintf("For a tune this short, r_end is raised to %.2g and c_end widened; -spsa boost=false keeps them\n", least)
	}
	return text
}

// shown has the digits that a person needs to see a parameter move.
func (t *Tuner) shown(i int, values []float64) string {
	return t.plan.Params[i].approximate(values[i], 5)
}

// Brief lists the values on one line.
func (t *Tuner) Brief() string {
	var parts []string
	for i, param := range t.plan.Params {
		parts = append(parts, param.Name+" "+t.shown(i, t.values))
	}
	return strings.Join(parts, ", ")
}

// Report returns each parameter's path, and the values as the next tune's input
// and as the options of an engine.
func (t *Tuner) Report() string {
	path := t.path
	if path[len(path)-1].done < t.done {
		path = append(slices.Clone(path), stage{t.done, t.values})
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nAfter pairs")
	for _, stage := range path {
		fmt.Fprint(table, "\t", stage.done)
	}
	var lines, options, inert, unsure []string
	for i, param := range t.plan.Params {
		fmt.Fprint(table, "\n", param.Name)
		for _, stage := range path {
			fmt.Fprint(table, "\t", t.shown(i, stage.values))
		}
		value := t.values[i]
		// The pull is in standard errors of chance. A strong one outweighs the trials,
		// which cannot see what acts only on a clock.
		switch pull := math.Abs(t.pulls[i]) / math.Sqrt(max(t.scatter, 1)); {
		case t.Inert[i] && pull < 3:
			value, inert = param.Start, append(inert, param.Name)
		case pull < 2:
			unsure = append(unsure, param.Name)
		}
		lines = append(lines, param.line(value))
		option := "option." + param.Name + "=" + param.Format(value)
		if strings.Contains(option, " ") {
			option = `"` + option + `"`
		}
		options = append(options, option)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if len(inert)+len(unsure) > 0 {
		text.WriteString("\n")
	}
	if len(inert) > 0 {
		text.WriteString("\nNot fitted, and left at the start, as neither the trials nor the tune show any effect: " + strings.Join(inert, ", "))
	}
	if len(unsure) > 0 {
		text.WriteString("\nNot fitted, as these games show no effect that chance would not give too: " + strings.Join(unsure, ", "))
	}
	return fmt.Sprintf("%s\n\nAs the input of another tune:\n%s\n\nAs the options of an -engine:\n%s\n",
		text.String(), strings.Join(lines, "\n"), strings.Join(options, " "))
}
