package main

import (
	"archive/zip"
	"errors"
	"os"
	"strings"
	"testing"

	"halftwist/variants"
)

// These tests hold what release 1.0 promised. Its trainer wrote the files in this
// archive. Add to both at each release, and change nothing that is there.
const releasedFiles = "testdata/release-1.0.zip"

func TestReleasedFlagsAreAccepted(t *testing.T) {
	for _, line := range []string{
		"label --teacher F --data D --positions 2.5B --book A --book B --seed 1 --threads 1",
		"import --data D",
		"train --data A --data B --out F --samples 250K --width 128 --zones 4 --from F --rate 0.001 --result-weight 0.5 --seed 1 --threads 1",
		"mobius-play --out F --games 1 --nodes 5K --weights F --tables D --whole --seed 1 --threads 1",
		"mobius-tune --games A --games B --out F --epochs 1 --lambda 0.5 --decay 0.5 --linear --seed 1",
	} {
		// Flags are read in order, so --help is reached only if all the others are good.
		wantPrinted(t, line+" --help", "Examples:")
	}
}

func wantPrinted(t *testing.T, line, want string) {
	t.Helper()
	if status, printed := trainer(t, strings.Fields(line)...); status != 0 || !strings.Contains(printed, want) {
		t.Errorf("%s: status %d, %q, want %q", line, status, printed, want)
	}
}

// enterReleasedFiles moves to a copy of the frozen files.
func enterReleasedFiles(t *testing.T) {
	t.Helper()
	archive, err := zip.OpenReader(releasedFiles)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func wantReleasedScores(t *testing.T, path string) {
	t.Helper()
	chess, _ := variants.Lookup("chess")
	newEvaluator, err := chess.LoadEvaluator(path)
	if err != nil {
		t.Fatal(err)
	}
	for fen, want := range map[string]int{
		chess.Rules.StartFEN: 24,
		"r4rk1/1pp2ppp/p1n5/8/3q4/2N5/PP3PPP/1KR4R b - - 0 1": -170,
		"8/2k5/3p4/8/5R2/6K1/8/8 w - - 0 1":                   -9,
	} {
		pos, _, _ := chess.Parse(fen)
		evaluator := newEvaluator()
		evaluator.Reset(pos)
		if got := evaluator.Evaluate(nil); got != want {
			t.Errorf("%s: got %d, want %d", fen, got, want)
		}
	}
}

func TestAReleasedNetworkScoresAsItDid(t *testing.T) {
	enterReleasedFiles(t)
	wantReleasedScores(t, "chess.nnue")
}

func TestReleasedPositionsAreLearnedFrom(t *testing.T) {
	enterReleasedFiles(t)
	// The first step's loss depends on every record's men, score and result.
	const line = "train --data positions --from chess.nnue --samples 1 --result-weight 0.25 --threads 1 --out "
	wantPrinted(t, line+"a.nnue", "training on 36 positions")
	wantPrinted(t, line+"b.nnue", "loss 0.009")
}

func TestAReleasedCheckpointGoesOn(t *testing.T) {
	enterReleasedFiles(t)
	if err := os.Remove("chess.nnue"); err != nil {
		t.Fatal(err)
	}
	const line = "train --data positions --out chess.nnue --width 128 --zones 1 --threads 1 --samples "
	wantPrinted(t, line+"50K", "learned nothing new")
	wantReleasedScores(t, "chess.nnue")
	wantPrinted(t, line+"80K", "going on from chess.nnue.checkpoint")
}

func TestReleasedMobiusGamesAreTunedOn(t *testing.T) {
	enterReleasedFiles(t)
	wantPrinted(t, "mobius-tune --games mobius.games --out mobius.bin --epochs 1", "3,316 positions")
}
