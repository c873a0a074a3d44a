package browsertest

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// age makes a room's events years old, so that the next server expires it.
func (s *server) age(link string) {
	s.t.Helper()
	file := filepath.Join(s.dir, path.Base(link)+".room")
	text, err := os.ReadFile(file)
	must(s.t, err)
	must(s.t, os.WriteFile(file, regexp.MustCompile(`"at":"\d+`).ReplaceAll(text, []byte(`"at":"2020`)), 0o600))
}

func TestFinishedGamesCanBeReopenedExportedAndDeleted(t *testing.T) {
	s := newServer(t)
	p := s.phone("/?level=Easy&color=black&clock=60&name=Ann")
	p.press("#start")
	p.click("g8", "f6")
	p.see("[data-ply='3']")
	p.see("#opening")
	p.press("#resign")
	p.press("#resign-now")
	p.see(`#review[href*="side=black"]`)
	link := await[string](p, `location.pathname`)

	wantListed := func(words string) {
		t.Helper()
		p.open("/")
		p.read("#finished li", "halftwist Easy – Ann (you)")
		p.read("#finished li", words)
		p.miss("#unfinished")
		if pgn := await[string](p, `(request => (request.open("GET", $("#finished .export").href, false), request.send(), request.responseText))(new XMLHttpRequest())`); !strings.Contains(pgn, "Nf6 {[%clk ") {
			t.Errorf("exported\n%s", pgn)
		}
		p.press("#finished .open")
	}
	wantListed("White wins by resignation")
	p.read("#status", "White wins by resignation")

	s.kill()
	s.age(link)
	s.start(noHurry)
	p.do(chromedp.Reload())
	p.read(".dead-end", "Its games are kept")
	wantListed("1-0")
	p.read("#moves", "Nf6")

	p.open("/")
	p.press("#finished .delete")
	p.press("#confirm-delete button")
	p.press("#finished .delete")
	p.press("#delete-now")
	p.miss("#finished")
	if left, _ := filepath.Glob(filepath.Join(s.dir, "expired", "*")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestASeatOutlastsAServerThatLacksItsRoom(t *testing.T) {
	s := newServer(t)
	p := s.desktop("/?level=Easy")
	p.press("#start")
	p.awaitTurn()
	link, dir := await[string](p, `location.pathname`), s.dir

	s.kill()
	s.dir = t.TempDir()
	s.start(noHurry)
	p.read("#offline", "no such room")
	second := p.newTab("/")
	await[bool](second, `performance.getEntriesByType("resource").some(entry => entry.name.includes("rooms?expired"))`)
	second.open(link)
	second.read(".dead-end", "no such room")

	s.kill()
	s.dir = dir
	s.start(noHurry)
	second.click("e2", "e4")
	p.read("[data-ply='1']", "e4")
	p.miss("#offline")
}

func TestAnAnalysisCanBeReopenedExportedAndDeleted(t *testing.T) {
	p := newServer(t).phone("/")
	p.newTab("/analysis").loadPGN("[White \"<b>Réti</b>\"]\n\n1. Nf3 {flank} *\n")
	p.read("#analyses li", "<b>Réti</b>")
	wantAll(t, p.savedBytes("#analyses .export"), "1. Nf3 {flank}")
	p.press("#analyses .open")
	p.read("#moves", "flank")

	p.open("/")
	p.press("#analyses .delete")
	p.press("#delete-now")
	p.miss("#analyses")
}
