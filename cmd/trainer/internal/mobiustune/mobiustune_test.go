package mobiustune

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants"
	"halftwist/variants/mobius"
)

func quickGames(t *testing.T, count, threads int) []Game {
	t.Helper()
	variant, err := variants.Lookup("mobius")
	if err != nil {
		t.Fatal(err)
	}
	session := Session{Setup: variant.Setup(), Games: count, Threads: threads, Nodes: 40, Seed: 7}
	return session.Play(t.Context())
}

func TestGamesRepeatAndSurviveAFile(t *testing.T) {
	games := quickGames(t, 4, 1)
	if len(games) != 4 || !reflect.DeepEqual(games, quickGames(t, 4, 3)) {
		t.Fatal("the games depend on the number of threads")
	}
	var file bytes.Buffer
	if err := Write(&file, games); err != nil {
		t.Fatal(err)
	}
	saved := "\ufeff" + strings.ReplaceAll(file.String(), "\n", "\r\n\r\n")
	if read, err := Read(strings.NewReader(saved), "x"); err != nil || !reflect.DeepEqual(read, games) {
		t.Errorf("the games changed: %v", err)
	}
}

func TestReadRefuses(t *testing.T) {
	start := heading + "\n" + mobius.Rules().StartFEN
	for text, want := range map[string]string{
		"": "no games", heading: "no games", "1. e4": "x:1: a file of games must begin", heading + "\n8/8 w ; a1a2 0": "x:2: the FEN",
		start: "semicolon", start + "; b3b5": "each with its score", start + "; b3b5 1e3": "not a score",
		start + "; b3b5 0 b3b5 0": `ply 2, "b3b5": there is no man`,
	} {
		if _, err := Read(strings.NewReader(text), "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(heading + "\n" + mobius.Rules().StartFEN + " ; b3b5 12 a41d39 -32000\n")
	f.Fuzz(func(_ *testing.T, text string) {
		games, _ := Read(strings.NewReader(text), "")
		for i := range games {
			appendSamples(nil, &games[i], 0.5)
		}
	})
}

func TestTargetsBlendLaterPlies(t *testing.T) {
	// Black, to move second, expects three quarters.
	games, err := Read(strings.NewReader(heading+"\n"+mobius.Rules().StartFEN+"; b3b5 0 a41d39 439"), "")
	if err != nil {
		t.Fatal(err)
	}
	samples := appendSamples(nil, &games[0], 0.5)
	if first := samples[1]; math.Abs(float64(first.target)-0.375) > 0.001 || math.Abs(float64(first.result)-0.25) > 0.001 {
		t.Errorf("target %v, result %v", first.target, first.result)
	}
}

// The errors that Fit reports must be those of the evaluator that loads its weights.
func TestEnginePlaysWhatWasFitted(t *testing.T) {
	games := quickGames(t, heldOutShare, 2)
	var reports []Errors
	tuning := Tuning{Epochs: 10, Lambda: 0.9, Decay: 0.001, Progress: func(e Errors) { reports = append(reports, e) }}
	weights, err := tuning.Fit(t.Context(), games)
	if err != nil {
		t.Fatal(err)
	}
	last := reports[len(reports)-1]
	if last.Fitted > reports[0].Fitted/2 {
		t.Errorf("the error fell only from %v to %v", reports[0].Fitted, last.Fitted)
	}
	path := filepath.Join(t.TempDir(), "weights")
	if err := os.WriteFile(path, weights.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	newEvaluator, err := mobius.LoadEvaluator(path)
	if err != nil {
		t.Fatal(err)
	}
	heldOut, evaluator := &games[heldOutShare-1], newEvaluator()
	samples, board := appendSamples(nil, heldOut, tuning.Lambda), heldOut.start()
	evaluator.Reset(board)
	var squares float64
	next := len(samples)
	for _, ply := range heldOut.Plies {
		if !board.State().InCheck && !ply.Move.IsNoisy() {
			next--
			squares += math.Pow(float64(sigmoid(float32(evaluator.Evaluate(nil))/eval.Scale)-samples[next].target), 2)
		}
		position.Play(board, ply.Move)
	}
	if got := math.Sqrt(squares / float64(len(samples))); math.Abs(got-math.Sqrt(last.Target)) > 0.005 {
		t.Errorf("the engine's error is %v, and the tuner's %v", got, math.Sqrt(last.Target))
	}
}

func TestWorthOfAnExtraMan(t *testing.T) {
	// Black lacks a pawn, and White's last word is that the score is 200.
	fen := strings.Replace(mobius.Rules().StartFEN, "pppp", "1ppp", 1)
	games, err := Read(strings.NewReader(heading+"\n"+fen+"; b3b5 200"), "")
	if worths := Worths(games); err != nil || len(worths) != 1 || worths[0].Kind != position.Pawn || math.Abs(worths[0].Value-200) > 1 {
		t.Errorf("got %v, %v", worths, err)
	}
}
