package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"os"
	"strings"
	"testing"

	"halftwist/variants"
)

// These tests hold what each release promised. Its trainer wrote the files in its
// archive. Add to both at each release, and change nothing that is there.
const releasedFiles = "testdata/release-"

func TestReleasedFlagsAreAccepted(t *testing.T) {
	for _, line := range []string{
		"label --teacher F --data D --positions 2.5B --book A --book B --seed 1 --threads 1",
		"import --data D",
		"train --data A --data B --out F --samples 250K --width 128 --zones 4 --from F --rate 0.001 --result-weight 0.5 --seed 1 --threads 1",
		"mobius-play --out F --games 1 --nodes 5K --weights F --tables D --whole --seed 1 --threads 1",
		"mobius-tune --games A --games B --out F --epochs 1 --lambda 0.5 --decay 0.5 --linear --seed 1",

		// Since 1.1.
		"label --tries 2",
		"train --inputs chess-threats --layers --zones 16",
		"mobius-play --plies 1 --odds",
		"mobius-label --games A --games B --data D --lambda 0.5 --teacher F --least 1 --seed 1",

		// Since 1.2.
		"label --keep 1",
		"train --force",
		"mobius-play --force",
		"mobius-tune --force",
		"mobius-label --force",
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

// enterReleasedFiles moves to a copy of a release's frozen files.
func enterReleasedFiles(t *testing.T, release string) {
	t.Helper()
	archive, err := zip.OpenReader(releasedFiles + release + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

// releasedPositions are each variant's FENs, where the empty one is the start.
var releasedPositions = map[string][]string{
	"chess":  {"", "r4rk1/1pp2ppp/p1n5/8/3q4/2N5/PP3PPP/1KR4R b - - 0 1", "8/2k5/3p4/8/5R2/6K1/8/8 w - - 0 1"},
	"mobius": {"", mobiusFEN("p1p1/1qkr/pp2", "PPPP/RQKR/PPPP"), mobiusFEN("pppp/rqkr/pppp", "PPPP/R1KR/PPPP")},
}

// mobiusFEN puts each side's pieces on its three home rows.
func mobiusFEN(black, white string) string {
	between := strings.Repeat("4/", 37)
	return between + black + "/" + between + white + " w - - 0 1"
}

// releasedScores are what each network made of those.
var releasedScores = map[string]struct {
	variant string
	scores  []int
}{
	"chess.nnue":   {"chess", []int{24, -170, -9}},
	"threats.nnue": {"chess", []int{402, -299, -9}},
	"layered.nnue": {"chess", []int{312, -352, 48}},
	"mobius.nnue":  {"mobius", []int{-11, 0, -20}},
}

func wantReleasedScores(t *testing.T, path string) {
	t.Helper()
	released := releasedScores[path]
	variant, _ := variants.Lookup(released.variant)
	newEvaluator, err := variant.LoadEvaluator(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, fen := range releasedPositions[released.variant] {
		pos, _, _ := variant.Parse(cmp.Or(fen, variant.Rules.StartFEN))
		evaluator := newEvaluator()
		evaluator.Reset(pos)
		if got := evaluator.Evaluate(nil); got != released.scores[i] {
			t.Errorf("%s, position %d: got %d, want %d", path, i, got, released.scores[i])
		}
	}
}

func TestAReleasedNetworkScoresAsItDid(t *testing.T) {
	enterReleasedFiles(t, "1.0")
	wantReleasedScores(t, "chess.nnue")
}

func TestReleasedNetworksOfLaterVersionsScoreAsTheyDid(t *testing.T) {
	enterReleasedFiles(t, "1.1")
	for _, path := range []string{"threats.nnue", "layered.nnue", "mobius.nnue"} {
		wantReleasedScores(t, path)
	}
}

func TestReleasedPositionsAreLearnedFrom(t *testing.T) {
	enterReleasedFiles(t, "1.0")
	// The first step's loss depends on every record's pieces, score and result.
	const line = "train --data positions --from chess.nnue --samples 1 --result-weight 0.25 --threads 1 --out "
	wantPrinted(t, line+"a.nnue", "training on 36 positions")
	wantPrinted(t, line+"b.nnue", "loss 0.009")
}

func TestReleasedMobiusPositionsAreLearnedFrom(t *testing.T) {
	enterReleasedFiles(t, "1.1")
	const line = "train --data mobius-positions --from mobius.nnue --samples 1 --threads 1 --out "
	wantPrinted(t, line+"a.nnue", "training on 177 positions")
	wantPrinted(t, line+"b.nnue", "loss 0.023")
}

func TestReleasedCheckpointsGoOn(t *testing.T) {
	for _, c := range []struct{ release, path, flags, learned string }{
		{"1.0", "chess.nnue", "", "50K"},
		{"1.1", "threats.nnue", "--inputs chess-threats", "1"},
		{"1.1", "layered.nnue", "--inputs chess-threats --layers", "1"},
	} {
		t.Run(c.path, func(t *testing.T) {
			enterReleasedFiles(t, c.release)
			if err := os.Remove(c.path); err != nil {
				t.Fatal(err)
			}
			line := "train --data positions --width 128 --zones 1 --threads 1 " + c.flags + " --out " + c.path + " --samples "
			wantPrinted(t, line+c.learned, "learned nothing new")
			wantReleasedScores(t, c.path)
			wantPrinted(t, line+"80K", "going on from "+c.path+".checkpoint")
		})
	}
}

func TestReleasedMobiusGamesAreTunedOn(t *testing.T) {
	enterReleasedFiles(t, "1.0")
	wantPrinted(t, "mobius-tune --games mobius.games --out mobius.bin --epochs 1", "3,316 positions")
}
