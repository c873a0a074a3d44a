package browsertest

import (
	"net/url"
	"testing"
)

// seated has two people play on phones, or at desks.
func (s *server) seated(phones bool, query string) (white, black *page) {
	s.t.Helper()
	ann := s.visit("/?kind=online&name=Ann&"+query, phones)
	ann.press("#start")
	bob := s.visit(await[string](ann, `new URL($("#link").value).pathname`), phones)
	bob.press("#join button")
	await[string](bob, `$("#main").dataset.side`)
	if await[string](ann, `$("#main").dataset.side`) == "white" {
		return ann, bob
	}
	return bob, ann
}

// premove presses two squares, out of turn.
func (p *page) premove(from, to string) {
	p.t.Helper()
	p.press(square(from) + ".mine")
	p.press(square(to))
	p.see(square(to) + ".planned")
}

func TestPremovesAndAPieceInHand(t *testing.T) {
	for _, phones := range []bool{true, false} {
		white, black := newServer(t).seated(phones, "variant=chess960&fen="+url.QueryEscape("1r3kr1/ppp2ppp/2n5/4p3/8/5N2/PPP2PPP/1R3KR1 w KQkq - 0 1"))
		// A recapture is dragged onto one's own piece.
		black.carry("c6", "e5")
		black.see(square("e5") + ".planned")
		white.click("f3", "e5")
		white.wantMoves("Nxe5 Nxe5")

		black.premove("f8", "g8")
		white.drag("a2", "a3")
		white.wantMoves("Nxe5 Nxe5 a3 O-O")

		black.press(square("e5") + ".mine")
		white.click("a3", "a4")
		black.wantPiece("P", "a4")
		black.press(square("c6") + ".target")
		white.wantMoves("Nxe5 Nxe5 a3 O-O a4 Nc6")
	}
}

func TestTakeBackDropsAPremove(t *testing.T) {
	// The engine never answers, so the premove waits however slow the machine.
	s := newServer(t).with("-engine", fakeCommand("ply=1 fault=hang"))
	p := s.phone("/?engine=Fake")
	p.press("#start")
	p.awaitTurn()
	link := await[string](p, `location.pathname`)
	p.click("e2", "e4")
	p.wantMoves("e4")
	p.premove("d2", "d4")
	p.press("#undo")
	p.wantMoves("")
	p.miss(".planned")
	p.click("c2", "c4")
	p.read("[data-ply='1']", "c4")
	if first := s.room(link).Plies[1].SAN; first != "c4" {
		t.Errorf("the game begins with %s", first)
	}
}
