package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const studyFile = `[Event "Club night"]
[White "Ann"]
[Black "Bob"]
[Result "0-1"]

1. e4! {<img src=x onerror=alert(1)> [%clk 0:03:00]} e5 (1... c5 {sharp} 2. -- d5) 2. Qh5 Nc6 3. Qxf7+ Kxf7 0-1

[Event "Faulty"]

1. e5 {kept} *

[Event "Study"]
[ChapterName "The strip"]
[Variant "mobius"]

1.d79 d39 *
`

func (p *page) loadPGN(text string) {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "games.pgn")
	must(p.t, os.WriteFile(file, []byte(text), 0o600))
	p.press("#load")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	await[bool](p, `location.search.includes("work=") && !$("#loader").open`)
}

// savePGN presses the button, and returns the file that the browser is handed, on one line.
func (p *page) savePGN() string {
	p.t.Helper()
	return strings.Join(strings.Fields(p.savedBytes("#save")), " ")
}

func (p *page) wantCurrent(move string) {
	p.t.Helper()
	await[bool](p, `$("#moves [aria-current]").textContent === %s`, move)
}

// analyse opens the page with the engine off, which would take a processor from other tests.
func analyse(p *page) *page {
	p.t.Helper()
	p.press("#evaluate")
	return p
}

func TestLoadTryCommentReloadAndSave(t *testing.T) {
	s := newServer(t)
	for _, visit := range []func(string) *page{s.desktop, s.phone} {
		p := analyse(visit("/analysis"))
		p.loadPGN(studyFile)
		p.read("#skipped", "line 10")
		p.read("#games", "1. Ann – Bob · 0-1 · Club night")
		p.read("#games", "3. The strip")
		p.wantMoves("e4! e5 c5 -- d5 Qh5 Nc6 Qxf7+ Kxf7")
		p.read("#moves .comment", "<img src=x onerror=alert(1)>")
		p.read("#moves small", "0:03:00")

		p.press("[data-ply='2']")
		p.wantCurrent("e5")
		p.click("g1", "f3")
		p.wantCurrent("Nf3")
		p.fill("#comment", "<b>calmer</b>"+kb.Enter)
		p.do(chromedp.Reload())
		analyse(p).wantCurrent("Nf3")
		p.wantPiece("N", "f3")
		p.read("#moves", "<b>calmer</b>")
		await[bool](p, `!$("#moves b, #moves img") && document.documentElement.scrollWidth <= innerWidth`)

		// What is tried after the last move leaves the game's end where it was.
		p.press("[data-ply='6']")
		p.read("#status", "The game ended 0-1")
		p.click("a2", "a3")
		p.wantCurrent("a3")
		p.press("#edit")
		p.see("#palette")
		p.back()
		p.wantCurrent("a3")

		saved := p.savePGN()
		for _, want := range []string{
			`[Event "Club night"]`, `[Event "Faulty"] 1. e5 {kept} *`, `[Variant "mobius"] 1.d79 d39 *`,
			"1. e4! {<img src=x onerror=alert(1)> [%clk 0:03:00]} 1... e5 (1... c5 {sharp} 2. -- d5) " +
				"2. Qh5 (2. Nf3 {<b>calmer</b>}) 2... Nc6 3. Qxf7+ Kxf7 (3... Kxf7 4. a3) 0-1",
		} {
			if !strings.Contains(saved, want) {
				t.Errorf("%s is missing from %s", want, saved)
			}
		}
	}
}

func TestVariationsAndKeys(t *testing.T) {
	p := analyse(newServer(t).desktop("/analysis"))
	p.loadPGN("1. d4 *\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *\n\n1. e4 e5 (1... -- 2. d4) *")
	await[bool](p, `!$("#games").focus()`)
	p.keys(kb.ArrowDown)
	p.see("[data-ply='8']")
	p.keys(kb.ArrowRight)
	p.wantCurrent("Nf3")
	p.press("#last")
	p.read("#status", "White to move")
	p.write("c4")
	p.wantCurrent("c4")
	await[bool](p, `$("#move").value === ""`)
	p.keys(kb.ArrowLeft)
	p.wantCurrent("Ng8")

	await[bool](p, `!$("#games").focus()`)
	p.keys(kb.ArrowDown)
	p.wantMoves("e4 e5 -- d4")
	p.press("[data-ply='2']")
	p.keys(kb.ArrowDown, kb.ArrowRight)
	p.wantCurrent("d4")
	p.write("c5")
	p.wantCurrent("c5")
	p.press("#promote")
	p.wantMoves("e4 -- e5 d4 c5")
	p.press("[data-ply='2']")
	p.press("#delete")
	p.wantMoves("e4 e5")
	p.press("#restore")
	p.wantMoves("e4 -- e5 d4 c5")

	p.fill("#fen", "k7/8/2K5/8/8/8/8/7R w - - 0 30"+kb.Enter)
	p.wantPiece("R", "h1")
	p.wantMoves("")
	p.press("#evaluate")
	p.read("#score", "#2")
	await[bool](p, `!$("#lines").focus()`)
	p.keys(kb.End)
	await[bool](p, `$("#best-line").children.length === 5`)
	p.back()
	p.wantMoves("e4 -- e5 d4 c5")
}

func TestReviewingAFinishedRoom(t *testing.T) {
	white, black, _ := newServer(t).pair("")
	white.write("f3")
	black.write("e5")
	white.write("g4")
	black.write("Qh4")
	white.press("#review")
	white.read("#turning-points", "2. g4?? that lets Black mate in 1")
	white.do(chromedp.Reload())
	white.read("#accuracy", "%")
	white.press(`#graph [title="g4, blunder"]`)
	white.wantCurrent("g4??")
}

func TestTheBookCanBeFollowed(t *testing.T) {
	s := newServer(t)
	for _, visit := range []func(string) *page{s.desktop, s.phone} {
		p := visit("/analysis?variant=mobius")
		await[bool](p, `$("#book-moves").children.length === 16 && /^\w+ [+-]\d\.\d\d$/.test($("#book button").textContent)`)
		await[bool](analyse(p), `document.documentElement.scrollWidth <= innerWidth && $("#caption").textContent === "Analysis"`)
		p.press("#book [data-move=b1c79]")
		p.wantCurrent("c79")
		reply := await[string](p, `!$("#book").inert && $("#book-moves").children.length < 16 && $("#book b").textContent`)
		p.press("#book button")
		p.wantMoves("c79 " + reply)
		p.loadPGN("1. e4 *")
		p.wantPiece("R", "h1")
		p.miss("#book")
	}
}
