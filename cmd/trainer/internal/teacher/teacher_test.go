package teacher

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func askStockfish(t *testing.T, dir, commands string) string {
	t.Helper()
	for _, name := range []string{"stockfish", "/usr/games/stockfish"} {
		cmd := exec.CommandContext(t.Context(), name)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(commands)
		if out, err := cmd.Output(); err == nil && strings.HasPrefix(string(out), "Stockfish 15.1") {
			return string(out)
		}
	}
	t.Skip("Stockfish 15.1 is not installed")
	return ""
}

func TestScoresAreStockfishs(t *testing.T) {
	board, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
	random, commands := rand.New(rand.NewPCG(1, 1)), "export_net teacher.nnue\n"
	var boards []*standard.Board
	for ply := 0; ply < 300 && board.HasMoves(); ply++ {
		moves := position.LegalMoves(board)
		if position.Play(board, moves[random.IntN(len(moves))]); ply%7 == 0 && !board.State().InCheck {
			boards = append(boards, board.Clone().(*standard.Board))
			commands += fmt.Sprintf("position fen %s\neval\n", board.FEN())
		}
	}
	dir := t.TempDir()
	answers := regexp.MustCompile(`(?m)^NNUE evaluation +(\S+)`).FindAllStringSubmatch(askStockfish(t, dir, commands), -1)
	network, err := Load(filepath.Join(dir, "teacher.nnue"))
	if err != nil || len(answers) != len(boards) || len(boards) < 10 {
		t.Fatalf("%d answers for %d positions: %v", len(answers), len(boards), err)
	}
	scorer := network.NewScorer()
	for i, b := range boards {
		want, _ := strconv.ParseFloat(answers[i][1], 64)
		if got := float64(scorer.Score(b)*(1-2*int(b.State().Turn))) / 361; math.Abs(got-want) > 0.006 {
			t.Errorf("%s: %.3f pawns for White, want %.2f", b.FEN(), got, want)
		}
	}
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
