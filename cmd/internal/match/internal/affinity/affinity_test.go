package affinity

import (
	"errors"
	"slices"
	"testing"
)

func TestParseList(t *testing.T) {
	if got, err := ParseList("3,5,7-9,0\n"); err != nil || !slices.Equal(got, []int{3, 5, 7, 8, 9, 0}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "1,", "-1", "3-1", "1-", "0-99999999", "1,0-2", "a"} {
		if got, err := ParseList(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestNoProcessorIsSharedOrInvented(t *testing.T) {
	all, err := available()
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip("this system cannot bind a process")
	}
	if shares, err := Share(nil, len(all), 1); err != nil || !slices.Equal(slices.Concat(shares...), all) {
		t.Errorf("%v is shared as %v, %v", all, shares, err)
	}
	if shares, err := Share(all[:1], 1, 2); err == nil {
		t.Errorf("one processor is shared as %v", shares)
	}
	if shares, err := Share([]int{slices.Max(all) + 1}, 1, 1); err == nil {
		t.Errorf("got %v", shares)
	}
}

func FuzzParseList(f *testing.F) {
	f.Add("3,5,7-11")
	f.Fuzz(func(t *testing.T, text string) {
		if cpus, err := ParseList(text); err == nil && (slices.Min(cpus) < 0 || slices.Max(cpus) > maxCPU) {
			t.Error(cpus)
		}
	})
}
