package search

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
)

// Tunable describes one parameter of the search.
type Tunable struct {
	Name            string
	Value, Min, Max int
}

// DefaultParams returns the settings that suit chess.
func DefaultParams() Params {
	var p Params
	p.fill()
	return p
}

// fill gives a literal its defaults.
func (p *Params) fill() {
	if p.filled {
		return
	}
	p.filled, p.UnitsPerPawn = true, p.unitsPerPawn()
	p.visit(func(_ Tunable, initial int, field reflect.Value) { field.SetInt(int64(initial)) })
}

func (p *Params) unitsPerPawn() int { return cmp.Or(p.UnitsPerPawn, defaultUnitsPerPawn) }

// Tunables lists the tunables with their present values.
func (p *Params) Tunables() []Tunable {
	var all []Tunable
	filled := *p
	filled.fill()
	filled.visit(func(t Tunable, _ int, _ reflect.Value) { all = append(all, t) })
	return all
}

// Set changes the tunable of the given name, in any letter case.
func (p *Params) Set(name string, value int) error {
	p.fill()
	err := fmt.Errorf("no tunable is named %q", name)
	p.visit(func(t Tunable, _ int, field reflect.Value) {
		switch {
		case !strings.EqualFold(t.Name, name):
		case value < t.Min || value > t.Max:
			err = fmt.Errorf("%s must be from %d to %d, not %d", t.Name, t.Min, t.Max, value)
		default:
			field.SetInt(int64(value))
			err = nil
		}
	})
	return err
}

func (p *Params) visit(do func(t Tunable, initial int, field reflect.Value)) {
	for field, value := range reflect.ValueOf(&p.tuned).Elem().Fields() {
		t, initial := Tunable{Name: field.Name}, 0
		if _, err := fmt.Sscanf(field.Tag.Get("tune"), "%d,%d,%d", &initial, &t.Min, &t.Max); err == nil {
			t.Value = int(value.Int())
			do(t, initial, value)
		}
	}
}

// SPSA returns the tunable's line of input for OpenBench. Some ranges reach far
// enough to switch a heuristic off, so the step also heeds the value's own size.
func (t Tunable) SPSA() string {
	step := max(min(float64(t.Max-t.Min)/20, float64(abs(t.Value))/6), 0.5)
	return fmt.Sprintf("%s, int, %d, %d, %d, %.1f, 0.002", t.Name, t.Value, t.Min, t.Max, step)
}

// Centipawns converts a score for display. A proven result reads as about
// 20000, less its distance.
func (p *Params) Centipawns(s Score) int {
	switch {
	case s < 0:
		return -p.Centipawns(-s)
	case s.Decisive():
		return tableWinCentipawns - max(tableWin-int(s), 0)
	}
	return int(s) * 100 / p.unitsPerPawn()
}

// FromCentipawns is the inverse of Centipawns for estimates.
func (p *Params) FromCentipawns(centipawns int) Score {
	return Score(centipawns * p.unitsPerPawn() / 100)
}
