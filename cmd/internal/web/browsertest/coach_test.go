package browsertest

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// upload gives a file to a picker, whose dialog is the system's.
func (p *page) upload(picker, text string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "upload.txt")
	must(p.t, os.WriteFile(path, []byte(text), 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS(picker), []string{path}))
}

func TestAPhoneReviewsAGameOpensTheReportAndSolvesAPuzzle(t *testing.T) {
	s := newServer(t)
	strip, err := url.QueryUnescape(stripFEN(map[int]string{43: "pp2", 42: "k3", 4: "q3", 3: "2PP", 2: "R2K"}))
	must(t, err)
	// In each game Ann could take a queen for nothing.
	for _, c := range []struct {
		tags, moves   string
		wrong, answer [2]string
	}{
		{`[FEN "6k1/pp3pp1/7p/8/3q4/7P/PP3PP1/3R2K1 w - - 0 20"]`, "20. a3 Qxd1+", [2]string{"b2", "b3"}, [2]string{"d1", "d4"}},
		{fmt.Sprintf(`[Variant "mobius"] [FEN %q]`, strip), "1. d4 Qxa2+", [2]string{"d3", "d4"}, [2]string{"a2", "a4"}},
	} {
		p := s.phone("/analysis")
		p.loadPGN(`[White "<b>Ann</b>"] [Black "Bob"] ` + c.tags + " " + c.moves + " 0-1")
		p.read("#white-name", "Ann")
		p.press("#review")
		p.press("#open-report")

		p.read("#totals", "1 game and 1 move, with 1 blunder")
		p.read("#lessons-drawn", "Too few games")
		p.read("#charts", "By motif")
		await[bool](p, `$("#player").value === "<b>Ann</b>" && document.documentElement.scrollWidth <= innerWidth`)
		p.press("#costliest .solve")

		p.read("#status", "White to play")
		p.wantInWindow("[data-piece]", "#status", "#hint")
		p.click(c.wrong[0], c.wrong[1])
		p.read("#status", "your rook on "+c.answer[0])
		p.wantPiece("q", c.answer[0])
		p.press("#retry")
		p.press("#hint")
		p.read("#status", "hanging piece")
		p.press("#hint")
		p.read("#status", "Move the rook on "+c.answer[0])
		p.drag(c.answer[0], c.answer[1])
		p.read("#status", "is right")
		p.read("#counts", "0 solved, 1 missed")

		p.do(chromedp.Reload())
		p.click(c.answer[0], c.answer[1])
		p.read("#counts", "1 solved, 0 missed")
		p.press("#next-puzzle")
		p.read("#status", "All done")
	}
}

func TestAReportTakesManyGamesAndKeepsThem(t *testing.T) {
	p := newServer(t).desktop("/report?player=Nobody")
	p.see("#welcome")
	p.press("#quick")
	p.see("#quick:checked")
	games := `[White "Ann"] [Black "Bob"] 1. f3 e5 2. g4 Qh4# 0-1

[White "Ann"] [Black "Cy"] 1. e5 *

[White "` + "\xd2\xe0\xeb" + `"] [Black "ann"] 1. e4 c5 *`
	p.upload("#files", games)
	p.read("#notice", `"Nobody" is in no game; the players, with their games, are`)
	p.read("#faults", "Left out of upload.txt")
	p.read("#totals", "2 games and 3 moves")
	p.read("#charts", "Sicilian Defense, as Black")
	await[bool](p, `performance.getEntries().some(({name}) => name.endsWith("game?quick"))`)
	p.fill("#encoding", "windows-1251"+kb.Enter)
	p.read("#player", "Тал (1 game)")

	p.open("/report")
	p.read("#costliest", "2. g4??")
	p.upload("#files", games)
	p.read("#faults", "Left out")
	p.read("#kept", "2 games")
	await[bool](p, `$("#player").textContent.includes("Тал")`)
	p.press("#forget")
	p.press("#forget-now")
	p.see("#welcome")
}

func TestProgressMovesBetweenBrowsers(t *testing.T) {
	s := newServer(t)
	p := s.desktop("/practice?variant=mobius")
	p.see("#starter-note")
	p.read("#title", "Möbius")
	p.press("#show")
	p.read("#counts", "1 missed")
	p.upload("#file", `6k1/5ppp/8/8/8/8/8/RR4K1 w - - bm Ra8#; id "two ways";`)
	p.read("#source", "two ways")
	p.click("b1", "b8")
	p.read("#status", "as good as Ra8#")
	p.read("#counts", "1 solved, 1 missed")

	await[bool](p, `(URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), "#"), HTMLAnchorElement.prototype.click = () => {}, true)`)
	p.press("#export")
	other := s.desktop("/practice")
	other.read("#counts", "0 solved, 0 missed")
	other.upload("#file", "{ nonsense")
	other.read("#notice", "Cannot import upload.txt")
	other.upload("#file", await[string](p, `window.saved`))
	other.read("#counts", "1 solved, 1 missed")
}
