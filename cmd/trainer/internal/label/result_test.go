package label

import (
	"strings"
	"testing"

	"halftwist/position/pgn"
	"halftwist/variants"
)

func TestOnlyResultsThatPlayDecidedAreEarned(t *testing.T) {
	for text, want := range map[string]bool{
		`[Termination "adjudication"] 1. e4 {+0.30/9} e5 {-0.30/9} 0-1`: true,
		`[Termination "time forfeit"] 1. e4 {-9.30/9} e5 {+9.30/9} 0-1`: false,

		"1. f3 e5 2. g4 {+0.10/1} Qh4# {+M1/9} 0-1":                  true,
		"1. f3 e5 2. g4 {+0.10/1} Qh4# {+M1/9} 1-0":                  false,
		"1. e4 {+0.30/9} e5 {-0.30/9} 0-1":                           false,
		"1. e4 {+6.00/9} e5 {-6.00/9} 0-1":                           false,
		"1. e4 {+6.00/9} e5 {-6.00/9} 1-0":                           true,
		"1. e4 e5 {-M8/9} 2. Nf3 {+M7/9} 1-0":                        true,
		"1. e4 {+6.00/9} e5 {unknown} 1-0":                           false,
		"1. e4 {+6.00/9} e5 {-6.00/9 0.1s, Black loses on time} 1-0": false,
		"1. e4 {+0.05/9} e5 {0.00/9} 1/2-1/2":                        true,
		"1. e4 {+6.00/9} e5 {-6.00/9} 1/2-1/2":                       false,
		"1. e4 {+0.00/9} 1-0":                                        false,
		"1. e4 {+0.00/9} e5 {+0.00/9} *":                             false,
	} {
		game, err := pgn.NewReader(strings.NewReader(text), "", variants.SetUp).Read()
		if err != nil {
			t.Fatal(err)
		}
		if _, earned := earnedResult(game); earned != want {
			t.Errorf("%s: earned is %v", text, earned)
		}
	}
}
