package search_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"halftwist/search"
)

func countTags(fields reflect.Type) (count int) {
	for field := range fields.Fields() {
		if field.Type.Kind() == reflect.Struct {
			count += countTags(field.Type)
		} else if field.Tag != "" {
			count++
		}
	}
	return count
}

func TestEveryTunableCanBeSet(t *testing.T) {
	params := search.DefaultParams()
	tunables := params.Tunables()
	if tagged := countTags(reflect.TypeOf(params)); len(tunables) != tagged {
		t.Errorf("%d of %d tags can be read", len(tunables), tagged)
	}
	for i, tunable := range tunables {
		if params.Set(tunable.Name, tunable.Value) != nil || params.Set(tunable.Name, tunable.Min-1) == nil ||
			params.Set(tunable.Name, tunable.Max) != nil || params.Tunables()[i].Value != tunable.Max {
			t.Errorf("%+v does not take exactly the values in its range", tunable)
		}
	}
	if params.Set("rfpmargin", 77) != nil || params.Set("nonsense", 1) == nil {
		t.Error("names must match in any case, and unknown ones be refused")
	}
}

// A tuner may try any values within the ranges.
func TestExtremeTunablesStillSearch(t *testing.T) {
	for pattern := range 4 {
		engine := newEngine(t)
		for i, tunable := range engine.Params().Tunables() {
			if err := engine.Params().Set(tunable.Name, []int{tunable.Min, tunable.Max}[pattern>>(i%2)&1]); err != nil {
				t.Fatal(err)
			}
		}
		checked(t, engine, chess(t, kiwipete), search.Limits{Nodes: 20_000})
	}
}

func TestParamsLeftOutAreTheDefaults(t *testing.T) {
	var zero search.Params
	defaults := search.DefaultParams()
	if !slices.Equal(zero.Tunables(), defaults.Tunables()) || zero.Centipawns(999) != defaults.Centipawns(999) ||
		zero.FromCentipawns(50) != defaults.FromCentipawns(50) {
		t.Error("the zero Params does not read as the defaults")
	}

	pos, limits := chess(t, kiwipete), search.Limits{Depth: 7}
	want := checked(t, newEngine(t), pos, limits).Nodes
	engine := newEngine(t)
	if *engine.Params() = zero; checked(t, engine, pos, limits).Nodes != want {
		t.Error("the zero Params does not search as the defaults do")
	}

	var partial search.Params
	if err := errors.Join(partial.Set("RFPDepth", 0), defaults.Set("RFPDepth", 0)); err != nil {
		t.Fatal(err)
	}
	if got := *search.New(search.Setup{Params: partial}).Params(); got != defaults {
		t.Errorf("a literal with a tunable set to 0 became %+v", got)
	}
}
