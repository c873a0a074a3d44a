package browsertest

import "testing"

func TestEachLessonOfTheRulesDoesWhatItSays(t *testing.T) {
	p := newServer(t).desktop("/rules")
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
	p.press("#start .outcome button")
	p.see("#start " + square("a1") + ".mine")
}
