package browsertest

import (
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAnIllegalPositionCanBeMended(t *testing.T) {
	p := newServer(t).desktop("/editor?fen=" + url.QueryEscape("8/8/8/8/3Pp3/8/8/K6Q b - d3 0 41"))
	p.wantPiece("Q", "h1")
	await[bool](p, `$("#verdict").textContent.startsWith("Black needs one king")`)
	from, to := p.aim(square("h1")), p.aim("#title")
	p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 3))
	p.miss(square("h1") + "[data-piece]")
	p.do(chromedp.Reload())
	p.wantPiece("K", "a1")
	p.miss(square("h1") + "[data-piece]")

	from, to = p.aim(`#palette label:has([value="k"])`), p.aim(square("e8"))
	p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 3))
	p.press("#play[href]")
	await[bool](p, `$("[name=color]:checked").value === "black" && $("[name=fen]").value === "4k3/8/8/8/3Pp3/8/8/K7 b - d3 0 41"`)
}

func TestClearABareBoardAndAnImpossiblePosition(t *testing.T) {
	p := newServer(t).phone("/editor?fen=" + url.QueryEscape("r3k3/8/8/8/3Pp3/8/8/K6Q b q d3 99 41"))
	p.press("#clear")
	for _, placed := range []string{"Ka1", "ke8", "ra8"} {
		p.press(`#palette label:has([value="` + placed[:1] + `"])`)
		p.press(square(placed[1:]))
		p.wantPiece(placed[:1], placed[1:])
	}
	await[bool](p, `$("#fen").value === "r3k3/8/8/8/8/8/8/K7 w - - 0 1"`)

	p.fill("#fen", "4k3/8/8/8/8/8/PPPPPPPP/4K2R")
	p.read("#verdict", "only the board, so White moves")
	p.see(`#castle-0:checked`)
	p.see(`#play[href*="+w+K+-+0+1"]`)

	p.press(`#palette label:has([value="P"])`)
	p.press(square("e4"))
	p.read("#verdict", "No game can reach this position: White has 9 pawns")
	p.see("#analyse[href]")
}
