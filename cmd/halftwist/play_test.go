package main

import (
	"strings"
	"testing"
)

func TestPlayFlags(t *testing.T) {
	for args, c := range map[string]struct {
		status int
		want   string
	}{
		"":                                 {0, "I play Black at level Normal"},
		"--black --level EASY --seed 7":    {0, "I play White at level Easy, with seed 7"},
		"--black --level max --movetime 1": {0, "My move: "},
		"--variant mobius --timer":         {0, "[you 0:"},
		"--elo 1234":                       {0, "I play Black at rating 1234"},
		"--clock 90+3":                     {0, ", me 90:00 left]"},
		"--clock blitz":                    {2, "as in 5+3"},
		"--elo 99":                         {2, "a rating from 500 to 3000"},
		"--elo 900 --level max":            {2, "not both"},
		"--book none.bin":                  {2, "none.bin"},
		"--syzygy .":                       {2, "no usable Syzygy tables in ."},
		"--mobius-tables .":                {2, "no usable Möbius tables in ."},
		"--help":                           {0, "Examples:"},
		"--level 9":                        {2, "Easy, Normal, Hard or Max"},
		"--variant go":                     {2, "chess, chess960, mobius"},
		"--fen 8/8":                        {2, "FEN"},
		"--movetime 0":                     {2, "1 ms or more"},
		"mobius":                           {2, "unexpected argument"},
	} {
		var out strings.Builder
		status := run(console{stdin: strings.NewReader(""), stdout: &out, stderr: &out}, strings.Fields("play "+args))
		if status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("play %s: status %d, want %d and %q in:\n%s", args, status, c.status, c.want, &out)
		}
	}
}
