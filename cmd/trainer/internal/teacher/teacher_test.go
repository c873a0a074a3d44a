package teacher

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

// checkAgainst compares a network with the eval of the engine that wrote it. same
// gets our output in the network's unit, and the number that pattern finds.
func checkAgainst(t *testing.T, program, pattern string, same func(board *standard.Board, ours int, theirs float64) bool) {
	t.Helper()
	random, commands := rand.New(rand.NewPCG(1, 1)), "export_net teacher.nnue\n"
	var boards []*standard.Board
	for range 3 {
		board, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
		for ply := 0; ply < 300 && board.HasMoves(); ply++ {
			moves := position.LegalMoves(board)
			if position.Play(board, moves[random.IntN(len(moves))]); ply%11 == 0 && !board.State().InCheck {
				boards = append(boards, board.Clone().(*standard.Board))
				commands += fmt.Sprintf("position fen %s\neval\n", board.FEN())
			}
		}
	}
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(commands)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers := regexp.MustCompile(pattern).FindAllStringSubmatch(string(out), -1)
	network, err := Load(filepath.Join(cmd.Dir, "teacher.nnue"))
	if err != nil || len(answers) != len(boards) || len(boards) < 10 {
		t.Fatalf("%d answers for %d positions: %v", len(answers), len(boards), err)
	}
	scorer := network.NewScorer()
	for i, b := range boards {
		want, _ := strconv.ParseFloat(answers[i][1], 64)
		if got := scorer.output(b); !same(b, got, want) {
			t.Errorf("%s: our output is %d, and Stockfish prints %v", b.FEN(), got, want)
		}
	}
}

func TestScoresAreStockfish15s(t *testing.T) {
	for _, name := range []string{"stockfish", "/usr/games/stockfish"} {
		if out, err := exec.CommandContext(t.Context(), name, "quit").Output(); err == nil && strings.HasPrefix(string(out), "Stockfish 15.1") {
			checkAgainst(t, name, `(?m)^NNUE evaluation +(\S+)`, func(b *standard.Board, ours int, whitePawns float64) bool {
				return math.Abs(float64(ours*(1-2*int(b.State().Turn)))/361-whitePawns) < 0.006
			})
			return
		}
	}
	t.Skip("Stockfish 15.1 is not installed")
}

func TestScoresAreStockfish19s(t *testing.T) {
	program := os.Getenv("HALFTWIST_STOCKFISH19")
	if program == "" {
		t.Skip("HALFTWIST_STOCKFISH19 does not name the program")
	}
	// Stockfish rounds the direct terms and the layers apart.
	checkAgainst(t, program, `(?m)^NNUE evaluation +(\S+) \(side to move`, func(_ *standard.Board, ours int, theirs float64) bool {
		return math.Abs(float64(ours)-theirs) <= 1
	})
}

func TestThreatsFillTheirRows(t *testing.T) {
	if threats.count != threatRows {
		t.Errorf("%d threats for %d rows", threats.count, threatRows)
	}
}

func TestPackedNumbers(t *testing.T) {
	r, got := &reader{source: bufio.NewReader(strings.NewReader("COMPRESSED_LEB128\x07\x00\x00\x00\x16\x7f\xd9\x00\x80\x80\x7e"))}, make([]int16, 4)
	if readPacked(r, got); r.err != nil || !slices.Equal(got, []int16{22, -1, 89, -32768}) {
		t.Errorf("%v, %v", got, r.err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("\x20\x2f\xf3\x7a....\x00\x00\x00\x00....."))
	f.Add([]byte("\xfa\x8a\x44\x6a....\x00\x00\x00\x00....COMPRESSED_LEB128\x09\x00\x00\x00\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, err := read(bytes.NewReader(file)); err == nil {
			t.Errorf("%d bytes passed for a network", len(file))
		}
	})
}

func TestOtherFilesAreRefused(t *testing.T) {
	for content, cause := range map[string]string{
		"":                                     "header",
		"some other file":                      "header",
		"\x20\x2f\xf3\x7a....\xff\xff\xff\xff": "header",
		"\x20\x2f\xf3\x7a....\x00\x00\x00\x00": "too short",
	} {
		path := filepath.Join(t.TempDir(), "net")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v, want the file and %q", content, err, cause)
		}
	}
}
