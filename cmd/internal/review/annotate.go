package review

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/position/pgn"
)

const (
	signature = " (halftwist):"
	// secondOpinion heads the remark on a move that its author has marked. Under any
	// other heading, the mark is the review's.
	secondOpinion  = "Second opinion"
	betterLine     = "Better" + signature
	refutationLine = "Refutation" + signature
	finishLine     = "Finish" + signature
	// unplayedMate heads the remark on a game that stops short of a mate.
	unplayedMate = "Final position"
	// shownPlies is the length of a line, unless its point lies further on.
	shownPlies = 8
)

// storedRemarks are the other sentences that files from halftwist 1.1 hold.
const storedRemarks = `(?:White|Black) (?:had mate in \d+|could have taken \w+'s [a-z]+ on \w+) with [\w=+#-]+` +
	`|that lets (?:White|Black) mate in \d+|that leaves \w+'s [a-z]+ on \w+ undefended|that lets \w+'s [a-z]+ take \w+'s [a-z]+ on \w+`

var headings = map[pgn.Mark]string{pgn.Dubious: "Inaccuracy", pgn.Mistake: "Mistake", pgn.Blunder: "Blunder"}

// ownRemark matches a remark only word for word, so one that has been edited is its editor's.
var ownRemark = sync.OnceValue(func() *regexp.Regexp {
	remark := `\b(Inaccuracy|Mistake|Blunder|` + secondOpinion + `|` + unplayedMate + `)` + regexp.QuoteMeta(signature) +
		` (?:(?:` + rulingPattern + `; )?` + tactics.Pattern() + `|` + storedRemarks + `)\.`
	return regexp.MustCompile(`\s*` + strings.ReplaceAll(remark, " ", `\s+`) + `(\s|$)`)
})

// annotate writes a verdict on the first reply to parent, in place of any earlier one.
func annotate(parent *pgn.Node, v Move) {
	node := parent.Children[0]
	before, after := cutRemark(node)
	parent.Children = append(parent.Children[:1], slices.DeleteFunc(parent.Children[1:], isOwnVariation)...)
	switch {
	case v.finish != "":
		node.Comment = pgn.Join(before, unplayedMate+signature+" "+v.finish+".") + after
		if !hasLine(parent.Children[1:], v.Played.PV[:2]) {
			addLine(parent, finishLine, v.Played.PV, v.After)
		}
		return
	case v.Mark == 0:
		node.Comment = strings.TrimSpace(before + after)
		return
	}

	heading := secondOpinion
	if !slices.ContainsFunc(node.Marks, func(mark pgn.Mark) bool { return mark >= pgn.Good && mark <= pgn.Dubious }) {
		heading, node.Marks = headings[v.Mark], slices.Insert(node.Marks, 0, v.Mark)
	}
	node.Comment = pgn.Join(before, heading+signature+" "+v.Remark+".") + after

	if better := v.Best.PV; !hasLine(parent.Children[1:], better[:1]) {
		addLine(parent, betterLine, better[:min(len(better), max(v.chance, shownPlies))], v.Before)
	}
	// A small slip, or a move that only lets a chance go, has no refutation to speak of.
	played, harmless := v.Played.PV, v.Mark == pgn.Dubious || v.chance > 0 && Chances(v.Played.Score) > -mistakeLoss
	if len(played) < 2 || v.punishment == 0 && harmless {
		return
	}
	if played = played[:min(len(played), max(v.punishment+1, shownPlies))]; !isPlayedOut(parent, played) && !hasLine(parent.Children[1:], played[:2]) {
		addLine(parent, refutationLine, played, v.After)
	}
}

// cutRemark returns a node's comment on either side of the review's remark, and takes
// away the mark that came with that.
func cutRemark(node *pgn.Node) (before, after string) {
	if !strings.Contains(node.Comment, strings.TrimSpace(signature)) {
		return node.Comment, ""
	}
	at := ownRemark().FindStringSubmatchIndex(node.Comment)
	if at == nil {
		return node.Comment, ""
	}
	heading := node.Comment[at[2]:at[3]]
	node.Marks = slices.DeleteFunc(node.Marks, func(mark pgn.Mark) bool { return headings[mark] == heading })
	return node.Comment[:at[0]], node.Comment[at[4]:]
}

// hasLine reports whether the moves can be followed from one of the nodes.
func hasLine(nodes []*pgn.Node, moves []position.Move) bool {
	return len(moves) == 0 || slices.ContainsFunc(nodes, func(n *pgn.Node) bool { return n.Move == moves[0] && hasLine(n.Children, moves[1:]) })
}

// isPlayedOut reports whether the game itself goes on from n with these moves.
func isPlayedOut(n *pgn.Node, moves []position.Move) bool {
	return len(moves) == 0 || len(n.Children) > 0 && n.Children[0].Move == moves[0] && isPlayedOut(n.Children[0], moves[1:])
}

func addLine(parent *pgn.Node, title string, moves []position.Move, eval string) {
	last := parent.Add(moves[0])
	last.Before = title
	for _, m := range moves[1:] {
		last = last.Add(m)
	}
	last.Comment = evalText(eval)
}

// isOwnVariation reports a line of the review's that nobody has added to.
func isOwnVariation(n *pgn.Node) bool {
	if title := strings.Join(strings.Fields(n.Before), " "); title != betterLine && title != refutationLine && title != finishLine {
		return false
	}
	for len(n.Marks) == 0 && n.After == "" && n.Escapes == "" {
		if len(n.Children) == 0 {
			return n.Comment != "" && evalCommand.FindString(n.Comment) == n.Comment
		}
		if len(n.Children) > 1 || n.Comment != "" || n.Children[0].Before != "" {
			break
		}
		n = n.Children[0]
	}
	return false
}
