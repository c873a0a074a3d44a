package variants_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

func ExampleNewEngine() {
	engine, _ := variants.NewEngine("chess")
	defer engine.Close()
	pos, _ := variants.SetUp("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
	result := engine.Search(context.Background(), pos, search.Limits{Depth: 4}, nil)
	fmt.Println(result, result.UCI)
	// Output: Ra8# a1a8
}

func TestAnEngineSearchesItsOwnBoardAndRefusesOthers(t *testing.T) {
	for _, engineName := range variants.Names() {
		engine, err := variants.NewEngine(engineName)
		if err != nil {
			t.Fatal(err)
		}
		own, _ := variants.SetUp(engineName, "")
		for _, name := range variants.Names() {
			pos, _ := variants.SetUp(name, "")
			limits := search.Limits{Depth: 2}
			for _, result := range []search.Result{
				engine.Search(t.Context(), pos, limits, nil),
				engine.Play(t.Context(), pos, limits, search.Strength{Level: search.Easy}, nil),
			} {
				if pos.Rules().Squares() != own.Rules().Squares() {
					if result.Err == nil || result.Move != position.NoMove || !strings.Contains(result.String(), "another board than "+name) {
						t.Errorf("a %s engine given %s: %v", engineName, name, result)
					}
				} else if result.Err != nil || result.UCI != pos.FormatMove(result.Move) || result.String() != position.FormatSAN(pos, result.Move) {
					t.Errorf("a %s engine given %s: %v, %s", engineName, name, result, result.UCI)
				}
			}
		}
		engine.Close()
	}
}

func TestMissingPartsAreErrors(t *testing.T) {
	if _, err := variants.NewEngine("go"); err == nil {
		t.Error("an unknown variant was accepted")
	}
	chess, _ := variants.Lookup("chess")
	if result := search.New(search.Setup{}).Search(t.Context(), chess.Start(), search.Limits{Depth: 1}, nil); result.Err == nil {
		t.Errorf("no evaluator: got %v", result)
	}
	if result := search.New(chess.Setup()).Search(t.Context(), nil, search.Limits{Depth: 1}, nil); result.Err == nil {
		t.Errorf("no position: got %v", result)
	}
}
