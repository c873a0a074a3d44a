package spsa

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"halftwist/internal/textfile"
)

const (
	maxParams = 10_000
	form      = "name, int|float, start, min, max, c_end, r_end"
)

var (
	// firstSeparator follows a line's first field. A comma or a semicolon outranks a tab before it.
	firstSeparator = regexp.MustCompile(`^\s*(?:"[^"]*"|[^,;\t]*)(?:\s*([,;])| *(\t))`)
	// grouped is a number whose mark may part either its thousands or its decimals.
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[,.]\d{3}$`)
)

// Read reads OpenBench's lines, or Fishtest's, which have no type and are whole
// numbers, or either as a spreadsheet saves them. It passes over blank lines,
// headings, and comments that start with #.
func Read(source io.Reader, name string) ([]Param, error) {
	var params []Param
	seen := map[string]int{}
	lines := textfile.NewScanner(source, name)
	for lines.Scan() {
		line, _, _ := strings.Cut(lines.Text(), "#")
		param, err := parse(line)
		key := strings.ToLower(param.Name)
		switch {
		case err != nil:
			return nil, lines.ErrorAt(lines.Line(), err)
		case key == "":
			continue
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

// split returns a line's fields, without the empty ones at its ends.
func split(line string) []string {
	line = strings.TrimLeft(line, " \t,;")
	records := csv.NewReader(strings.NewReader(line))
	if found := firstSeparator.FindStringSubmatch(line); found != nil {
		records.Comma = rune((found[1] + found[2])[0])
	}
	records.LazyQuotes, records.TrimLeadingSpace = true, true
	fields, _ := records.Read() // with lazy quotes, only an empty line fails
	for i, field := range fields {
		fields[i] = strings.TrimSpace(strings.Trim(strings.TrimSpace(field), `";`))
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// parse returns a Param with no name for a line that holds none.
func parse(line string) (Param, error) {
	fields := split(line)
	switch {
	case len(fields) == 0, len(fields) == 1 && strings.HasPrefix(fields[0], "sep="):
		return Param{}, nil
	case len(fields) > 4 && !strings.ContainsAny(strings.Join(fields[1:], ""), "0123456789") && !isType(fields[1]):
		return Param{}, checkHeading(fields)
	}
	p := Param{Name: fields[0], Whole: true}
	numbers := fields[1:]
	if len(fields) > 1 && isType(fields[1]) {
		p.Whole, numbers = strings.EqualFold(fields[1], "int"), fields[2:]
	}
	targets := []*float64{&p.Start, &p.Min, &p.Max, &p.Nudge, &p.Rate}
	if p.Name == "" || len(numbers) != len(targets) {
		return p, fmt.Errorf("%.60q is not of the form %q", strings.TrimSpace(line), form)
	}
	hasCommas := strings.Contains(strings.Join(numbers, ""), ",")
	for i, text := range numbers {
		var err error
		if hasCommas && grouped.MatchString(text) {
			return p, fmt.Errorf("%.40s: %s may be thousands or have decimals: write it without the mark, or with a fourth decimal", p.Name, text)
		}
		if *targets[i], err = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err != nil || !(math.Abs(*targets[i]) <= maxSize) {
			return p, fmt.Errorf("%.40s: %.40q is not a number between -%g and %[3]g", p.Name, text, maxSize)
		}
	}
	if err := p.check(); err != nil {
		return p, fmt.Errorf("%.40s: %w", p.Name, err)
	}
	return p, nil
}

func isType(field string) bool {
	return strings.EqualFold(field, "int") || strings.EqualFold(field, "float")
}

// checkHeading refuses columns in another order, whose numbers would be misread.
func checkHeading(fields []string) error {
	var places []int
	for _, field := range fields {
		key := strings.NewReplacer("_", "", " ", "", "-", "").Replace(strings.ToLower(field))
		if place := slices.IndexFunc([]string{"start", "min", "max", "cend", "rend"}, func(known string) bool { return strings.HasPrefix(key, known) }); place >= 0 {
			places = append(places, place)
		}
	}
	if !slices.IsSorted(places) {
		return fmt.Errorf("the columns must be in the order %q", form)
	}
	return nil
}
