package browsertest

import (
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/htmlindex"
)

// savedBytes presses a button that saves a file, and returns what the browser is handed.
func (p *page) savedBytes(button string) string {
	p.t.Helper()
	await[bool](p, `(window.saved = "", HTMLAnchorElement.prototype.click = () => {}, !!(URL.createObjectURL = file =>
		(file.arrayBuffer().then(bytes => window.saved = btoa(String.fromCharCode(...new Uint8Array(bytes)))), "#")))`)
	p.press(button)
	saved, err := base64.StdEncoding.DecodeString(await[string](p, `window.saved`))
	must(p.t, err)
	return string(saved)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %q", part, text)
		}
	}
}

// choose picks from a list, whose menu is the system's and has no place on the page.
func (p *page) choose(list, value string) {
	p.t.Helper()
	p.aim(list)
	await[bool](p, `!$(%[1]s).disabled && ($(%[1]s).value = %[2]s, $(%[1]s).value === %[2]s && $(%[1]s).dispatchEvent(new Event("change")))`, list, value)
}

func (p *page) goTo(ply, move string) {
	p.t.Helper()
	p.press("[data-ply='" + ply + "']")
	p.wantCurrent(move)
}

func TestTheEndingGoesWithItsMovesAndEveryStepCanBeUndone(t *testing.T) {
	const game = "\ufeff[Result \"0-1\"]\r\n\r\n1.f3 e5 2.g4 (2.e4 Bc5) Qh4# 0-1\r\n"
	p := analyse(newServer(t).phone("/analysis"))
	p.loadPGN(game)
	p.press("#last")
	p.read("#status", "checkmate")
	p.press(".variation .ply:last-of-type")
	p.wantCurrent("Bc5")
	p.press("#promote")
	p.wantMoves("f3 e5 e4 g4 Qh4# Bc5")
	p.read("#status", "White to move")
	p.miss("#result")
	await[bool](p, `$("#caption").textContent === "Untitled"`)
	wantAll(t, p.savePGN(), `[Result "*"]`, "2. e4 (2. g4 Qh4#) 2... Bc5 *")
	p.fill("#comment", "many keys, one step"+kb.Enter)
	p.goTo("2", "e5")
	p.press("#delete")
	p.wantMoves("f3")

	p.do(chromedp.Reload())
	analyse(p).press("#restore")
	p.read("#moves", "many keys, one step")
	p.press("#restore")
	p.wantCurrent("Bc5")
	p.miss("#moves .comment")
	p.press("#restore")
	p.wantMoves("f3 e5 g4 e4 Bc5 Qh4#")
	p.miss("#restore")
	p.goTo("4", "Qh4#")
	p.read("#status", "checkmate")
	if saved := p.savedBytes("#save"); saved != game {
		t.Errorf("with all undone, the game is %q", saved)
	}
	p.do(chromedp.Reload())
	analyse(p).press("#redo")
	p.wantCurrent("Bc5")
	p.press("#redo")
	p.read("#moves", "many keys, one step")
	await[bool](p, `$("#caption").textContent === "Untitled"`)
	p.savePGN() // waits for the store
	p.open("/")
	p.read("#analyses .open", "games.pgn")
}

func TestTwoTabsLoseNothing(t *testing.T) {
	a := analyse(newServer(t).desktop("/analysis"))
	a.loadPGN("1. e4 {Solid.} e5 2. Nf3 Nc6 *")
	b := analyse(a.newTab(await[string](a, `location.pathname + location.search`)))
	a.goTo("2", "e5")
	a.fill("#comment", "from the first"+kb.Enter)
	b.read("#moves", "from the first")

	// Tabs that hear nothing of each other, as when one is frozen.
	for _, p := range []*page{a, b} {
		await[bool](p, `!!(BroadcastChannel.prototype.postMessage = () => {}) && !addEventListener("focus", event => event.stopImmediatePropagation(), true)`)
		p.goTo("1", "e4")
	}
	a.fill("#comment", kb.End+" Best by test."+kb.Enter)
	a.goTo("4", "Nc6")
	a.write("Bb5")
	a.wantCurrent("Bb5")
	b.fill("#comment", kb.End+" Or not."+kb.Enter)
	b.read("#moves", "Best by test.")
	b.write("c5")
	b.wantCurrent("c5")
	for _, p := range []*page{b, a} {
		wantAll(t, p.savePGN(), "{Solid. Best by test. Or not.}", "e5 {from the first} (1... c5) 2. Nf3 Nc6 3. Bb5 *")
	}
}

// The page's own modules are driven with random edits, of which none may be lost.
func TestMergingAndUndoingRandomEdits(t *testing.T) {
	script, err := os.ReadFile("testdata/drafts.js")
	must(t, err)
	p := newServer(t).desktop("/rules")
	await[bool](p, `!!(`+strings.ReplaceAll(string(script), "%", "%%")+`)().then(() => "fine", String).then(verdict => window.verdict = verdict)`)
	if verdict := await[string](p, `window.verdict`); verdict != "fine" {
		t.Error(verdict)
	}
}

func TestCommentsMarksAndEngineNotes(t *testing.T) {
	p := analyse(newServer(t).phone("/analysis"))
	p.loadPGN("1. e4 $8 $11 {book} e5 $71 {-0.25/12 0.5s} 2. Nf3 {+1.40/9 0.3s, n=90, Draw by adjudication}\n" +
		"Nc6 {One.\n\nTwo. [%clk 0:03:00]} (2... d6) {Passive.} *")
	p.wantMoves("e4 □ = e5 Nf3 Nc6 d6")
	p.see("#graph polygon")
	p.read("#opening", "C44")
	await[bool](p, `[...document.querySelectorAll("#moves .comment")].map(one => one.textContent.trim()).join("|") === %s`,
		"Black has an exposed king.|Draw by adjudication|One.\n\nTwo.|Passive.")
	p.read("#moves small[title^='-0.25']", "0.25")
	p.goTo("1", "e4 □ =")
	p.read("#meanings", "Only move. Equal chances")
	p.goTo("2", "e5")
	p.fill("#comment", "open [%cal"+kb.Enter)
	p.goTo("4", "Nc6")
	p.fill("#comment", kb.End+" [%cal Gf1b5] 100%"+kb.Enter)
	p.press("#previous")
	p.press("#next")
	await[bool](p, `$("#comment").value === %s`, "One.\n\nTwo. [%cal Gf1b5] 100%")
	p.press(".variation .ply")
	p.fill("#after", "Too passive."+kb.Enter)
	p.goTo("4", "Nc6")
	p.miss("#after")
	p.write("a4")
	p.read("#opening", "3. a4 left theory")
	wantAll(t, p.savedBytes("#save"), "{-0.25/12 0.5s, open [%cal}", "{One.\n\nTwo. [%cal Gf1b5] 100% [%clk 0:03:00]}", "(2... d6) {Too passive.}")
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	s := newServer(t)
	in := func(name, text string) string {
		encoding, err := htmlindex.Get(name)
		must(t, err)
		text, err = encoding.NewEncoder().String(text)
		must(t, err)
		return text
	}
	p := analyse(s.phone("/analysis"))
	untouched := in("windows-1251", "[White \"Таль\"]\n\n1.d4 {Её ход} *\n\n")
	p.loadPGN(in("windows-1251", "[White \"Иванов\"]\n\n1. e4 {Центр.} e5 *\n\n") + untouched)
	p.read("#bytes", "not UTF-8")
	p.read("#white-name", "\ufffd")
	p.goTo("1", "e4")
	p.fill("#comment", kb.End+" ok"+kb.Enter)
	wantAll(t, p.savedBytes("#save"), in("windows-1251", `[White "Иванов"]`), in("windows-1251", "{Центр. ok}"), untouched)
	p.choose("#encoding", "windows-1250")
	p.read("#moves", "Öĺíňđ. ok")
	p.choose("#encoding", "windows-1251")
	p.read("#games", "Таль")
	p.do(chromedp.Reload())
	analyse(p).read("#white-name", "Иванов")
	p.goTo("2", "e5")
	p.fill("#comment", "Да"+kb.Enter)
	wantAll(t, p.savedBytes("#save"), in("windows-1251", "{Центр. ok} 1... e5 {Да}"), untouched)

	// In Shift-JIS, the second bytes of these letters are a backslash and a closing brace.
	p.loadPGN(in("shift_jis", "[White \"表\"]\n\n1. e4 {マス e5} c5 *"))
	p.read("#opening", "Sicilian")
	p.choose("#encoding", "shift_jis")
	p.read("#moves", "マス e5")
	p.read("#white-name", "表")
	p.write("d4")
	p.wantCurrent("d4")
	wantAll(t, p.savedBytes("#save"), in("shift_jis", `[White "表"]`), in("shift_jis", "1. e4 {マス e5} (1. d4)"))
}

func TestNotesOutsideTheMovesAreShown(t *testing.T) {
	p := analyse(newServer(t).phone("/analysis"))
	p.loadPGN("; From my notebook\n[Result \"0-1\"]\n\n1. e4\n% <i>private</i>\ne5 1-0 on time\n\n{Castle earlier; always.}\n")
	p.read("#skipped", "The moves end in 1-0")
	p.goTo("2", "e5")
	p.press("#delete")
	p.wantMoves("e4")
	for _, words := range []string{"From my notebook", "<i>private</i>", "on time", "Castle earlier; always."} {
		p.read("#moves", words)
	}
	await[bool](p, `!/[{}%%]/.test($("#moves").textContent)`)
}
