package review

import (
	"fmt"
	"hash/crc32"
	"math"
	"regexp"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

// An [%eval] has no room for a signature, so a tag tells which are the review's. Its
// value is a version, a checksum of those evaluations, their plies, and the engine:
// "1 9f3ab2c1 1-40,42 halftwist". If the checksum fails, none of them counts as ours.
const (
	evalsTag     = "HalftwistEvals"
	evalsVersion = "1"
)

var evalCommand = regexp.MustCompile(`\[%eval\s+([^\]]*)\]`)

func evalText(eval string) string { return "[%eval " + eval + "]" }

// writeEvals gives each move of the main line an evaluation, unless it has one that
// the review did not write.
func writeEvals(g *pgn.Game, line []*pgn.Node, moves []Move, engine string) {
	ours := ownEvals(g.Tag(evalsTag), line)
	for i, node := range line {
		switch command := evalText(moves[i].After); {
		case ours[i]:
			node.Comment = strings.Replace(node.Comment, evalCommand.FindString(node.Comment), command, 1)
		case !evalCommand.MatchString(node.Comment):
			node.Comment, ours[i] = pgn.Join(node.Comment, command), true
		}
	}
	if plies := formatPlies(ours); plies != "" {
		g.SetTag(evalsTag, strings.Join([]string{evalsVersion, checksum(line, ours), plies, engine}, " "))
	}
}

// ownEvals reports, for each move, whether its first evaluation is the review's.
func ownEvals(tag string, line []*pgn.Node) []bool {
	ours, none := make([]bool, len(line)), make([]bool, len(line))
	fields := strings.Fields(tag)
	if len(fields) < 3 || fields[0] != evalsVersion {
		return none
	}
	next := 1
	for span := range strings.SplitSeq(fields[2], ",") {
		var first, last int
		if read, _ := fmt.Sscanf(span, "%d-%d", &first, &last); read == 1 {
			last = first
		}
		if first < next || last < first || last > len(line) {
			return none
		}
		for next = first; next <= last; next++ {
			ours[next-1] = true
		}
	}
	if checksum(line, ours) != fields[1] {
		return none
	}
	return ours
}

func checksum(line []*pgn.Node, ours []bool) string {
	sum := crc32.NewIEEE()
	for i, node := range line {
		if ours[i] {
			fmt.Fprintln(sum, strings.Fields(evalCommand.FindString(node.Comment)))
		}
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// formatPlies writes a set as "1-40,42".
func formatPlies(set []bool) string {
	var spans []string
	for i := 0; i < len(set); i++ {
		if !set[i] {
			continue
		}
		span := strconv.Itoa(i + 1)
		if i+1 < len(set) && set[i+1] {
			for i+1 < len(set) && set[i+1] {
				i++
			}
			span += "-" + strconv.Itoa(i+1)
		}
		spans = append(spans, span)
	}
	return strings.Join(spans, ",")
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
