package browsertest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"halftwist/cmd/internal/web/rooms"
)

// room asks the server itself how a room stands.
func (s *server) room(link string) (view rooms.View) {
	s.t.Helper()
	response, err := http.Get("http://" + s.address + strings.Replace(link, "/room/", "/api/rooms/", 1))
	must(s.t, err)
	defer response.Body.Close() //nolint:errcheck // only read from
	must(s.t, json.NewDecoder(response.Body).Decode(&view))
	return view
}

// wantDrawn waits until so many pieces have a shape on the screen.
func (p *page) wantDrawn(pieces int) {
	p.t.Helper()
	await[bool](p, `[...document.querySelectorAll("#board .piece use")].filter(use => use.getBBox().width > 0).length === %s`, pieces)
}

// countNotices starts counting red notices. The function returned fails on any.
func (p *page) countNotices() (wantNone func()) {
	p.t.Helper()
	await[bool](p, `!new MutationObserver(() => window.notices = (window.notices ?? "") + $("#notice").textContent).observe($("#notice"), {childList: true})`)
	return func() {
		p.t.Helper()
		if shown := await[[]string](p, `[window.notices ?? ""]`)[0]; shown != "" {
			p.t.Errorf("the page said %q", shown)
		}
	}
}

// losing cuts the replies to the requests that hold some text.
func losing(text string) weather {
	return func(request string, isReply bool) fate { return fate{cut: isReply && strings.Contains(request, text)} }
}

func TestAMoveGoesBackWhileTheDiskOrTheServerIsAway(t *testing.T) {
	s := newServer(t)
	p := s.desktop("/?level=Easy&clock=60")
	p.press("#start")
	p.see(".clock.running")
	file := filepath.Join(s.dir, path.Base(await[string](p, `location.pathname`))+".room")
	must(t, os.Rename(file, file+".away"))
	p.click("g1", "f3")
	p.read("#status", "cannot save")
	p.miss(".clock.running")
	must(t, os.Rename(file+".away", file))
	p.see(".clock.running")

	s.kill()
	p.hurry()
	p.click("g1", "f3")
	p.read("#notice", "cannot be reached")
	p.wantPiece("N", "g1")
	p.press("#flip")
	p.wantDrawn(32)
}

func TestLostRepliesAndDeadConnections(t *testing.T) {
	s := newServer(t)
	far, network := s.relayed()
	ann := far.desktop("/?kind=online")
	ann.press("#start")
	link := await[string](ann, `new URL($("#link").value).pathname`)

	// Bob hears nothing at all after he asks to join, and finds his seat by a reload.
	bob := far.desktop(link + "/")
	bob.see("#join")
	network.set(losing("/api/"))
	bob.hurry()
	bob.press("#join button")
	bob.read("#notice", "cannot be reached")
	network.set(nil)
	bob.do(chromedp.Reload())
	white, black := ann, bob
	if await[string](bob, `$("#main").dataset.side`) == "white" {
		white, black = bob, ann
	}

	// With every reply to a move lost, the feed confirms it.
	wantNoNotice := white.countNotices()
	network.set(func(request string, isReply bool) fate {
		return fate{drop: isReply && strings.Contains(request, "/move")}
	})
	white.click("e2", "e4")
	black.click("e7", "e5")
	white.wantMoves("e4 e5")
	white.awaitTurn()

	network.set(func(string, bool) fate { return fate{drop: true} })
	network.freeze()
	white.click("g1", "f3")
	white.read("#offline", "Reconnecting")
	white.read("#status", "Still sending")
	white.see(square("f3") + ".pending:not(.last)")
	white.wantMoves("e4 e5")
	network.set(nil)
	for _, p := range []*page{white, black} {
		p.wantMoves("e4 e5 Nf3")
		p.miss("#offline")
	}
	wantNoNotice()
}

func storm(seed uint64) weather {
	chance := rand.New(rand.NewPCG(seed, 1))
	return func(string, bool) fate {
		n := chance.IntN(100)
		return fate{cut: n < 10, drop: n >= 95, delay: time.Duration(chance.IntN(150)) * time.Millisecond}
	}
}

// shown is what a page says has been played.
type shown struct {
	Moves, Last []string
	// Idle is whether it awaits a move from its player.
	Idle bool
}

// honest returns what a page shows, and fails unless the server has all of that.
func (s *server) honest(p *page, link string) shown {
	s.t.Helper()
	page := await[shown](p, `({
		Moves: [...document.querySelectorAll("#moves button")].map(button => button.textContent),
		Last: [...document.querySelectorAll(".cell.last")].map(cell => cell.dataset.square),
		Idle: !!$(".mine") && $("#status").textContent.startsWith("Your move"),
	})`)
	plies := s.room(link).Plies
	for i, san := range page.Moves {
		if i+1 >= len(plies) || plies[i+1].SAN != san {
			s.t.Fatalf("the page shows %v, and the server has %+v", page.Moves, plies)
		}
	}
	if last := plies[len(page.Moves)]; slices.ContainsFunc(page.Last, func(sq string) bool { return sq != last.From && sq != last.To }) {
		s.t.Fatalf("the page marks %v as played, and the server has %+v", page.Last, last)
	}
	return page
}

func TestSeededGamesThroughAStorm(t *testing.T) {
	games, plies := 1, 10
	if *thorough {
		games, plies = 6, 24
	}
	for seed := range uint64(games) {
		variant := []string{"mobius", "chess"}[seed%2]
		t.Run(fmt.Sprint(variant, seed), func(t *testing.T) {
			s := newServer(t)
			far, network := s.relayed()
			white, black, link := far.pair("clock=60%2B1&variant=" + variant)
			watcher := far.desktop(link)
			watcher.see("#record")
			network.set(storm(seed))
			s.playAtRandom([2]*page{white, black}, link, plies, rand.New(rand.NewPCG(seed, 2)))

			// The storm goes on while every page catches up.
			view := s.room(link)
			var moves []string
			for _, ply := range view.Plies[1:] {
				moves = append(moves, ply.SAN)
			}
			pieces := regexp.MustCompile(`[A-Za-z]`).FindAllString(strings.Fields(view.Plies[len(moves)].FEN)[0], -1)
			slices.Sort(pieces)
			for _, p := range []*page{white, black, watcher} {
				p.wantMoves(strings.Join(moves, " "))
				p.wantDrawn(len(pieces))
				await[bool](p, `[...document.querySelectorAll("[data-piece]")].map(cell => cell.dataset.piece).sort().join("") === %s`, strings.Join(pieces, ""))
			}
		})
	}
}

// playAtRandom has whoever's page awaits a move drag one, until the game is so long.
func (s *server) playAtRandom(players [2]*page, link string, plies int, chance *rand.Rand) {
	squares := regexp.MustCompile(`^(\D\d+)(\D\d+)$`)
	for deadline := time.Now().Add(time.Duration(plies) * patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		view := s.room(link)
		played := len(view.Plies) - 1
		if played >= plies || view.Ending != "" {
			return
		}
		s.honest(players[1-played%2], link)
		if page := s.honest(players[played%2], link); page.Idle && len(page.Moves) == played {
			// A promotion would need a button.
			if move := squares.FindStringSubmatch(view.Legal[chance.IntN(len(view.Legal))]); move != nil {
				players[played%2].drag(move[1], move[2])
			}
		}
	}
	s.t.Fatal("the game is stuck")
}

func TestAMoveOutlastsAnOutage(t *testing.T) {
	far, network := newServer(t).relayed()
	p := far.phone("/?level=Easy")
	p.press("#start")
	p.awaitTurn()
	wantNoNotice := p.countNotices()
	tries := 0
	network.set(func(request string, isReply bool) fate {
		if !isReply && strings.Contains(request, "/move") {
			tries++
		}
		return fate{cut: tries < 12}
	})
	p.click("e2", "e4")
	p.read("[data-ply='1']", "e4")
	wantNoNotice()
}

// A page that has just loaded has six connections, and finding them dead one by one takes long.
func TestDeadConnectionsAreDroppedTogether(t *testing.T) {
	s := newServer(t)
	far, network := s.relayed()
	white, black, link := far.pair("")
	white.awaitTurn()
	black.see("#record")
	await[bool](black, `window.fetch = (send => (...request) => send(...request).catch(error => {
		window.lost = (window.lost ?? 0) + request[0].includes(%s);
		throw error;
	}))(window.fetch), true`, path.Base(link))
	network.freeze()
	start := time.Now()
	white.click("e2", "e4")
	black.wantMoves("e4")
	t.Logf("the move arrived after %v", time.Since(start))
	if lost := await[[]int](black, `[window.lost ?? 0]`)[0]; lost > 2 {
		t.Errorf("%d requests for the room were lost in turn", lost)
	}
}
