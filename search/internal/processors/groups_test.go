package processors

import "testing"

func TestGroupsFillEvenlyAndNoneOverflowsEarly(t *testing.T) {
	for threads, want := range map[int][2]int{2: {1, 1}, 64: {32, 32}, 80: {48, 32}, 96: {64, 32}, 192: {128, 64}} {
		var got [2]int
		for thread := range threads {
			got[groupOf(thread, []int{64, 32})]++
		}
		if got != want {
			t.Errorf("%d threads are dealt as %v, not %v", threads, got, want)
		}
	}
}
