package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestStockfishAnalysesBesideHalftwistAndReviews(t *testing.T) {
	stockfish, err := exec.LookPath("stockfish")
	if err != nil {
		t.Skip("no stockfish on PATH")
	}
	p := analyse(newServer(t).with("-engine", stockfish).phone("/analysis"))
	name := await[string](p, `$("#first-engine [data-variants]").value`)
	p.loadPGN("1. f3 e5 2. g4 Qh4# 0-1")
	p.goTo("3", "g4")
	p.choose("#first-engine", name)
	p.choose("#second-engine", "halftwist")
	p.press("#evaluate")
	p.read("#score", "#-1")
	p.read("#second-score", "#-1")
	await[bool](p, `$("#engine").getBoundingClientRect().right <= $("#second-opinion").getBoundingClientRect().left && document.documentElement.scrollWidth <= innerWidth`)
	p.press("#second-best-line [data-move]")
	p.wantCurrent("Qh4#")
	p.press("#review")
	p.read("#turning-points", "2. g4??")
	wantAll(t, p.savePGN(), name, `[Opening "`)

	// It cannot play on the strip, so halftwist does.
	p.open("/analysis?variant=mobius")
	await[bool](p, `$("#main").checkVisibility() && $("#first-engine").value === "halftwist" && $("#first-engine [data-variants]").disabled`)
}

func TestAnEngineThatFailsIsNamedAndCostsNothing(t *testing.T) {
	p := analyse(newServer(t).with("-engine", fakeCommand("fault=crash ply=2")).desktop("/analysis?variant=mobius"))
	p.write("b5")
	p.wantCurrent("b5")
	p.write("b45")
	p.wantCurrent("b45")
	p.fill("#comment", "mine"+kb.Enter)
	p.choose("#first-engine", "Fake")
	p.press("#evaluate")
	p.read("#engine .error", "Fake has crashed")
	p.press("#previous")
	p.read("#score", "0.00")
	p.miss("#engine .error")
	p.press("#review")
	p.read("#notice", "Fake has crashed")
	p.read("#review", "Review the game")
	wantAll(t, p.savePGN(), "1. b5 b45 {mine} *")
}

func TestEachLineOfASolvedEndingShowsItsDistance(t *testing.T) {
	s := newServer(t)
	wantLines := func(t *testing.T, query, distance string) {
		p := s.phone("/analysis?" + query)
		p.t = t
		p.choose("#lines", "2")
		await[bool](p, `[...$("#best-line").children].filter(line => new RegExp(%s).test(line.textContent)).length === 2`, distance)
		analyse(p)
	}
	wantLines(t, "fen=k3"+strings.Repeat("/4", 39)+"/1KQ1"+strings.Repeat("/4", 39), `^#\d+`)
	t.Run("Syzygy", func(t *testing.T) {
		data := os.Getenv("HALFTWIST_TESTDATA")
		if data == "" {
			t.Skip("no HALFTWIST_TESTDATA")
		}
		s.with("-syzygy", filepath.Join(data, "syzygy"))
		wantLines(t, "fen=8/8/8/4k3/8/8/8/KBN5", `DTZ\s\d\d`)
	})
}
