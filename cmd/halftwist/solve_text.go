package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"halftwist/position"
	"halftwist/position/pgn"
)

// text writes the solution for people.
func (s solution) text() string {
	var out strings.Builder
	pos := s.problem.Position.Clone()
	if s.problem.ID != "" {
		fmt.Fprintf(&out, "%s: %s\n", oneLine(s.problem.ID), pos.FEN())
	}
	fmt.Fprintln(&out, s.verdict("\n"))
	moves := s.tree.Children
	firstTry := slices.IndexFunc(moves, func(n *pgn.Node) bool { return slices.Contains(n.Marks, pgn.Mistake) })
	if firstTry < 0 {
		firstTry = len(moves)
	}
	for _, part := range []struct {
		head  string
		moves []*pgn.Node
	}{{"", moves[:firstTry]}, {"Tries:\n", moves[firstTry:]}} {
		if len(part.moves) > 0 {
			fmt.Fprintf(&out, "\n%s%s\n", part.head, strings.Join(treeLines(pos, part.moves, false), "\n"))
		}
	}
	if s.problem.ID != "" {
		fmt.Fprintln(&out)
	}
	return out.String()
}

// verdict says what is proved, in sentences joined by gap.
func (s solution) verdict(gap string) string {
	pos, proof := s.problem.Position, s.proof
	head, noun, subject := "Mate", "Key", ""
	if s.task.Defend {
		head, noun, subject = "Mated", "Longest defence", " for "+pos.State().Turn.Other().String()
	}
	var said []string
	switch {
	case !pos.HasMoves():
		said = append(said, "No mate to find: "+position.Judge(pos).Describe(pos.Rules())+".")
	case proof.Mate != 0:
		said = append(said, fmt.Sprintf("%s in %d, and none shorter.", head, proof.Mate))
	case proof.Settled > 0:
		said = append(said, fmt.Sprintf("No mate in %d%s.", proof.Settled, subject))
	}
	if len(proof.Keys) > 0 {
		keys := make([]string, len(proof.Keys))
		for i, line := range proof.Keys {
			keys[i] = fmt.Sprintf("%s (%s)", position.FormatSAN(pos, line[0]), pos.FormatMove(line[0]))
		}
		said = append(said, english.PluralWord(len(keys), noun, "")+": "+strings.Join(keys, ", ")+".")
	}
	switch {
	case !proof.Done && proof.Mate != 0:
		said = append(said, fmt.Sprintf("Out of time: there may be other %ss.", strings.ToLower(noun)))
	case !proof.Done:
		said = append(said, fmt.Sprintf("Out of time: a length of %d or more is undecided.", proof.Settled+1))
	case !s.whole:
		said = append(said, "The solution is cut short, for time or for size.")
	}
	if s.refutesLength() {
		said = append(said, fmt.Sprintf("The length given, %d, is wrong.", s.problem.Mate))
	}
	for _, m := range s.refutedMoves() {
		format := "The best move given, %s, is not a %s."
		if slices.Contains(s.problem.Avoid, m) {
			format = "The move to avoid, %s, is a %s."
		}
		said = append(said, fmt.Sprintf(format, position.FormatSAN(pos, m), strings.ToLower(noun)))
	}
	return strings.Join(said, gap)
}

// treeLines writes some alternatives, each on a line for as long as play does not
// branch. Moves with the same play after them share a line. afterMove is whether
// they go on from a move on the same line.
func treeLines(pos position.Position, nodes []*pgn.Node, afterMove bool) (lines []string) {
	number := fmt.Sprintf("%d. ", pos.State().MoveNumber())
	if pos.State().Turn == position.Black {
		if number = fmt.Sprintf("%d... ", pos.State().MoveNumber()); afterMove {
			number = ""
		}
	}
	var plays []string
	moves := map[string][]string{}
	for _, node := range nodes {
		move := position.FormatSAN(pos, node.Move)
		for _, mark := range node.Marks {
			move += mark.String()
		}
		play := playAfter(pos, node)
		if moves[play] == nil {
			plays = append(plays, play)
		}
		moves[play] = append(moves[play], move)
	}
	for _, play := range plays {
		lines = append(lines, strings.Split(number+strings.Join(moves[play], ", ")+play, "\n")...)
	}
	return lines
}

// playAfter writes what follows a move, starting on the move's own line.
func playAfter(pos position.Position, node *pgn.Node) (text string) {
	const indent = "\n    "
	if node.Comment != "" {
		text = " (" + node.Comment + ")"
	}
	if len(node.Children) == 0 {
		return text
	}
	node.Play(pos)
	defer node.Unplay(pos)
	ends := !slices.ContainsFunc(node.Children, func(n *pgn.Node) bool { return len(n.Children) > 0 })
	if len(node.Children) == 1 || ends {
		return text + " " + strings.Join(treeLines(pos, node.Children, text == ""), "\n")
	}
	return text + indent + strings.Join(treeLines(pos, node.Children, false), indent)
}
