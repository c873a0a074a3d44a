package browsertest

import (
	"fmt"
	"testing"
)

// awaitLessons waits for every board of the Rules page, since each moves what is below it.
func (p *page) awaitLessons() {
	p.t.Helper()
	await[bool](p, `$(".lesson") && [...document.querySelectorAll(".lesson")].every(lesson => lesson.querySelector(".mine"))`)
}

func TestEachLessonOfTheRulesDoesWhatItSays(t *testing.T) {
	p := newServer(t).desktop("/rules")
	p.awaitLessons()
	for _, c := range []struct{ lesson, from, to, outcome string }{
		{"start", "a1", "d79", "d79. Black to move"},
		{"king", "a40", "c41", "Kc41"},
		{"rook", "a38", "d43", "Rd43"},
		{"queen", "a39", "a42", "Qa42"},
		{"pawns", "a40", "c41", "axc41"},
		{"queening", "d43", "d42", "=Q"},
		{"both-ways", "b39", "a39", "checkmate"},
		{"stalemate", "d3", "d2", "scores 3/4"},
	} {
		board := "#" + c.lesson + " "
		p.press(board + square(c.from) + ".mine")
		p.press(board + square(c.to) + ".target")
		p.read(board+".outcome", c.outcome)
	}
	p.press("#promoting " + square("c7") + ".mine")
	p.press("#promoting " + square("c8") + ".target")
	p.press("#promoting [data-kind=n]")
	p.read("#promoting .outcome", "c8=N+")
	p.press("#start .outcome button")
	p.see("#start " + square("a1") + ".mine")
}

func TestTheGuidedStartOnAPhone(t *testing.T) {
	p := newServer(t).phone("/rules")
	p.resize(360, 640)
	p.awaitLessons()
	p.press(`#mobius [href="/guide"]`)
	p.see("#words")
	p.click("a40", "b40")
	p.read("#words", "Try again")
	p.see(".advice")
	await[bool](p, `$(".piece use").getBBox().width > 0`)
	for i, move := range [][2]string{{"a40", "d41"}, {"a2", "d78"}, {"b3", "b5"}, {"a1", "d79"}, {"b41", "b42"}, {"b39", "a39"}} {
		if i > 0 {
			p.press("#onward.primary")
		}
		p.read("#progress", fmt.Sprint(i+1, " of 6"))
		p.wantInWindow("#words", "#hint", "[data-piece]", ".seam")
		p.click(move[0], move[1])
		p.see(".primary:not([hidden])")
	}
	p.press("#play")
	p.press("#start")
	p.read("#title", "Möbius")
}
