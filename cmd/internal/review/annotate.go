package review

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

const (
	signature = " (halftwist):"
	// secondOpinion heads the remark on a move that its author has marked. Under any
	// other heading, the mark is the review's.
	secondOpinion = "Second opinion"
	betterLine    = "Better" + signature
	betterPlies   = 8
)

var (
	headings    = map[pgn.Mark]string{pgn.Dubious: "Inaccuracy", pgn.Mistake: "Mistake", pgn.Blunder: "Blunder"}
	ownRemark   = regexp.MustCompile(` ?\b(Inaccuracy|Mistake|Blunder|` + secondOpinion + `)` + regexp.QuoteMeta(signature) + ` [^.]*\.`)
	evalCommand = regexp.MustCompile(`\[%eval\s+([^\]]*)\]`)
)

// annotate writes a verdict on the first reply to parent, in place of any earlier one.
func annotate(parent *pgn.Node, v Move) {
	node := parent.Children[0]
	for _, remark := range ownRemark.FindAllStringSubmatch(node.Comment, -1) {
		node.Marks = slices.DeleteFunc(node.Marks, func(mark pgn.Mark) bool { return headings[mark] == remark[1] })
	}
	node.Comment = withEval(ownRemark.ReplaceAllString(node.Comment, ""), v.After)
	variations := slices.DeleteFunc(slices.Clone(parent.Children[1:]), isOwnVariation)
	parent.Children = append(parent.Children[:1], variations...)
	if v.Mark == 0 {
		return
	}

	heading := secondOpinion
	if !slices.ContainsFunc(node.Marks, func(mark pgn.Mark) bool { return mark >= pgn.Good && mark <= pgn.Dubious }) {
		heading, node.Marks = headings[v.Mark], slices.Insert(node.Marks, 0, v.Mark)
	}
	node.Comment += " " + heading + signature + " " + v.Remark + "."
	if slices.ContainsFunc(variations, func(first *pgn.Node) bool { return first.Move == v.Best.PV[0] }) {
		return
	}
	last := parent
	for _, m := range v.Best.PV[:min(len(v.Best.PV), betterPlies)] {
		last = last.Add(m)
	}
	parent.Children[len(parent.Children)-1].Before = betterLine
	last.Comment = withEval("", v.Before)
}

// withEval gives a comment one evaluation, where its first one stood or else at its end.
func withEval(comment, eval string) string {
	command := "[%eval " + eval + "]"
	comment = evalCommand.ReplaceAllStringFunc(comment, func(string) (once string) {
		once, command = command, ""
		return once
	})
	return strings.TrimSpace(comment + " " + command)
}

// isOwnVariation reports a better line that nobody has added to.
func isOwnVariation(n *pgn.Node) bool {
	if n.Before != betterLine {
		return false
	}
	for len(n.Children) == 1 && n.Comment == "" && len(n.Marks) == 0 {
		n = n.Children[0]
	}
	return len(n.Children) == 0 && len(n.Marks) == 0 && n.Comment != "" && evalCommand.FindString(n.Comment) == n.Comment
}

// ReadChances returns White's winning chances by the [%eval] in a comment, from
// any program. after is the position that it is about.
func ReadChances(comment string, after position.Position, params *search.Params) (chances float64, ok bool) {
	command := evalCommand.FindStringSubmatch(comment)
	if command == nil {
		return 0, false
	}
	value, _, _ := strings.Cut(strings.TrimSpace(command[1]), ",") // a depth may follow
	if moves, isMate := strings.CutPrefix(value, "#"); isMate {
		n, err := strconv.Atoi(moves)
		if n > 0 || n == 0 && after.State().Turn == position.Black {
			return 1, err == nil
		}
		return -1, err == nil
	}
	const decidedPawns = 1000
	pawns, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(pawns) {
		return 0, false
	}
	return Chances(params.FromCentipawns(int(100 * max(-decidedPawns, min(pawns, decidedPawns))))), true
}
