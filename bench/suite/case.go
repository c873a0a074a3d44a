package suite

import (
	"bytes"
	_ "embed" // for the built-in suite
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/position/textfile"
	"halftwist/variants"
)

const (
	maxMate = 10_000
	// maxFaults is how many bad lines one error lists.
	maxFaults = 10
)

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
}

// BuiltIn returns the suite that ships for a variant.
func BuiltIn(variant *variants.Variant) ([]Case, error) {
	if variant.Name != "mobius" {
		return nil, fmt.Errorf("there is no built-in suite for %s: name an EPD file", variant.Name)
	}
	return Read(bytes.NewReader(mobiusSuite), "mobius.epd", variant)
}

// Read reads a suite, in which every record needs bm, am or dm. The name is for errors.
func Read(source io.Reader, name string, variant *variants.Variant) ([]Case, error) {
	var (
		cases  []Case
		faults []error
		notes  []string
	)
	records := epd.NewReader(source, name, func(fen string) (pos position.Position, err error) {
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
		c := Case{ID: record.Text("id"), Line: record.Line, Position: record.Position, Notes: notes}
		if err := c.readAnswers(record); err != nil {
			faults = append(faults, &textfile.Error{Name: name, Line: record.Line, Err: err})
		}
		if c.ID == "" {
			c.ID = "line " + strconv.Itoa(c.Line)
		}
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

func (c *Case) readAnswers(record *epd.Record) error {
	for _, code := range []string{"bm", "am", "dm"} {
		for _, text := range strings.FieldsFunc(record.Text(code), func(r rune) bool { return r == ' ' || r == ',' }) {
			if err := c.readAnswer(code, text); err != nil {
				return fmt.Errorf("%s %.40q: %w", code, text, err)
			}
		}
	}
	switch {
	case len(c.Best)+len(c.Avoid) == 0 && c.Mate == 0:
		return errors.New("there is nothing to solve: the position needs bm, am or dm")
	case !c.Position.HasMoves():
		return errors.New("there is no legal move in the position")
	case slices.ContainsFunc(c.Best, func(m position.Move) bool { return slices.Contains(c.Avoid, m) }):
		return errors.New("a move is in both bm and am")
	}
	return nil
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
	if text == "e.p." || text == "ep" || strings.Trim(text, "!?+") == "" {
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
