package spsa

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"halftwist/internal/textfile"
)

const (
	maxParams = 10_000
	// maxSize keeps whole numbers exact, and every product finite.
	maxSize = 1e15
	form    = "name, int|float, start, min, max, c_end, r_end"
)

// Param is one line of a tune's input. Its JSON is part of a tune's fingerprint.
type Param struct {
	Name            string
	Whole           bool
	Start, Min, Max float64
	// Nudge is how far the last pair's engines stand from the value (c_end), and
	// Rate the share of that by which one game's lead then moves it (r_end).
	Nudge, Rate float64
}

// Format writes a value as the engine is sent it.
func (p *Param) Format(value float64) string {
	if p.Whole {
		return strconv.FormatInt(int64(math.Round(value)), 10)
	}
	return p.approximate(value, 1000)
}

// approximate writes a value to within one part in so many of the nudge.
func (p *Param) approximate(value, parts float64) string {
	return strconv.FormatFloat(value, 'f', max(int(math.Ceil(math.Log10(parts)-math.Log10(p.Nudge))), 0), 64)
}

// line returns the input of a tune that starts from a value.
func (p *Param) line(start float64) string {
	fields := []string{p.Name, "float", p.Format(start)}
	if p.Whole {
		fields[1] = "int"
	}
	for _, number := range []float64{p.Min, p.Max, p.Nudge, p.Rate} {
		fields = append(fields, strconv.FormatFloat(number, 'f', -1, 64))
	}
	return strings.Join(fields, ", ")
}

func (p *Param) clamp(value float64) float64 { return min(max(value, p.Min), p.Max) }

// Read reads OpenBench's lines, or Fishtest's, which have no type and are whole
// numbers. It passes over blank lines, headings, and comments that start with #.
func Read(source io.Reader, name string) ([]Param, error) {
	var params []Param
	seen := map[string]int{}
	lines := textfile.NewScanner(source, name)
	for lines.Scan() {
		line, _, _ := strings.Cut(lines.Text(), "#")
		line = strings.Trim(line, " \t,;")
		if isHeading := strings.HasSuffix(strings.ToLower(line), "r_end"); line == "" || isHeading {
			continue
		}
		param, err := parse(line)
		key := strings.ToLower(param.Name)
		switch {
		case err != nil:
			return nil, lines.ErrorAt(lines.Line(), err)
		case seen[key] > 0:
			return nil, lines.Errorf("%.40s is on line %d too", param.Name, seen[key])
		case len(params) == maxParams:
			return nil, lines.Errorf("there are more than %d parameters", maxParams)
		}
		seen[key], params = lines.Line(), append(params, param)
	}
	if lines.Err() == nil && len(params) == 0 {
		return nil, lines.ErrorAt(0, errors.New(`there are no parameters in it; "halftwist spsa" prints some`))
	}
	return params, lines.Err()
}

func parse(line string) (Param, error) {
	separator := ","
	if i := strings.IndexAny(line, ";\t"); i >= 0 && !strings.Contains(line, ",") {
		separator = line[i : i+1] // as a spreadsheet saves it
	}
	fields := strings.SplitN(line, separator, 8)
	for i, field := range fields {
		fields[i] = strings.Trim(field, " \t\"")
	}
	p := Param{Name: fields[0], Whole: true}
	numbers := fields[1:]
	if len(fields) > 1 && (strings.EqualFold(fields[1], "int") || strings.EqualFold(fields[1], "float")) {
		p.Whole, numbers = strings.EqualFold(fields[1], "int"), fields[2:]
	}
	targets := []*float64{&p.Start, &p.Min, &p.Max, &p.Nudge, &p.Rate}
	if p.Name == "" || len(numbers) != len(targets) {
		return p, fmt.Errorf("%.60q is not of the form %q", line, form)
	}
	for i, text := range numbers {
		var err error
		if *targets[i], err = strconv.ParseFloat(text, 64); err != nil || !(math.Abs(*targets[i]) <= maxSize) {
			return p, fmt.Errorf("%.40s: %.40q is not a number between -%g and %[3]g", p.Name, text, maxSize)
		}
	}
	if err := p.check(); err != nil {
		return p, fmt.Errorf("%.40s: %w", p.Name, err)
	}
	return p, nil
}

func (p *Param) check() error {
	switch {
	case p.Min >= p.Max:
		return fmt.Errorf("min %v is not below max %v", p.Min, p.Max)
	case p.clamp(p.Start) != p.Start:
		return fmt.Errorf("the start %v is not between min %v and max %v", p.Start, p.Min, p.Max)
	case p.Whole && (p.Min != math.Trunc(p.Min) || p.Max != math.Trunc(p.Max)):
		return errors.New("the min and max of an int must be whole numbers")
	case p.Nudge < 1/maxSize || p.Rate < 1/maxSize:
		return errors.New("c_end and r_end must be above 0")
	}
	return nil
}
