package rooms

import (
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestExportsHaveEveryClockReading(t *testing.T) {
	for clock, want := range map[string]string{"90+2": "1:29:54.5 1:29:54.5 1:29:49", "": "0:01:22.5 0:01:22.5 0:01:22.5"} {
		synctest.Test(t, func(t *testing.T) {
			tb := create(t, openHall(t, Config{}), Request{Kind: Online, Clock: clock})
			tb.join(t)
			for _, move := range []string{"e4", "e5", "Nf3"} {
				time.Sleep(7500 * time.Millisecond)
				tb.moves(t, move)
			}
			var readings []string
			for _, found := range regexp.MustCompile(`\{\[%clk (\S+)\]\}`).FindAllStringSubmatch(find(t, reopen(t, tb.hall), tb.id).PGN(), -1) {
				readings = append(readings, found[1])
			}
			if got := strings.Join(readings, " "); got != want {
				t.Errorf("clock %q: the readings are %s, want %s", clock, got, want)
			}
		})
	}
}

func TestARoomNamesItsOpening(t *testing.T) {
	h := openHall(t, Config{})
	tb := pair(t, h, "", "")
	tb.moves(t, "e4 c5 Ba6")
	if got := tb.view().Opening; got != "B20 Sicilian Defense; 2. Ba6 left theory" || !strings.Contains(tb.PGN(), `[ECO "B20"]`) {
		t.Errorf("the opening is %q, in\n%s", got, tb.PGN())
	}
	if got := create(t, h, Request{Kind: Engine, Variant: "mobius"}).view().Opening; !strings.Contains(got, "book's line is 1. ") {
		t.Errorf("against the engine, the strip's opening is %q", got)
	}
	if got := pair(t, h, "mobius", "").view().Opening; got != "" {
		t.Errorf("two people are advised %q", got)
	}
}
