package uci_test

import (
	"slices"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants"
)

const (
	backRank   = "position fen 7k/6pp/8/8/8/8/6PP/3R3K w - - 0 1"
	mateInTwo  = "position fen k7/8/8/8/8/8/7R/3K2R1 w - - 0 1"
	chess960On = "setoption name UCI_Chess960 value true"
	mobiusOn   = "setoption name UCI_Variant value mobius"
	none       = "(none)"
)

// A searchCase names what must hold of the last search. Empty fields hold always.
type searchCase struct {
	name     string
	send     []string
	bestMove string // any of these
	score    string
	note     string // part of an info string; if empty, there must be none
}

func (c searchCase) check(t *testing.T) {
	seen := newHost(t).search(c.send...)
	switch best := seen.bestMove(); {
	case c.bestMove == "" && (best == none || best == ""), c.bestMove != "" && !slices.Contains(strings.Fields(c.bestMove), best):
		t.Errorf("wrong bestmove; want one of %q", c.bestMove)
	case c.score != "" && seen.score() != c.score:
		t.Errorf("wrong score; want %s", c.score)
	case best != none && seen.last("info depth", "pv")[0] != best:
		t.Error("the bestmove does not start the last line of play")
	case !strings.Contains(seen.notes(), c.note), c.note == "" && seen.notes() != "":
		t.Errorf("wrong notes; want %q", c.note)
	default:
		return
	}
	t.Log(seen)
}

func runCases(t *testing.T, cases []searchCase) {
	for _, c := range cases {
		t.Run(c.name, c.check)
	}
}

func lines(commands ...string) []string { return commands }

func TestRefusedPositionsAreNeverSearched(t *testing.T) {
	for command, cause := range map[string]string{
		"position fen 8/8/3r4/8/8/2N5/8/5K2 b - - 0 1":                               "king",
		"position fen 4k3/8/8/8/8/8/8/2K1R3 w - - 0 1":                               "check",
		"position fen rnbqkbnr/pppppppp/8/8/4":                                       "ranks",
		"position fen rnbqkbnr/pppppppp/rrrrrrrr/8/8/RRRRRRRR/PPPPPPPP/RNBQKBNR w -": "most",
		"position fen":           "empty",
		"position":               "startpos",
		"position startpos e2e4": "moves",
		"position startpos moves d2d4 d7d5 f1c4 g8f6":  `"f1c4" (number 3`,
		"position startpos moves e2e4 f7f6 d1h5 0000":  "cannot pass",
		"position startpos moves a1d79":                "UCI_Variant value mobius",
		mobiusOn + "\n" + backRank:                     "UCI_Variant value chess",
		mobiusOn + "\nposition startpos moves a2a4":    "UCI_Variant value chess",
		"position fen " + strings.Repeat("8/", 10<<20): "longer than",
	} {
		t.Run(cause, searchCase{send: lines(backRank, command, "go depth 2"), bestMove: none, note: cause}.check)
	}
}

func TestPositions(t *testing.T) {
	runCases(t, []searchCase{
		{name: "none sent", send: lines("go depth 2")},
		{name: "good after bad", send: lines("position startpos moves e2e5", backRank, "go depth 3"), bestMove: "d1d8", note: "e2e5"},
		{name: "four fields", send: lines("position fen 3r3k/6pp/8/8/8/R7/6PP/7K w - - moves a3a4", "go depth 3"), bestMove: "d8d1", score: "mate 1"},
		{name: "castling right without a rook", send: lines("position fen 4k3/7p/8/8/8/8/7P/4K3 w K - 0 1", "go depth 3"), note: "castl"},
		{name: "over 64 KB", bestMove: "d1h5", score: "mate 1",
			send: lines("position startpos moves "+strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 4000)+"e2e4 f7f6 d2d4 g7g5", "go depth 3")},
		{name: "mate outranks fifty moves", send: lines("position fen 7k/6pp/8/8/8/8/8/K2R4 w - - 99 120", "go depth 3"), bestMove: "d1d8", score: "mate 1"},
		{name: "threefold with a void en passant square", bestMove: "h1g1", score: "cp 0",
			send: lines("position fen 1q2k3/r7/8/8/4pP2/8/8/4R1K1 b - f3 0 30 moves b8c8 g1h1 c8b8 h1g1 b8c8 g1h1 c8b8", "go depth 6")},
		{name: "mated", send: lines(backRank+" moves d1d8", "go depth 3"), bestMove: none, score: "mate 0"},
		{name: "stalemated", send: lines("position fen k7/2Q5/8/8/8/8/8/K7 b - - 0 1", "go wtime 9 btime 9"), bestMove: none, score: "cp 0"},
		{name: "218 moves", send: lines("position fen R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", "go depth 2"), score: "mate 1"},
		{name: "nine queens a side", send: lines("position fen kr1qq2q/rb1q1qq1/q2q3q/8/8/Q2Q3Q/RB1Q1QQ1/KR1QQ2Q w - - 0 1", "go movetime 20")},
		{name: "a pass", send: lines("position fen 7k/6pp/8/8/8/8/6PP/3R3K b - - 0 1 moves 0000", "go depth 3"), bestMove: "d1d8"},
		{name: "blanks, a BOM and unknown words", bestMove: "d1d8",
			send: lines("\ufeff # a comment", "\r", " joho position \t fen  7k/6pp/8/8/8/8/6PP/3R3K w - - 0 1 \r", "GO\tdepth   3\r")},
		{name: "unknown command", send: lines("xboard", "debug on", "register later", "go depth 1"), note: `"xboard"`},
		{name: "Chess960 king stays put", bestMove: "c1a1", score: "mate 1",
			send: lines("setoption name uci_chess960 value TRUE", "position fen 2rkr3/2p1p3/8/8/8/8/8/R1K5 w A - 0 1", "go depth 3")},
		{name: "Chess960 rook blocks castling", bestMove: "g1h2", note: "g1f1",
			send: lines(chess960On, "position fen k7/8/8/8/8/8/8/3R1RK1 w D - 0 1", "go depth 3 searchmoves g1f1 g1h2")},
		{name: "Möbius", send: lines(mobiusOn, "position startpos moves a1d79", "go depth 3 searchmoves B′43B′45"), bestMove: "b43b45"},
	})
}

func TestEveryLimitEndsTheSearch(t *testing.T) {
	for _, limits := range []string{
		"movetime 0", "movetime -5", "movetime 1.5", "nodes 0", "nodes 1", "depth 0", "depth -3",
		"wtime 0 btime 0", "wtime -170671 btime 60000 winc 10 binc 10", "wtime 100", "btime 100", "winc 10",
		"wtime 1 winc 2000", "wtime 0 btime 0 movestogo -5", "movestogo 1 wtime 30",
		"depth 2 nodes 99999999999999999999 movetime 9223372036854775807 wtime 1e30", "depth 9999 nodes 500",
	} {
		t.Run(limits, searchCase{send: lines("go " + limits)}.check)
	}
	runCases(t, []searchCase{
		{name: "no number", send: lines("go depth"), note: "depth needs a number"},
		{name: "not a number", send: lines("go movetime soon"), note: `"soon"`},
		{name: "misspelt", send: lines("go detph 5"), note: `"detph"`},
		{name: "mate", send: lines(mateInTwo, "go mate 2"), bestMove: "h2h7 g1g7 h2b2 g1g8", score: "mate 2"},
		{name: "searchmoves first", send: lines("go searchmoves h2h3 h2h3 depth 3"), bestMove: "h2h3"},
		{name: "searchmoves empty", send: lines("go depth 2 searchmoves 0000")},
		{name: "searchmoves all illegal", send: lines("go depth 3 searchmoves 0000 a1a5"), note: "a1a5"},
	})
}

func TestAnswerWaitsForItsRelease(t *testing.T) {
	for _, setUp := range []string{backRank, backRank + " moves d1d8", "position fen 8"} {
		for start, release := range map[string]string{
			"go infinite":                  "stop",
			"go ponder wtime 50 btime 50":  "ponderhit",
			"go ponder depth 1":            "ucinewgame",
			"go ponder infinite":           "position startpos",
			"go ponder movetime 1 depth 2": "stop",
		} {
			h := newHost(t)
			h.send("stop", "ponderhit", setUp, start)
			seen := h.until("info")
			for range 20 {
				seen = append(seen, h.sync()...)
			}
			if seen.bestMove() != "" {
				t.Errorf("%s, %s: answered unasked:\n%v", setUp, start, seen)
			}
			if seen := h.search(release, release); seen.bestMove() == "" {
				t.Errorf("%s, %s: no answer to %s", setUp, start, release)
			}
			h.hangUp()
		}
	}
}

func TestBurstsGetOneAnswerForEachGo(t *testing.T) {
	h := newHost(t)
	h.send("setoption name Threads value 2", "setoption name Hash value 1")
	const rounds = 10
	for range rounds {
		h.send("position startpos moves d2d4", "go ponder wtime 100 btime 100", "ponderhit",
			"go infinite", "isready", "d", "eval", "uci", "stop", "stop", "go", backRank, "go depth 3")
	}
	var seen transcript
	for range 4 * rounds {
		seen = append(seen, h.until("bestmove")...)
	}
	seen = append(seen, h.hangUp()...)
	if answers := seen.starting("bestmove"); len(answers) != 4*rounds || seen.bestMove() != "d1d8" {
		t.Errorf("answers:\n%v", answers)
	}
}

func TestEndOfInputEndsAnySearch(t *testing.T) {
	for _, command := range []string{"go infinite", "go ponder", "go movetime 3600000", "go infinite\nquit"} {
		h := newHost(t)
		h.send(command)
		if seen := h.hangUp(); len(seen.starting("bestmove")) != 1 {
			t.Errorf("%s:\n%v", command, seen)
		}
	}
}

func TestMultiPVComesInWholeSetsOfLegalLines(t *testing.T) {
	const fen = "7k/8/8/8/8/8/P7/1K5r w - - 0 1" // two legal moves
	seen := newHost(t).search("setoption name MultiPV value 6", "position fen "+fen, "go depth 6").starting("info depth")
	if len(seen) == 0 || len(seen)%2 != 0 {
		t.Fatal(seen)
	}
	for i := range seen {
		line := seen[i : i+1]
		if line.last("", "multipv")[0] != []string{"1", "2"}[i%2] || line.last("", "depth")[0] != seen[i&^1:i&^1+1].last("", "depth")[0] {
			t.Errorf("out of place: %v", line)
		}
		replay(t, "chess", fen, line.last("", "pv"))
	}
}

func TestMatesAreShownToTheEnd(t *testing.T) {
	const fen = "8/8/1k6/8/8/8/7R/3K2R1 w - - 0 1"
	seen := newHost(t).search("position fen "+fen, "go mate 5")
	if game := replay(t, "chess", fen, seen.last("info depth", "pv")); game.Outcome().Reason != position.Checkmate {
		t.Errorf("the line ends in no mate:\n%v", seen)
	}
}

func replay(t *testing.T, variantName, fen string, moves []string) *position.Game {
	t.Helper()
	variant, err := variants.Lookup(variantName)
	if err != nil {
		t.Fatal(err)
	}
	start, _, err := variant.Parse(fen)
	if err != nil {
		t.Fatal(err)
	}
	game := position.NewGame(start)
	for _, text := range moves {
		if _, err := game.PlayText(text); err != nil {
			t.Fatalf("%s in %v: %v", text, moves, err)
		}
	}
	return game
}

// python-chess keeps only what is reported after the ponder hit.
func TestAScoredLineFollowsThePonderHit(t *testing.T) {
	h := newHost(t)
	h.send("go ponder depth 2")
	h.until("info depth 2 ")
	h.sync()
	if seen := h.search("ponderhit"); seen.last("info depth", "pv")[0] != seen.bestMove() {
		t.Error(seen)
	}
}

func TestOnlyStopEndsPerft(t *testing.T) {
	h := newHost(t)
	if seen := h.sync("go perft 3", "position fen 8"); len(seen.starting("Nodes searched: 8902")) != 1 {
		t.Error(seen)
	}
	if seen := h.sync("position startpos", "go perft 30", "stop"); seen.notes() != "info string perft stopped" {
		t.Error(seen)
	}
}
