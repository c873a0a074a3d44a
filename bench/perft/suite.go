package perft

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"halftwist/internal/textfile"
	"halftwist/position"
)

const positionFields = 4

//go:embed suites/*.epd
var builtIn embed.FS

// Case is a position with its known counts.
type Case struct {
	// Line is where the case stands in its file, from 1.
	Line     int
	Position position.Position
	Known    []Known
	// FEN is the position as the file gives it.
	FEN string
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
	return readSuite(source, name, parse, true)
}

// ReadSuiteCompact is ReadSuite for large files. It checks each position, but keeps
// only its FEN, which is far smaller than a board, and leaves Position nil.
func ReadSuiteCompact(source io.Reader, name string, parse Parser) ([]Case, error) {
	return readSuite(source, name, parse, false)
}

func readSuite(source io.Reader, name string, parse Parser, keepBoards bool) ([]Case, error) {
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
		if c.Line = lines.Line(); !keepBoards {
			c.Position = nil
		}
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
	// The four fields of EPD are sometimes followed by a spare dash.
	fields := strings.Fields(fen)
	for len(fields) > positionFields && fields[positionFields] == "-" {
		fields = slices.Delete(fields, positionFields, positionFields+1)
	}
	fen = strings.Join(fields, " ")
	pos, _, err := parse(fen)
	if err != nil {
		return Case{}, err
	}
	c := Case{Position: pos, FEN: fen}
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
