package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// doubleClick lets the page answer the first click before the second comes.
func (p *page) doubleClick(selector string, answered func()) {
	p.t.Helper()
	at := p.aim(selector)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	answered()
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

func TestDrawsRematchesAndLookingBack(t *testing.T) {
	s := newServer(t)
	white, black, link := s.pair("clock=60%2B30")
	wantNoNotice := black.countNotices()
	black.read("#summary", "60 minutes each, plus 30 seconds a move")
	black.fill("#move", "c5"+kb.Enter)
	black.see(`#move[placeholder="Premove: c5"]`)
	white.click("e2", "e4")
	white.wantMoves("e4 c5")
	white.read("#black-clock", "60:")

	white.press("#previous")
	white.read("#status", "Looking back")
	white.press(square("g1"))
	white.click("g1", "f3")

	white.press("#draw")
	black.read("#status", "White offers a draw")
	black.press("#decline")
	white.read("#status", "Draw declined")
	black.press("#draw")
	white.read("#draw", "Accept")
	white.press("#draw")
	black.read("#status", "Draw by agreement")

	white.press("#rematch")
	black.read("#rematch", "Accept")
	white.press("#decline")
	black.miss("#decline")
	white.press("#rematch")
	black.read("#rematch", "Accept")
	white.do(chromedp.Navigate("about:blank"))
	black.miss("#decline")

	white.open(link)
	white.press("#rematch")
	black.read("#rematch", "Accept")
	black.doubleClick("#rematch", func() { black.read("#summary", "Game 2") })
	black.click("d2", "d4")
	white.wantMoves("d4")
	white.miss("#decline")
	wantNoNotice()
}

func TestARatingAndAClockOfOnesOwn(t *testing.T) {
	p := newServer(t).desktop("/?variant=chess960")
	p.press("label:has([name=level][value=other])")
	p.fill("[name=level-other]", "1234")
	p.press("label:has([name=clock][value=other])")
	p.fill("[name=clock-other]", "soon"+kb.Enter)
	p.read("#notice", "as in 5+3")
	p.fill("[name=clock-other]", "0.02+0"+kb.Enter)
	p.read("#black-name", "halftwist 1234")
	p.read("#summary", "onto its rook")
	p.read("#status", "Black wins on time")
	p.read("#white-clock", "0:00")
}

func TestManyRoomsInOneBrowser(t *testing.T) {
	s := newServer(t)
	p := s.desktop("/?kind=online&name=Ann")
	p.press("#start")
	link := await[string](p, `new URL($("#link").value).pathname`)
	guest := p.newTab(link + "#guest")
	guest.fill("#name", "Bob"+kb.Enter)
	side := await[string](guest, `$("#main").dataset.side`)

	// More pages than a browser has connections, all of them in a game.
	for range 4 {
		p.newTab(link).see("#record")
	}
	home := p.newTab("/")
	await[bool](home, `Promise.all(Array.from({length: 14}, async () => {
		const ticket = await (await fetch("/api/rooms", {method: "POST", body: '{"kind": "online"}'})).json();
		(await import("/static/js/memory.js")).keepTicket(ticket);
	})).then(() => location.reload()) && true`)
	await[bool](home, `$("#games").children.length === 16`)
	home.press("#games li:first-child button")
	home.do(chromedp.Reload())
	await[bool](home, `$("#games").children.length === 15 && $("#games time").textContent.includes(new Date().getFullYear())`)

	home.read(`#games [href$="#guest"]`, "Bob (you)")
	home.press(`#games [href$="#guest"]`)
	home.read("#summary", "You play "+strings.ToUpper(side[:1])+side[1:])
	map[bool]*page{true: home, false: p}[side == "white"].write("e4")
	guest.wantMoves("e4")
}

func TestAcceptingAWithdrawnDrawOffersNone(t *testing.T) {
	s := newServer(t)
	far, network := s.relayed()
	white, black, link := far.pair("")
	offer := func() point {
		white.press("#draw")
		black.read("#draw", "Accept")
		return black.aim("#draw")
	}

	// Black's page hears of the withdrawal as the press is on its way.
	offer()
	await[bool](black, `!new MutationObserver((_, observer) => { $("#draw").click(); observer.disconnect(); }).observe($("#draw"), {childList: true})`)
	white.press("#decline")
	black.read("#draw:enabled", "Offer draw")

	// And then it does not hear at all.
	at := offer()
	network.set(func(request string, isReply bool) fate {
		return fate{drop: isReply && strings.HasPrefix(request, "GET")}
	})
	white.press("#decline")
	white.miss("#decline")
	black.do(chromedp.MouseClickXY(at.X, at.Y))
	black.read("#notice", "no longer stands")
	if seats := s.room(link).Seats; seats[0].Draw || seats[1].Draw {
		t.Errorf("the seats are %+v", seats)
	}
}
