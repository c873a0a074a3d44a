package suite

import (
	"bytes"
	"cmp"
	_ "embed" // for the built-in suite
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/variants"
)

const (
	maxMate = 10_000
	// maxFaults is how many bad lines one error lists.
	maxFaults = 10
)

var answerCodes = []string{"bm", "am", "dm"}

// moveNumber matches the start of "1...Qd1+", as books print a solution.
var moveNumber = regexp.MustCompile(`^\d*[.…]+`)

//go:embed mobius.epd
var mobiusSuite []byte

// Case is a position and what solves it. Every condition given must be met.
type Case struct {
	// ID is the record's id, or else its line.
	ID       string
	Line     int
	Position position.Position
	// Best holds the moves of bm, one of which must be played, and Avoid those of am.
	Best, Avoid []position.Move
	// Mate is the moves to the shortest mate, negative if the mover is mated, or 0.
	Mate int
	// Notes tell of rights in the FEN that were dropped.
	Notes []string
	// File is the name that the suite was read under.
	File string
	// MaxPoints is what the best move scores, if the record gives points.
	MaxPoints int

	awards []award
	// fen and variant stand in for Position after ReadCompact.
	fen     string
	variant *variants.Variant
}

// HasAnswer reports whether there is anything to solve. If not, the position is
// only analysed.
func (c *Case) HasAnswer() bool { return len(c.Best)+len(c.Avoid) > 0 || c.Mate != 0 }

func (c *Case) lineName() string { return "line " + strconv.Itoa(c.Line) }

// setUp returns the case with its Position.
func (c *Case) setUp() (_ *Case, err error) {
	if c.Position != nil || c.variant == nil {
		return c, nil
	}
	whole := *c
	whole.Position, _, err = c.variant.Parse(c.fen)
	return &whole, err
}

// BuiltIn returns the suite that ships for a variant.
func BuiltIn(variant *variants.Variant) ([]Case, error) {
	if variant.Name != "mobius" {
		return nil, fmt.Errorf("there is no built-in suite for %s: name an EPD file", variant.Name)
	}
	return Read(bytes.NewReader(mobiusSuite), "mobius.epd", variant)
}

// Read reads a suite. The name is for errors. With a nil variant, each position is
// of the one that its FEN shows.
func Read(source io.Reader, name string, variant *variants.Variant) ([]Case, error) {
	cases, err := ReadCompact(source, name, variant)
	for i := range cases {
		whole, err := cases[i].setUp()
		if err != nil {
			return nil, err
		}
		cases[i] = *whole
	}
	return cases, err
}

// ReadCompact is Read for large files. It keeps each position as text, which is
// far smaller than a board, and leaves Position nil. Run's results have it set up.
func ReadCompact(source io.Reader, name string, variant *variants.Variant) ([]Case, error) {
	var (
		cases  []Case
		faults []error
		notes  []string
		fen    string
		board  = variant
	)
	records := epd.NewReader(source, name, func(text string) (pos position.Position, err error) {
		if fen = text; variant == nil {
			pos, notes, board, err = ParseAny(fen)
			return pos, err
		}
		pos, notes, err = variant.Parse(fen)
		return pos, err
	})
	for len(faults) < maxFaults {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			faults = append(faults, err)
			continue
		}
		c := Case{File: name, Line: record.Line, Position: record.Position, Notes: notes, fen: fen, variant: board}
		if err := c.readAnswers(record); err != nil {
			faults = append(faults, &textfile.Error{Name: name, Line: record.Line, Err: err})
		}
		c.ID, c.Position = cmp.Or(strings.Clone(record.Text("id")), c.lineName()), nil
		cases = append(cases, c)
	}
	if len(cases)+len(faults) == 0 {
		faults = append(faults, &textfile.Error{Name: name, Err: errors.New("there are no positions in it")})
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return cases, nil
}

// ParseAny sets up a position of the variant that its FEN shows: by the shape of the
// board, and on the same board, as a PGN file with no Variant tag would.
func ParseAny(fen string) (pos position.Position, notes []string, variant *variants.Variant, err error) {
	board, _, _ := strings.Cut(strings.TrimSpace(fen), " ")
	nearest := math.MaxInt
	for _, name := range variants.Names() {
		v, _ := variants.Lookup(name)
		if off := abs(strings.Count(v.Rules.StartFEN, "/") - strings.Count(board, "/")); off < nearest {
			variant, nearest = v, off
		}
	}
	if pos, notes, err = variant.Parse(fen); len(notes) > 0 {
		if other, err := variants.SetUp("", fen); err == nil && other.Rules().Name != variant.Name {
			variant, err = variants.Lookup(other.Rules().Name)
			return other, nil, variant, err
		}
	}
	return pos, notes, variant, err
}

func (c *Case) readAnswers(record *epd.Record) error {
	for _, op := range record.Operations {
		if len(op.Operands) == 0 && slices.Contains(answerCodes, strings.ToLower(op.Code)) {
			return fmt.Errorf("%s is followed by no answer", op.Code)
		}
	}
	for _, code := range answerCodes {
		for _, text := range splitList(record.Text(code)) {
			if err := c.readAnswer(code, text); err != nil {
				return fmt.Errorf("%s %.40q: %w", code, text, err)
			}
		}
	}
	if err := c.readAwards(record); err != nil {
		return err
	}
	if len(c.Best) == 0 {
		c.Best = c.topMoves()
	}
	switch {
	case c.HasAnswer() && !c.Position.HasMoves():
		return errors.New("there is no legal move in the position")
	case slices.ContainsFunc(c.Best, func(m position.Move) bool { return slices.Contains(c.Avoid, m) }):
		return errors.New("a move is in both bm and am")
	}
	return nil
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
}

func (c *Case) readAnswer(code, text string) error {
	if digits, isMate := strings.CutPrefix(text, "#"); code == "dm" || code == "bm" && isMate {
		moves, err := strconv.Atoi(digits)
		switch {
		case err != nil || moves == 0 || moves > maxMate || moves < -maxMate:
			return errors.New("a mate is a number of moves, negative if the side to move is mated")
		case c.Mate != 0 && c.Mate != moves:
			return fmt.Errorf("the position is given as mate %d too", c.Mate)
		}
		c.Mate = moves
		return nil
	}
	text = moveNumber.ReplaceAllString(text, "")
	if text == "e.p." || text == "ep" || text == "or" || strings.Trim(text, "!?+") == "" {
		return nil
	}
	m, err := position.ParseSAN(c.Position, text)
	if code == "bm" {
		c.Best = append(c.Best, m)
	} else {
		c.Avoid = append(c.Avoid, m)
	}
	return err
}

// Wanted says what solves the case, such as "Nd5 or a4" or "not Rd1".
func (c *Case) Wanted() string {
	var parts []string
	if len(c.Best) > 0 {
		parts = append(parts, c.listMoves(c.Best))
	}
	if len(c.Avoid) > 0 {
		parts = append(parts, "not "+c.listMoves(c.Avoid))
	}
	if c.Mate != 0 {
		parts = append(parts, fmt.Sprintf("mate %d", c.Mate))
	}
	return strings.Join(parts, ", ")
}

func (c *Case) listMoves(moves []position.Move) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = position.FormatSAN(c.Position, m)
	}
	return strings.Join(texts, " or ")
}
