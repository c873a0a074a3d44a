package search_test

import (
	"reflect"
	"testing"

	"halftwist/search"
)

func TestEveryTunableCanBeSet(t *testing.T) {
	params := search.DefaultParams()
	tunables := params.Tunables()
	if tagged := reflect.TypeOf(params).NumField() - 1; len(tunables) != tagged {
		t.Errorf("%d of %d tags can be read", len(tunables), tagged)
	}
	for i, tunable := range tunables {
		if params.Set(tunable.Name, tunable.Value) != nil || params.Set(tunable.Name, tunable.Min-1) == nil ||
			params.Set(tunable.Name, tunable.Max) != nil || params.Tunables()[i].Value != tunable.Max {
			t.Errorf("%+v does not take exactly the values in its range", tunable)
		}
	}
	if params.Set("rfpmargin", 77) != nil || params.RFPMargin != 77 || params.Set("nonsense", 1) == nil {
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
