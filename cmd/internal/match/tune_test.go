package match_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	skill     = "Skill, int, -40, -100, 100, 10, 0.002"
	tunedFake = "-fake name=F depth=1 -maxmoves 1 -openings file=@book.pgn "
)

func (a arena) mustTune(line string) (values string) {
	a.t.Helper()
	out, err := a.tune(skill, tunedFake+"-resign score=130 "+line)
	if err != nil {
		a.t.Fatalf("%v after\n%s", err, out)
	}
	_, values, _ = strings.Cut(out, "After pairs")
	return values
}

func TestATuneMovesTowardTheWinner(t *testing.T) {
	t.Parallel()
	a := newBookedArena(t)
	out := a.mustTune("-rounds 40 -srand 1 -concurrency 2 -force-concurrency")
	// At Skill -30 or less the engine resigns, so the tune must leave that behind.
	var value int
	if _, err := fmt.Sscanf(out[strings.LastIndex(out, "option."):], "option.Skill=%d\n", &value); err != nil || value <= -30 {
		t.Errorf("%v:\n%s", err, out)
	}
	wantAll(t, out, fmt.Sprintf("Skill, int, %d, -100, 100, 10, 0.002\n", value))
}

func TestATuneResumesToTheSameValues(t *testing.T) {
	t.Parallel()
	a := newBookedArena(t)
	want, text := a.mustTune("-rounds 10"), a.read("games.pgn")
	// The cut falls in the second game of a pair.
	cut, _, _ := strings.Cut(text, `[MatchGame "4"]`)
	a.write("games.pgn", cut)
	if got := a.mustTune("-rounds 10 -resume"); got != want {
		t.Errorf("resumed to\n%s\nnot\n%s", got, want)
	}
	// An extension starts where the tune ended, though its strides differ.
	ended := strings.Fields(strings.Split(want, "\n")[1])
	extended := strings.Fields(strings.Split(a.mustTune("-rounds 20 -resume"), "\n")[1])
	if extended[6] != ended[11] || ended[1] == ended[11] {
		t.Errorf("the path %v was extended to %v", ended, extended)
	}
	if _, err := a.tune(skill+"5", tunedFake+"-resign score=130 -rounds 20 -resume"); err == nil || !strings.Contains(err.Error(), "nothing to resume") {
		t.Errorf("resumed with another rate: %v", err)
	}
}

func TestATuneThatCouldLearnNothingIsRefused(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ params, flags, want string }{
		{"Bogus, int, 1, 0, 9, 1, 0.1", "", `cannot tune F: the engine has no option "Bogus"`},
		{"Hash, int, 1, 1, 9, 1, 0.1", "", "takes a number from 1 to 8"},
		{"Hash, float, 1, 1, 8, 1, 0.1", "", "a float a string"},
		{"Hash 1 1 8", "", "standard input:1:"},
		{skill, "-fake", "one engine against itself"},
		{skill, "-games 1", "each opening twice"},
		{skill, "-sprt elo0=0 elo1=5", "no meaning in a tune"},
	} {
		a := newBookedArena(t)
		if _, err := a.tune(test.params, tunedFake+test.flags); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestAParameterWithNoEffectIsNotFitted(t *testing.T) {
	t.Parallel()
	for _, limit := range []string{"", "tc=600+1", "st=600"} {
		out, err := newBookedArena(t).tune(skill+"\nIdle, int, 500, 0, 1000, 50, 0.002",
			tunedFake+"-each arg=offer=Idle "+limit+" -resign score=130 -rounds 40 -srand 1")
		if err != nil || strings.Contains(out, "option.Skill=-40") {
			t.Fatalf("%q: %v after\n%s", limit, err, out)
		}
		wantAll(t, out, "Idle has no effect in 2 trial games", "show any effect: Idle\n", "Idle, int, 500, ", " option.Idle=500\n")
	}
}
