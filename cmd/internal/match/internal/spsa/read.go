package spsa

import (
	"cmp"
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
// numbers, or either as a spreadsheet saves them. A heading says which column is
// which. It passes over blank lines, titles above a heading, and comments that start with #.
func Read(source io.Reader, name string) ([]Param, error) {
	var (
		params  []Param
		columns []int
		width   int
		title   error // a short line, which is a fault unless a heading follows
	)
	seen := map[string]int{}
	lines := textfile.NewScanner(source, name)
	for lines.Scan() {
		line, _, _ := strings.Cut(lines.Text(), "#")
		fields := split(line)
		if len(fields) == 0 || len(fields) == 1 && strings.HasPrefix(fields[0], "sep=") {
			continue
		}
		if found, isHeading := readHeading(fields); isHeading {
			columns, width, title = found, len(fields), nil
			continue
		}
		if len(fields) <= width {
			fields = arrange(fields, columns)
		}
		param, err := parse(fields, line)
		key := strings.ToLower(param.Name)
		switch {
		case err != nil && len(params) == 0 && columns == nil && len(fields) < len(columnNames()):
			title = cmp.Or(title, lines.ErrorAt(lines.Line(), err))
			continue
		case title != nil:
			return nil, title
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
		return nil, cmp.Or(title, lines.ErrorAt(0, errors.New(`there are no parameters in it; "halftwist spsa" prints some`)))
	}
	return params, lines.Err()
}

// columnNames holds the usual headings of a line's fields, but for the type.
func columnNames() [][]string {
	return [][]string{
		{"name", "param", "parameter", "option"}, {"start", "value", "default", "initial"},
		{"min", "minimum"}, {"max", "maximum"}, {"cend", "c"}, {"rend", "r"},
	}
}

// readHeading returns the places of the name, of the type if there is one, and of the
// numbers. They are nil for a heading in other words, whose columns are in the usual order.
func readHeading(fields []string) (columns []int, isHeading bool) {
	if len(fields) < len(columnNames()) || slices.ContainsFunc(fields[1:], isType) || strings.ContainsAny(strings.Join(fields[1:], ""), "0123456789") {
		return nil, false
	}
	place := func(names ...string) int {
		return slices.IndexFunc(fields, func(field string) bool {
			return slices.Contains(names, strings.NewReplacer("_", "", " ", "", "-", "").Replace(strings.ToLower(field)))
		})
	}
	for _, names := range columnNames() {
		columns = append(columns, place(names...))
	}
	if slices.Contains(columns, -1) {
		return nil, true
	}
	if kind := place("type", "datatype", "int|float"); kind >= 0 {
		return slices.Insert(columns, 1, kind), true
	}
	if len(fields) > len(columns) {
		return nil, true // the other column may be the type
	}
	return columns, true
}

// arrange puts a line's fields in the usual order. One that does not fit the heading stays as it is.
func arrange(fields []string, columns []int) (arranged []string) {
	if columns == nil || len(fields) <= slices.Max(columns) {
		return fields
	}
	for _, place := range columns {
		arranged = append(arranged, fields[place])
	}
	return arranged
}

// split returns a line's fields, without the empty ones at its end.
func split(line string) []string {
	records := csv.NewReader(strings.NewReader(line))
	if found := firstSeparator.FindStringSubmatch(line); found != nil {
		records.Comma = rune((found[1] + found[2])[0])
	}
	records.LazyQuotes, records.TrimLeadingSpace = true, records.Comma != '\t'
	fields, _ := records.Read() // with lazy quotes, only an empty line fails
	for i, field := range fields {
		fields[i] = strings.TrimSpace(strings.Trim(strings.TrimSpace(field), `";`))
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

func parse(fields []string, line string) (Param, error) {
	for len(fields) > 1 && fields[0] == "" {
		fields = fields[1:]
	}
	p := Param{Name: fields[0], Whole: true}
	numbers := fields[1:]
	if len(fields) > 1 && isType(fields[1]) {
		p.Whole, numbers = strings.EqualFold(fields[1], "int"), fields[2:]
	}
	targets := []*float64{&p.Start, &p.Min, &p.Max, &p.Nudge, &p.Rate}
	if p.Name == "" || isType(p.Name) || len(numbers) != len(targets) {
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
