package uci_test

import (
	"io"
	"slices"
	"strings"
	"testing"
)

const morphy = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"

func TestGoMate(t *testing.T) {
	runCases(t, []searchCase{
		{name: "none", send: lines(morphy, "go mate 1"), note: "no mate in 1"},
		{name: "zugzwang", send: lines(morphy, "go mate 2"), bestMove: "a1a6", score: "mate 2"},
		{name: "no other key", send: lines(morphy, "go mate 2 excludemoves a1a6"), note: "no mate in 2 with the moves searched"},
		{name: "cut short", send: lines("position startpos", "go mate 9 nodes 2000"), note: "mate in 9 is undecided"},
		{name: "at any level", send: lines("setoption name Level value Easy", morphy, "go mate 2"), bestMove: "a1a6", score: "mate 2"},
		{name: "stalemated", send: lines("position fen k7/2Q5/8/8/8/8/8/K7 b", "go mate 3"), bestMove: none, note: "no mate in 3"},
		{name: "Möbius", send: lines(mobiusOn, "go mate 2"), note: "no mate in 2"},
	})
}

func TestGoMateGivesEveryKey(t *testing.T) {
	seen := newHost(t).search("setoption name MultiPV value 3", "position fen rn2N3/8/4R3/B3R3/3kP1N1/K2n4/8/1q6 w", "go mate 2")
	var keys []string
	for _, line := range seen[len(seen)-4:] {
		if last := (transcript{line}); last.score() == "mate 2" {
			keys = append(keys, last.last("info", "pv")[0])
		}
	}
	if slices.Sort(keys); strings.Join(keys, " ") != "e5d5 e6d6" || seen.notes() != "" {
		t.Error(seen)
	}
}

func TestExcludeMoves(t *testing.T) {
	const cornered = "position fen 7k/8/8/8/8/8/8/K7 w"
	runCases(t, []searchCase{
		{name: "all but one", send: lines(cornered, "go excludemoves a1a2 a1b2 depth 3"), bestMove: "a1b1"},
		{name: "with searchmoves", send: lines(backRank, "go depth 3 searchmoves d1d8 h2h3 EXCLUDEMOVES d1d8"), bestMove: "h2h3"},
		{name: "illegal", send: lines(backRank, "go depth 3 excludemoves d1e8"), bestMove: "d1d8", note: `excludemoves: illegal move "d1e8"`},
		{name: "all", send: lines(cornered, "go depth 3 excludemoves a1a2 a1b2 a1b1"), note: "leaves no move"},
	})
}

func TestALoneCarriageReturnEndsALine(t *testing.T) {
	h := newHost(t)
	if _, err := io.WriteString(h.in, backRank+"\r\ngo depth 2\r"); err != nil {
		t.Fatal(err)
	}
	if seen := h.until("bestmove"); seen.bestMove() != "d1d8" || seen.notes() != "" {
		t.Error(seen)
	}
}
