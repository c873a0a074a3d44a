package perft

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/textfile"
)

//go:embed suites/*.epd
var builtIn embed.FS

// Case is a position with its known counts.
type Case struct {
	// Line is where the case stands in its file, from 1.
	Line     int
	Position position.Position
	Known    []Known
}

// Known is the right count at one depth.
type Known struct {
	Depth int
	Nodes uint64
}

// Parser sets up a position from a FEN, as variants.Variant.Parse does.
type Parser func(fen string) (pos position.Position, notes []string, err error)

// BuiltInSuite returns the suite that ships for the variant of the given name.
func BuiltInSuite(variant string, parse Parser) ([]Case, error) {
	text, err := builtIn.ReadFile("suites/" + variant + ".epd")
	if err != nil {
		return nil, fmt.Errorf("there is no built-in perft suite for %s", variant)
	}
	return ReadSuite(bytes.NewReader(text), variant+".epd", parse)
}

// ReadSuite reads lines of the form "FEN ;D1 20 ;D2 400". It skips blank lines
// and comments, which start with "#". The name is for errors.
func ReadSuite(source io.Reader, name string, parse Parser) ([]Case, error) {
	var cases []Case
	lines := textfile.NewScanner(source, name)
	for lines.Scan() {
		text, _, _ := strings.Cut(lines.Text(), "#")
		if strings.Trim(text, "; \t") == "" {
			continue
		}
		c, err := parseCase(text, parse)
		if err != nil {
			return nil, lines.ErrorAt(lines.Line(), err)
		}
		c.Line = lines.Line()
		cases = append(cases, c)
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if len(cases) == 0 {
		return nil, lines.ErrorAt(0, errors.New("there are no positions in it"))
	}
	return cases, nil
}

func parseCase(text string, parse Parser) (Case, error) {
	fen, counts, _ := strings.Cut(text, ";")
	pos, _, err := parse(strings.TrimSpace(fen))
	if err != nil {
		return Case{}, err
	}
	c := Case{Position: pos}
	for field := range strings.SplitSeq(counts, ";") {
		words := strings.Fields(field)
		if len(words) == 0 {
			continue
		}
		known, ok := parseKnown(words)
		if !ok {
			return Case{}, fmt.Errorf("%.40q is not a depth from 0 to %d and a count, such as \"D2 400\"",
				strings.TrimSpace(field), MaxDepth)
		}
		c.Known = append(c.Known, known)
	}
	if len(c.Known) == 0 {
		return Case{}, errors.New(`the position has no counts: write them as in "FEN ;D1 20 ;D2 400"`)
	}
	return c, nil
}

func parseKnown(words []string) (Known, bool) {
	digits, marked := strings.CutPrefix(strings.ToUpper(words[0]), "D")
	if !marked || len(words) != 2 {
		return Known{}, false
	}
	depth, depthErr := strconv.Atoi(digits)
	nodes, nodesErr := strconv.ParseUint(words[1], 10, 64)
	return Known{depth, nodes}, depthErr == nil && nodesErr == nil && depth >= 0 && depth <= MaxDepth
}
