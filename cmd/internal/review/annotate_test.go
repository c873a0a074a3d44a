package review_test

import (
	"strings"
	"testing"

	"halftwist/position/pgn"
)

const foolsMate = "1. f3 e5 2. g4 *"

func TestAnotherProgramsEvaluationStays(t *testing.T) {
	const text = "1. e4 {[%eval 0.17,40]} e5 2. Nf3 {[%eval 9.99]} Nc6 3. Bb5 a6 *"
	_, once := reviewAll(t, text, 1, 1)
	_, want := byMaterial(t, text, 2000)
	_, twice := byMaterial(t, once, 2000)
	if twice != want || once == want || strings.Count(twice, "[%eval 0.17,40]}") != 1 || strings.Count(twice, "[%eval 9.99]}") != 1 {
		t.Errorf("got\n%s\nwant\n%s", twice, want)
	}
}

func TestAnEvaluationChangedSinceTheLastReviewStays(t *testing.T) {
	games, _ := reviewAll(t, foolsMate, 100, 1)
	games[0].Game.Moves[0].Comment = "[%eval -7.77]"
	var edited strings.Builder
	if err := pgn.Write(&edited, games[0].Game); err != nil {
		t.Fatal(err)
	}
	for _, tag := range []string{"", "1-3", "0-3", "3-1", "1-999999999999", "1,1", "x"} {
		if _, got := reviewAll(t, strings.Replace(edited.String(), " 1-3 ", " "+tag+" ", 1), 100, 1); !strings.Contains(got, "[%eval -7.77]") {
			t.Errorf("with the plies %q:\n%s", tag, got)
		}
	}
}

func TestWordsTypedIntoARemarkStay(t *testing.T) {
	_, once := byMaterial(t, foolsMate, 500)
	for _, edit := range [][2]string{
		{"with Qh4#.", "with Qh4#, as my coach warned! See lesson 4."},
		{"with Qh4#.", "with Qh4#. See lesson 4."},
		{"with Qh4#.", "with Qh4#... ouch"},
		{"that lets Black", "that (sadly) lets Black"},
		{"that lets Black mate in 1 with Qh4#.", "I was asleep."},
		{"{Refutation (halftwist):}", "{Refutation (halftwist): learn this}"},
		{"Qh4# {", "Qh4# {the end "},
	} {
		edited := strings.Replace(oneLine(once), edit[0], edit[1], 1)
		_, twice := byMaterial(t, edited, 500)
		if _, thrice := byMaterial(t, twice, 500); !strings.Contains(oneLine(twice), edit[1]) || thrice != twice || strings.Count(twice, "g4??") != 1 {
			t.Errorf("after the edit %q:\n%s\nand then\n%s", edit[1], twice, thrice)
		}
	}
}

func TestRemarksOfTheFirstReleaseAreReplaced(t *testing.T) {
	for _, remark := range []string{
		"that lets Black mate\nin 1", "White had mate in 2 with Qh5+", "that leaves White's knight on d2 undefended",
		"that lets Black's pawn take White's queen on g5", "White could have taken Black's rook on c41 with Rxc41+", "O-O was much stronger",
	} {
		games, text := byMaterial(t, "1. e4?? {Blunder (halftwist): "+remark+".} *", 2000)
		if strings.Contains(text, "(halftwist)") || len(games[0].Game.Tree().Children[0].Marks) > 0 {
			t.Error(text)
		}
	}
}

func TestTheLinesThatAreShown(t *testing.T) {
	for text, want := range map[string]string{
		foolsMate: "({Refutation (halftwist):} 2. g4 Qh4# {[%eval #-1]})",
		`[FEN "6k1/pp3ppp/2q5/3N4/8/7P/PP3PP1/3R2K1 b - - 0 1"] 1... Qc8 *`: "that allows Ne7+, a fork: the knight on e7 attacks the king on g8 and the queen on c8",
		`[FEN "k7/8/1K6/8/8/8/8/7R b - - 0 1"] 1... Kb8 1-0`:                "Final position (halftwist): White has mate in 1 with Rh8#.} ({Finish (halftwist):} 1... Kb8 2. Rh8#",
	} {
		_, once := byMaterial(t, text, 5000)
		if _, twice := byMaterial(t, once, 5000); !strings.Contains(oneLine(once), want) || twice != once {
			t.Errorf("%s is missing from\n%s\nor it changes to\n%s", want, once, twice)
		}
	}
}
