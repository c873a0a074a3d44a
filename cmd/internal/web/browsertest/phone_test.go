package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func (p *page) resize(width, height int64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	await[bool](p, `innerWidth === %s && innerHeight === %s`, width, height)
}

// wantInWindow waits until all that the selectors name is in sight, uncovered and without scrolling.
func (p *page) wantInWindow(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		await[bool](p, `$(%[1]s) && !scrollY && document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll(%[1]s)].every(element => {
			const box = element.getClientRects()[0];
			return [box.top + 2, box.bottom - 2].every(y => element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
		})`, selector)
	}
}

func TestTwoTapsOnOneSpotMoveToTheSquareFirstTapped(t *testing.T) {
	p := newServer(t).phone("/?variant=mobius&level=Easy&fen=" + stripFEN(map[int]string{43: "pp2", 42: "k3", 3: "2PP", 2: "R2K"}))
	p.press("#start")
	p.awaitTurn()
	for _, size := range [][2]int64{{390, 720}, {360, 640}} {
		p.resize(size[0], size[1])
		// The rook's lane is empty all the way round.
		for row := 1; row <= 80; row++ {
			atAnEnd := row%40 == 0 || row%40 == 39 || row == 70
			if !*thorough && !atAnEnd {
				continue
			}
			name := fmt.Sprint(map[bool]string{true: "a", false: "d"}[row <= 40], row)
			if name == "a2" {
				continue
			}
			p.awaitTurn()
			p.press(square("a2") + ".mine")
			p.see(square(name) + ".target")
			// The spot is near the row's top, its middle or its bottom.
			spot := await[struct {
				X, Y   float64
				Folded bool
			}](p, `(cell => (box => ({X: box.x + box.width / 2, Y: box.y + box.height * %s, Folded: cell.parentElement.dataset.fold !== "open"}))(cell.getBoundingClientRect()))($(%s))`,
				[]float64{0.25, 0.5, 0.75}[row%3], square(name))
			p.tap(point{spot.X, spot.Y})
			if spot.Folded {
				await[bool](p, `$(".aimed") === $(%[1]s) && document.elementFromPoint(%[2]s, %[3]s) === $(%[1]s)`, square(name), spot.X, spot.Y)
				p.tap(point{spot.X, spot.Y})
			}
			await[bool](p, `$("[data-ply='1']").textContent.replace("+", "") === %s`, "R"+name)
			p.press("#undo")
			p.wantMoves("")
		}
	}
}

func TestAPhoneShowsTheGameWithoutScrolling(t *testing.T) {
	s := newServer(t)
	everySize := func(p *page, selectors ...string) {
		t.Helper()
		for _, size := range [][2]int64{{390, 720}, {640, 360}, {360, 640}} {
			p.resize(size[0], size[1])
			await[bool](p, `(scrollTo(0, 0), true)`)
			p.wantInWindow(append(selectors, "#status", "[data-piece]")...)
		}
	}
	p := s.phone("/?variant=mobius&level=Easy&clock=60")
	p.press("#start")
	p.click("b3", "b4")
	p.read("#played", "1…")
	everySize(p, "#played", "#hint", "#undo", "#resign", ".clock")

	p.open("/?variant=mobius&kind=watch&level=Easy&blackLevel=Easy")
	p.press("#start")
	p.press("#pause")
	p.read("#status", "Paused")
	everySize(p, "#pause")

	p.open("/?variant=mobius&kind=online")
	p.press("#start")
	friend := s.desktop(await[string](p, `new URL($("#link").value).pathname`))
	friend.press("#join button")
	friend.press("#resign")
	friend.press("#resign-now")
	friend.press("#rematch")
	p.read("#status", "offers a rematch")
	everySize(p, "#result", "#rematch", "#decline")
}

func TestNamesAreWholeOnAPhone(t *testing.T) {
	s := newServer(t)
	for _, variant := range []string{"mobius", "chess"} {
		p := s.phone("/?clock=90&variant=" + variant + "&name=Maria+Magdalena+Wolfeschlegelsteinhausen")
		p.resize(360, 640)
		p.press("#start")
		p.read("#white-name", "hausen (you)")
		await[bool](p, `[...document.querySelectorAll(".name")].every(name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 1)`)
		p.wantInWindow(".name", ".clock", "[data-piece]", "header nav a")
	}
}
