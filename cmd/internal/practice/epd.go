package practice

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"halftwist/cmd/internal/suite"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/variants"
)

// Writer writes puzzles as EPD, each position once.
type Writer struct {
	to   io.Writer
	seen map[string]bool
}

// NewWriter returns a writer that makes one call of to.Write for each puzzle.
func NewWriter(to io.Writer) *Writer { return &Writer{to, map[string]bool{}} }

// Count returns how many puzzles have been written.
func (w *Writer) Count() int { return len(w.seen) }

// Write adds the puzzles that are new.
func (w *Writer) Write(puzzles []Puzzle) error {
	for _, p := range puzzles {
		if w.seen[p.Key()] {
			continue
		}
		record, err := p.record()
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w.to, record.String()+"\n"); err != nil {
			return err
		}
		w.seen[p.Key()] = true
	}
	return nil
}

// The comments of an EPD line that are ours begin with these, since other files use
// the same opcodes for anything.
const (
	themeLabel = "theme: "
	lastLabel  = "last move: "
	mateLabel  = "mate in "
	whyLabel   = "why: "
)

// record writes the puzzle for a test suite. A mate is only a comment, since dm
// would claim that it is proved to be the shortest.
func (p Puzzle) record() (*epd.Record, error) {
	g, err := p.Game()
	if err != nil {
		return nil, err
	}
	record := &epd.Record{Position: g.Position()}
	add := func(code string, operands ...string) {
		if len(operands) > 0 && operands[0] != "" {
			record.Operations = append(record.Operations, epd.Operation{Code: code, Operands: operands})
		}
	}
	add("bm", p.Answers...)
	add("sm", p.Played)
	add("pv", p.Line...)
	add("id", textfile.Unescape(p.Source))
	if p.Theme != "" {
		add("c0", themeLabel+p.Theme)
	}
	if p.Mate > 0 {
		add("c1", mateLabel+strconv.Itoa(p.Mate))
	}
	if len(p.Last) > 0 {
		add("c2", lastLabel+strings.Join(p.Last, " "))
	}
	if p.Why != "" {
		add("c3", whyLabel+p.Why)
	}
	return record, nil
}

// readEPD reads puzzles for any boards. Each needs a best move.
func readEPD(source io.Reader, name string) (puzzles []Puzzle, err error) {
	for records := epd.NewReader(source, name, anyBoard); ; {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return puzzles, nil
		}
		if err != nil {
			return nil, err
		}
		p, err := puzzleOf(record)
		if err == nil && len(puzzles) == MostCards {
			err = errTooMany
		}
		if err != nil {
			return nil, &textfile.Error{Name: name, Line: record.Line, Err: err}
		}
		puzzles = append(puzzles, p)
	}
}

func anyBoard(fen string) (position.Position, error) {
	pos, _, _, err := suite.ParseAny(fen)
	return pos, err
}

func puzzleOf(record *epd.Record) (Puzzle, error) {
	pos := record.Position
	labelled := func(code, label string) string {
		if text, ok := strings.CutPrefix(strings.Join(strings.Fields(record.Text(code)), " "), label); ok {
			return text
		}
		return ""
	}
	p := Puzzle{
		Variant: pos.Rules().Name, FEN: pos.FEN(), Source: textfile.Escape(record.Text("id")), Theme: labelled("c0", themeLabel), Why: labelled("c3", whyLabel),
		Line: position.FormatLine(pos, parseLine(pos, record.Operands("pv"))), Last: strings.Fields(labelled("c2", lastLabel)),
	}
	mate := cmp.Or(record.Text("dm"), labelled("c1", mateLabel))
	for text := range strings.FieldsSeq(strings.ReplaceAll(record.Text("bm"), ",", " ")) {
		if moves, isMate := strings.CutPrefix(text, "#"); isMate {
			mate = moves
			continue
		}
		m, err := position.ParseSAN(pos, text)
		if err != nil {
			return p, fmt.Errorf("bm %.24q: %w", text, err)
		}
		p.Answers = append(p.Answers, position.FormatSAN(pos, m))
	}
	if len(p.Answers) == 0 {
		return p, errors.New("a puzzle needs a best move, as in: bm Nf3;")
	}
	if moves, err := strconv.Atoi(mate); err == nil {
		p.Mate = max(moves, 0)
	}
	if played := parseLine(pos, record.Operands("sm")); len(played) > 0 && !isAmong(pos, played[0], p.Answers...) {
		p.Played = position.FormatSAN(pos, played[0])
	}
	_, err := p.Game()
	return p, err
}

//go:embed starters/*.epd
var starters embed.FS

// Starters returns the puzzles that ship for a variant, or with "" for chess.
func Starters(variant string) ([]Puzzle, error) {
	v, err := variants.Lookup(cmp.Or(variant, variants.Names()[0]))
	if err != nil {
		return nil, err
	}
	text, err := starters.ReadFile("starters/" + v.Name + ".epd")
	if err != nil {
		return nil, fmt.Errorf("there is no starter set for %s", v.Name)
	}
	puzzles, err := readEPD(bytes.NewReader(text), "the starter set")
	for i := range puzzles {
		puzzles[i].Variant = v.Name // once castling is over, Chess960 looks like chess
	}
	return puzzles, err
}
