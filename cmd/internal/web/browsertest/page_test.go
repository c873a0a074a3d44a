package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience bounds every wait. Nothing here sleeps for a fixed time.
const patience = time.Minute

// page is one visitor, with storage of its own. It acts only through the mouse,
// the touch screen and the keyboard.
type page struct {
	t     *testing.T
	ctx   context.Context
	touch bool
	site  string
}

func (s *server) desktop(path string) *page { return s.visit(path, false) }
func (s *server) phone(path string) *page   { return s.visit(path, true) }

func (s *server) visit(path string, phone bool) *page {
	s.t.Helper()
	site := "http://" + s.address
	return page{t: s.t, ctx: borrowWindow(s.t, site), touch: phone, site: site}.begin(path)
}

// newTab opens another page of the same visitor.
func (p page) newTab(path string) *page {
	p.t.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx, chromedp.WithNewWindow(true))
	p.t.Cleanup(closeTab)
	must(p.t, chromedp.Do(ctx))
	p.ctx = ctx
	return p.begin(path)
}

// begin opens a page's first address, and fails the test if a script does.
func (p page) begin(path string) *page {
	p.t.Helper()
	ctx, stop := context.WithCancel(p.ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Content Security Policy")) {
				p.t.Errorf("the page failed: %s", message)
			}
		}
	}()
	p.t.Cleanup(func() { stop(); <-done })

	if p.touch {
		p.do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		p.do(chromedp.EmulateViewport(1280, 800))
	}
	p.open(path)
	return &p
}

func (p *page) open(path string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.site + path))
}

// back is the browser's Back. The script must have answered before its page goes.
func (p *page) back() {
	p.t.Helper()
	p.do(chromedp.Evaluate[chromedp.Void]("void setTimeout(() => history.back())"))
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	must(p.t, chromedp.Do(ctx, steps...))
}

// await evaluates a script until it gives something truthy, and returns that.
// Arguments are put in as JSON. It waits through page loads.
func await[T any](p *page, script string, args ...any) T {
	p.t.Helper()
	for i, arg := range args {
		text, _ := json.Marshal(arg)
		args[i] = string(text)
	}
	script = fmt.Sprintf(script, args...)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for {
		// The wrapper tells a falsy result from an answer.
		found, err := chromedp.Run(ctx, chromedp.Evaluate[[]T](`(($, result = (`+script+`)) => result ? [result] : [])(s => document.querySelector(s))`))
		if len(found) > 0 {
			return found[0]
		}
		select {
		case <-time.After(40 * time.Millisecond):
		case <-ctx.Done():
			last, stop := context.WithTimeout(p.ctx, patience)
			text, _ := chromedp.Run(last, chromedp.Evaluate[string]("document.body.innerText"))
			stop()
			p.t.Fatalf("gave up on %s (%v). The page says: %s", script, err, strings.Join(strings.Fields(text), " "))
		}
	}
}

func (p *page) see(selector string) {
	p.t.Helper()
	await[bool](p, `$(%s).checkVisibility()`, selector)
}

func (p *page) miss(selector string) {
	p.t.Helper()
	await[bool](p, `!$(%s)?.checkVisibility()`, selector)
}

func (p *page) read(selector, words string) {
	p.t.Helper()
	await[bool](p, `$(%[1]s).checkVisibility() && $(%[1]s).textContent.includes(%[2]s)`, selector, words)
}

// wantMoves waits for the whole move list.
func (p *page) wantMoves(moves string) {
	p.t.Helper()
	await[bool](p, `$("#record").checkVisibility() && [...document.querySelectorAll("#moves button")].map(b => b.textContent).join(" ") === %s`, moves)
}

type point struct{ X, Y float64 }

// aim waits until nothing covers the middle of an element.
func (p *page) aim(selector string) point {
	p.t.Helper()
	return await[point](p, `(element => {
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect(), X = box.x + box.width / 2, Y = box.y + box.height / 2;
		return document.readyState === "complete" && element.contains(document.elementFromPoint(X, Y)) && {X, Y};
	})($(%s))`, selector)
}

func (p *page) press(selector string) {
	p.t.Helper()
	if at := p.aim(selector); p.touch {
		p.tap(at)
	} else {
		p.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

func (p *page) keys(keys ...string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

func (p *page) fill(selector, text string) {
	p.t.Helper()
	p.press(selector)
	await[bool](p, `document.activeElement === $(%[1]s) && !$(%[1]s).select()`, selector)
	p.keys(text)
}

func square(name string) string { return "[data-square=" + name + "]" }

func (p *page) wantPiece(piece, on string) {
	p.t.Helper()
	p.see(square(on) + `[data-piece="` + piece + `"]`)
}

// awaitTurn waits until a move would be played at once, and not kept as a premove.
func (p *page) awaitTurn() {
	p.t.Helper()
	await[bool](p, `!!$(".mine") && (!$("#main").dataset.side || $("#status").textContent.includes("Your move"))`)
}

// hurry moves the page's clock on for as long as it is open, so that nothing waits out a real delay.
func (p *page) hurry() {
	p.t.Helper()
	await[bool](p, `(now => performance.now = () => 20 * now())(performance.now.bind(performance)) && true`)
}

func (p *page) click(from, to string) {
	p.t.Helper()
	p.awaitTurn()
	p.press(square(from) + ".mine")
	p.press(square(to) + ".target")
}

func (p *page) drag(from, to string) {
	p.t.Helper()
	p.awaitTurn()
	p.carry(from, to)
}

// carry drags a piece, whoever's turn it is.
func (p *page) carry(from, to string) {
	p.t.Helper()
	start, end := p.aim(square(from)+".mine"), p.aim(square(to))
	if p.touch {
		p.stroke(start, point{(start.X + end.X) / 2, (start.Y + end.Y) / 2}, end)
	} else {
		p.do(chromedp.DragAndDropXY(start.X, start.Y, end.X, end.Y, 3))
	}
}

func (p *page) write(move string) {
	p.t.Helper()
	p.awaitTurn()
	p.fill("#move", move+kb.Enter)
}

// pair has Ann open a room and Bob accept her link.
func (s *server) pair(query string) (white, black *page, link string) {
	s.t.Helper()
	ann := s.desktop("/?kind=online&name=Ann&" + query)
	ann.press("#start")
	link = await[string](ann, `new URL($("#link").value).pathname`)
	bob := s.desktop(link)
	bob.fill("#name", "<b>Bob</b>"+kb.Enter)
	await[string](bob, `$("#main").dataset.side`)
	if await[string](ann, `$("#main").dataset.side`) == "white" {
		return ann, bob, link
	}
	return bob, ann, link
}
