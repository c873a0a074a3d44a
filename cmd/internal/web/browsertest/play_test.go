package browsertest

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestChessToMateWithCastlingAndAnUnderpromotion(t *testing.T) {
	white, black, _ := newServer(t).pair("")
	await[bool](white, `$("[data-square=a1]").getBoundingClientRect().y > $("[data-square=a8]").getBoundingClientRect().y`)
	await[bool](black, `$("[data-square=a1]").getBoundingClientRect().y < $("[data-square=a8]").getBoundingClientRect().y`)

	white.write("e2e5")
	white.read("#notice", "Cannot play e2e5")
	white.click("e2", "e4")
	black.see(square("e2") + ".last")
	black.drag("f7", "f5")
	white.drag("e4", "f5")
	black.write("g6")
	white.write("F5xG6")
	black.write("a6")
	white.write("Nf3")
	black.write("a5")
	white.write("Be2")
	black.write("a4")
	white.drag("e1", "g1")
	black.wantPiece("R", "f1")
	black.write("a3")
	white.write("g7")
	black.write("axb2")

	white.click("g7", "h8")
	await[bool](white, `$("#promotion").getBoundingClientRect().top >= $("#board").getBoundingClientRect().bottom`)
	white.press("#promotion [data-kind=n]")
	black.wantPiece("N", "h8")
	black.write("h6")
	white.write("Ne5")
	black.write("Ra7")
	white.click("e2", "h5")
	for _, p := range []*page{white, black} {
		p.wantMoves("e4 f5 exf5 g6 fxg6 a6 Nf3 a5 Be2 a4 O-O a3 g7 axb2 gxh8=N h6 Ne5 Ra7 Bh5#")
		p.read("#status", "White wins by checkmate")
		p.see(square("e8") + ".check")
	}
}

// stripFEN writes a Möbius position, White to move, from its occupied rows.
func stripFEN(occupied map[int]string) string {
	var rows []string
	for row := 80; row > 0; row-- {
		rows = append(rows, cmp.Or(occupied[row], "4"))
	}
	return url.QueryEscape(strings.Join(rows, "/") + " w - - 0 1")
}

func TestMobiusCapturesAcrossEachSeam(t *testing.T) {
	white, black, _ := newServer(t).pair("variant=mobius&fen=" + stripFEN(map[int]string{
		75: "3r", 60: "1k2", 41: "2p1", 40: "P3", 20: "1K2", 5: "R3",
	}))
	white.read(".panel .seam.top", "↑d′41↑c′41↑b′41↑a′41")
	white.see(square("a40") + `[aria-label="a40, white pawn, going up"]`)
	white.see(".promoting " + square("a42"))

	white.click("a40", "c41")
	black.wantPiece("P", "c41")
	black.drag("d75", "a5")
	white.wantPiece("r", "a5")
	white.wantMoves("axc41 Rxa5")
	// The slide is drawn in two legs, one on each side of the seam.
	await[bool](white, `document.querySelectorAll(".trail line").length === 2`)
	white.click("c41", "c42")
	black.wantPiece("Q", "c42")
}

func TestARoomThroughATimeoutAndARematch(t *testing.T) {
	s := newServer(t)
	white, black, link := s.pair("")
	white.click("d2", "d4")
	watcher := s.desktop(link)
	watcher.read("#summary", "You are watching")
	watcher.wantMoves("d4")
	watcher.read(".side", "<b>Bob</b>")
	watcher.miss(".mine")

	// The clock is short only while the test wants it to run out.
	s.kill()
	s.start(time.Second)
	for _, p := range []*page{white, black, watcher} {
		p.read("#status", "White wins on time")
	}
	s.kill()
	s.start(noHurry)

	white.press("#rematch")
	black.read("#rematch", "Accept")
	black.press("#rematch")
	black.read("#summary", "You play White")
	white.read("#summary", "You play Black")
	black.click("c2", "c4")
	watcher.wantMoves("c4")
	white.see("#black-clock.running")
}

func TestAGameGoesOnAfterAKillAndAReload(t *testing.T) {
	s := newServer(t)
	white, black, _ := s.pair("variant=mobius")
	white.click("a1", "d79")
	black.click("b43", "b45")
	white.wantMoves("d79 b45")
	black.wantMoves("d79 b45")

	s.kill()
	white.see("#offline")
	s.start(noHurry)
	white.miss("#offline")
	black.do(chromedp.Reload())
	black.read("#summary", "You play Black")
	// A premove waits for its turn.
	black.press(square("c43") + ".mine")
	black.press(square("c44"))
	black.see(square("c44") + ".planned")
	white.click("b3", "b5")
	white.wantMoves("d79 b45 b5 c44")
}

func TestAgainstTheEngineByKeyboard(t *testing.T) {
	p := newServer(t).desktop("/?level=Easy")
	p.press("#start")
	p.read("#status", "Your move")
	for range 8 { // past the site's seven links
		p.keys(kb.Tab)
	}
	p.keys(kb.ArrowLeft, kb.Enter, kb.ArrowUp, kb.ArrowUp)
	await[bool](p, `document.activeElement.ariaLabel === "d4, legal move"`)
	p.keys(kb.Enter)
	p.read("#spoken", "Black: ")

	p.press("#hint:enabled")
	p.read("#status", "Hint: ")
	p.see(".advice")
	p.press("#undo")
	p.wantMoves("")
	p.press("#resign")
	p.press("#resign-now")
	p.read("#status", "Black wins by resignation")
	p.press("#rematch")
	p.read("#summary", "You play Black")
	p.see("[data-ply='1']")
}

func TestOnAPhoneAFoldedRowOpensBeforeItIsMovedTo(t *testing.T) {
	p := newServer(t).phone("/?variant=mobius&level=Easy&fen=" + stripFEN(map[int]string{60: "1k2", 20: "1K2", 5: "R3"}))
	p.press("#start")
	p.read("#status", "Your move")
	await[bool](p, `document.documentElement.scrollWidth === 390 && $("#board").getBoundingClientRect().bottom + scrollY <= innerHeight`)
	p.press(square("a5") + ".mine")
	p.press("[data-fold=thin] " + square("a30") + ".target")
	p.press("[data-fold=open] " + square("a31") + ".target")
	p.read("[data-ply='1']", "Ra31")
}

func TestSettingUpAndPractising(t *testing.T) {
	s := newServer(t)
	p := s.desktop("/editor")
	p.wantPiece("K", "e1")
	p.press("#clear")
	p.read("#verdict", "king")
	for _, placed := range []string{"Kg6", "kh8", "Ra1"} {
		p.press(`#palette label:has([value="` + placed[:1] + `"])`)
		p.press(square(placed[1:]))
	}
	p.press("#play[href]")
	p.press("#start")
	p.click("a1", "a8")
	p.read("#status", "White wins by checkmate")

	p.press("#again")
	p.see("#finished li") // the list arrives late, and moves what is below it
	p.press("#practise-queen")
	p.read("#summary", "king and queen")
	await[bool](p, `[...document.querySelectorAll("[data-piece]")].map(cell => cell.dataset.piece).sort().join("") === "KQk"`)
}

func TestWatchingTheEngineAndSteppingThroughPGN(t *testing.T) {
	p := newServer(t).desktop("/?kind=watch&level=Easy&blackLevel=Easy")
	p.press("#start")
	p.see("[data-ply='2']")
	p.press("#pause")
	p.read("#status", "Paused")
	p.read("#best-line", ".")
	p.press("#analyse")
	p.read("#status", "White to move")
	p.see("[data-ply='2']")

	file := filepath.Join(t.TempDir(), "match.pgn")
	must(t, os.WriteFile(file, []byte("[Variant \"mobius\"]\r\n[White \"<i>Ann</i>\"]\r\n\r\n1. d79 d39 2. b5 1/2-1/2\r\n\r\n1. f3 e5 2. g4 Qh4# 0-1\r\n"), 0o600))
	p.press("#load")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	p.read("#white-name", "<i>Ann</i>")
	p.miss("#loader")
	p.press("#next")
	p.wantPiece("P", "d79")
	p.click("c43", "c45")
	p.wantMoves("d79 d39 c45 b5")
	p.press("#back")
	p.read("#moves [aria-current]", "d79")

	await[bool](p, `!$("#games").focus()`)
	p.keys(kb.ArrowDown)
	p.wantMoves("f3 e5 g4 Qh4#")
	p.press("#last")
	p.keys(kb.ArrowLeft)
	p.read("#score", "#-1")
	p.read("#best-line", "Qh4#")
	p.see(`#gauge[aria-valuenow="0"]`)
}
