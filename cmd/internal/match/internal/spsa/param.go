package spsa

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxSize keeps whole numbers exact, and every product finite.
const maxSize = 1e15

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
