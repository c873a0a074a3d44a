package client

import "testing"

func FuzzPerftLines(f *testing.F) {
	f.Add("e2e4: 1,600")
	f.Add("Nodes searched: 99999999999999999999999")
	f.Fuzz(func(t *testing.T, line string) {
		if perftBranch.MatchString(line) && perftTotal.MatchString(line) {
			t.Errorf("%q is both a move's count and the total", line)
		}
	})
}
