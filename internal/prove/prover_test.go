package prove_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/internal/prove"
	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/variants/standard"
)

func Example() {
	pos, _, _ := standard.Parse("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", false)
	proof := prove.New(pos, prove.Task{Within: 3}).Run(nil)
	fmt.Println("mate in", proof.Mate, "with", len(proof.Keys), "key:", position.FormatSAN(pos, proof.Keys[0][0]))
	// Output: mate in 2 with 1 key: Ra6
}

const ladder = "7k/8/8/8/8/8/R7/1R2K3 w - - "

func TestProblems(t *testing.T) {
	shuffle := []string{"a7a2", "g8h8", "a2a7", "h8g8", "a7a2", "g8h8"}
	for name, c := range map[string]struct {
		pos  position.Position
		task prove.Task
		mate int
		keys string
	}{
		"cooked":                 {chess(t, "rn2N3/8/4R3/B3R3/3kP1N1/K2n4/8/1q6 w"), prove.Task{}, 2, "e5d5 e6d6"},
		"zugzwang":               {chess(t, "4b3/4p3/4Ppp1/2k4p/3p1KpP/3P2P1/8/8 b"), prove.Task{}, 4, "e8f7"},
		"sacrifice":              {chess(t, "8/8/8/2ppp3/2pkp3/2ppp3/7K/5N1Q w"), prove.Task{}, 4, "f1d2"},
		"too short":              {chess(t, "kbK5/pp6/1P6/8/8/8/8/R7 w"), prove.Task{Within: 1}, 0, ""},
		"too few pieces":         {chess(t, "8/8/8/3k4/8/8/8/KN6 w"), prove.Task{}, 0, ""},
		"mated already":          {chess(t, "R6k/8/7K/8/8/8/8/8 b"), prove.Task{}, 0, ""},
		"mate on the last ply":   {chess(t, ladder+"97 90"), prove.Task{Within: 4}, 2, "a2a7 b1b7"},
		"a ply too late":         {chess(t, ladder+"98 90"), prove.Task{Within: 4}, 0, ""},
		"a key repeats":          {chess(t, "6k1/R7/8/8/8/8/8/1R2K3 w", shuffle...), prove.Task{}, 2, "b1b7"},
		"being mated":            {chess(t, "7k/R7/8/8/8/8/8/1R2K3 b"), prove.Task{Defend: true}, 1, "h8g8"},
		"longer keys, if wanted": {chess(t, "k7/8/1K6/8/8/8/8/7R w"), prove.Task{Within: 2, Keys: 99}, 1, "b6c7 h1d1 h1e1 h1f1 h1g1 h1h2 h1h3 h1h4 h1h5 h1h6 h1h7 h1h8"},
	} {
		proof := prove.New(c.pos, c.task).Run(nil)
		if got := keys(c.pos, proof); !proof.Done || proof.Mate != c.mate || got != c.keys {
			t.Errorf("%s: mate %d by %q, want %d by %q", name, proof.Mate, got, c.mate, c.keys)
		}
	}
}

func agree(t *testing.T, pos position.Position, task prove.Task) prove.Proof {
	t.Helper()
	proof := prove.New(pos, task).Run(nil)
	if mate, want := exhaust(pos, task.Within, task.Defend); proof.Mate != mate || keys(pos, proof) != want {
		t.Errorf("%s: %+v gives mate %d by %q, want %d by %q", pos.FEN(), task, proof.Mate, keys(pos, proof), mate, want)
	}
	for _, line := range proof.Keys {
		game := position.NewGame(pos)
		for _, m := range line {
			if game.Outcome().Over() || game.Play(m) != nil {
				t.Fatalf("%s: a line is illegal", pos.FEN())
			}
		}
		if (len(line)+1)/2 != proof.Mate || game.Outcome().Reason != position.Checkmate {
			t.Errorf("%s: %v is no mate in %d", pos.FEN(), game.SAN(), proof.Mate)
		}
	}
	return proof
}

// themes names what is special about a position's solution.
func themes(pos position.Position, proof prove.Proof) (names []string) {
	names = append(names, "mate in "+strconv.Itoa(proof.Mate))
	for _, line := range proof.Keys {
		switch key := line[0]; {
		case key.Special() == position.Castling:
			names = append(names, "castling")
		case key.Special() == position.EnPassant:
			names = append(names, "en passant")
		case key.Promotion() != position.NoKind && key.Promotion() != position.Queen:
			names = append(names, "underpromotion")
		}
	}
	for _, m := range position.LegalMoves(pos) {
		position.Play(pos, m)
		if position.Judge(pos).Reason == position.Stalemate {
			names = append(names, "stalemate")
		}
		pos.Unmake(m)
	}
	return names
}

// The prover is so much the faster that it picks out the rare kinds for the plain
// search to check. Positions without a mate are one kind.
func TestAgreesWithAPlainSearch(t *testing.T) {
	for _, c := range []struct {
		random       func(*rand.Rand) (position.Position, error)
		within, each int
		themes       string
	}{
		{randomChess, 2, 12, "mate in 0,mate in 1,mate in 2,castling,en passant,underpromotion,stalemate"},
		{randomChess, 3, 2, "mate in 3"},
		{randomStrip, 2, 5, "mate in 0,mate in 1,mate in 2,stalemate"},
	} {
		random, task, wanted := rand.New(rand.NewPCG(1, 2)), prove.Task{Within: c.within}, map[string]int{}
		for theme := range strings.SplitSeq(c.themes, ",") {
			wanted[theme] = c.each
		}
		for len(wanted) > 0 && !t.Failed() {
			pos, err := c.random(random)
			if err != nil || position.Judge(pos).Over() {
				continue
			}
			shown := themes(pos, prove.New(pos, task).Run(nil))
			i := slices.IndexFunc(shown, func(theme string) bool { return wanted[theme] > 0 })
			if i < 0 {
				continue
			}
			if wanted[shown[i]]--; wanted[shown[i]] == 0 {
				delete(wanted, shown[i])
			}
			proof := agree(t, pos, task)
			position.Play(pos, append(proof.Keys, position.LegalMoves(pos))[0][0])
			if !position.Judge(pos).Over() {
				agree(t, pos, prove.Task{Within: c.within - 1, Defend: true})
			}
		}
	}
}

func TestStoppedProverGoesOn(t *testing.T) {
	pos := chess(t, "8/8/8/2ppp3/2pkp3/2ppp3/7K/5N1Q w")
	prover, settled, stops := prove.New(pos, prove.Task{Megabytes: 1}), 0, 0
	for {
		calls := 0
		proof := prover.Run(func(uint64) bool { calls++; return calls >= 3 })
		if calls > 3 || proof.Settled < settled || proof.Mate != 0 && keys(pos, proof) != "f1d2" {
			t.Fatalf("after %d calls of stop: %+v", calls, proof)
		}
		if settled = proof.Settled; proof.Done {
			break
		}
		stops++
	}
	if want := prove.New(pos, prove.Task{}).Run(nil); stops < 5 || settled != want.Settled {
		t.Errorf("settled %d after %d stops, want %d", settled, stops, want.Settled)
	}
}

func TestFirstMovesCanBeRestricted(t *testing.T) {
	pos := chess(t, ladder+"0 1")
	all := prove.New(pos, prove.Task{}).Run(nil)
	one := prove.New(pos, prove.Task{Moves: all.Keys[1][:1]}).Run(nil)
	if !reflect.DeepEqual(one.Keys, all.Keys[1:]) {
		t.Errorf("got %q of %q", keys(pos, one), keys(pos, all))
	}
}

// BenchmarkShortMates proves every key of a collection of mates in 2 to 5.
func BenchmarkShortMates(b *testing.B) {
	text, err := os.ReadFile(filepath.Join(os.Getenv("HALFTWIST_TESTDATA"), "suites", "short-mates.epd"))
	if err != nil {
		b.Skip("HALFTWIST_TESTDATA does not name a folder with suites/short-mates.epd")
	}
	for b.Loop() {
		records := epd.NewReader(strings.NewReader(string(text)), "", func(fen string) (position.Position, error) { return chess(b, fen), nil })
		var most uint64
		for record, err := records.Read(); !errors.Is(err, io.EOF); record, err = records.Read() {
			if err != nil {
				b.Fatal(err)
			}
			proof := prove.New(record.Position, prove.Task{Within: 5}).Run(nil)
			if most = max(most, proof.Nodes); record.Text("bm") != "#"+strconv.Itoa(proof.Mate) {
				b.Errorf("line %d: mate in %d", record.Line, proof.Mate)
			}
		}
		b.ReportMetric(float64(most), "most-nodes")
	}
}
