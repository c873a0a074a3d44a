package browsertest

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The file holds what version 1.1 left in a browser: three games, of which the first
// was reviewed, and the second given a comment and another main line.
func TestAReleasedAnalysisOpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/released-analysis.json")
	must(t, err)
	p := newServer(t).desktop("/rules")
	await[bool](p, `(({records, opened}, opening = indexedDB.open("halftwist-analysis", 1)) => {
		localStorage.setItem("halftwist.work", JSON.stringify(opened));
		opening.onupgradeneeded = () => {
			const store = opening.result.createObjectStore("work");
			for (const [key, value] of records) store.put(value, key);
		};
		return !!(opening.onsuccess = () => window.planted = true);
	})(%s)`, json.RawMessage(data))
	await[bool](p, `window.planted && !!import("/static/js/analysis/stored.js").then(stored => stored.listAnalyses()).then(list => window.list = list)`)
	link := await[string](p, `list.length === 1 && list[0].title === "games.pgn" && list[0].games === 3 && list[0].changed > 0 && list[0].link`)

	p.open(link)
	analyse(p).read("#turning-points", "2. g4?? that lets Black mate in 1")
	p.read("#white-name", "Réti")
	p.see("#graph polygon")
	p.choose("#games", await[string](p, `$("#games").options[1].value`))
	p.wantMoves("f4 = e6 e4 g4 Qh4#")
	p.goTo("3", "e4")
	p.read("#status", "Black to move")
	p.fill("#comment", kb.End+" Still."+kb.Enter)
	wantAll(t, p.savePGN(), `[White "Réti"]`, "Blunder (halftwist): that lets Black mate in 1.", "1. f4 $11 e6 2. e4 {Safer. Still.} (2. g4 Qh4#) *", "1.d4 {untouched} *")
	p.press("#restore")
	await[bool](p, `$("#comment").value === "Safer." && $("#restore").hidden`)
}

// The file holds what version 1.2 left in a browser: a reviewed game, and its puzzle, missed once.
func TestAReleasedReportAndProgressOpenWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/released-coach.json")
	must(t, err)
	p := newServer(t).desktop("/rules")
	await[bool](p, `((stores, opening = indexedDB.open("halftwist-coach", 1)) => {
		opening.onupgradeneeded = () => {
			for (const [name, records] of Object.entries(stores)) {
				const store = opening.result.createObjectStore(name, {keyPath: "id"});
				for (const record of records) store.put(record);
			}
		};
		return !!(opening.onsuccess = () => window.planted = true);
	})(%s)`, json.RawMessage(data))
	await[bool](p, `window.planted`)

	p.open("/report?player=Réti")
	p.read("#totals", "1 game and 1 move, with 1 blunder")
	p.read("#costliest", "20. a3??")
	p.open("/practice")
	p.read("#counts", "0 solved, 1 missed")
	p.read("#source", "Réti - Tal")
	p.click("d1", "d4")
	p.read("#status", "is right")
}

func TestWorkThatGoesOnAfterItWasDeletedIsKept(t *testing.T) {
	p := analyse(newServer(t).desktop("/analysis"))
	p.loadPGN("1. e4 e5 *")
	p.fill("#comment", "first"+kb.Enter)
	wantAll(t, p.savePGN(), "{first}")
	await[bool](p, `!!import("/static/js/analysis/stored.js").then(async stored => {
		await stored.deleteAnalysis(new URLSearchParams(location.search).get("work"));
		window.emptied = !(await stored.listAnalyses()).length;
	})`)
	await[bool](p, `window.emptied`)
	p.goTo("1", "e4")
	p.fill("#comment", "second"+kb.Enter)
	wantAll(t, p.savePGN(), "{first} 1. e4 {second}")
	p.do(chromedp.Reload())
	p.read("#moves", "first")
	p.read("#moves", "second")
}

func TestAReviewOpensFromTheSideThatWasPlayed(t *testing.T) {
	p := newServer(t).phone("/?level=Easy&color=black")
	p.press("#start")
	p.write("a6")
	p.see("[data-ply='3']")
	p.press("#resign")
	p.press("#resign-now")
	room := await[string](p, `location.pathname.split("/")[2]`)
	p.press("#review")
	p.read("#accuracy", "%")
	p.see("#main.flipped")
	work := await[string](p, `$("#open-report").search.endsWith("side=black") && location.search`)
	p.do(chromedp.Reload())
	p.see("#main.flipped")

	// The room leads back to the same work, and the seat tells the side if the link does not.
	p.open("/analysis?room=" + room)
	p.see("#main.flipped")
	await[bool](p, `location.search === %s`, work)
	p.press("#open-report")
	await[bool](p, `location.pathname === "/report"`)
}
