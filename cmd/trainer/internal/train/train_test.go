package train

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/internal/safefile"
	"halftwist/position"
	"halftwist/variants/standard"
)

func score(e eval.Evaluator, b *standard.Board) int {
	e.Reset(b)
	return e.Evaluate(nil)
}

// eachRandomBoard visits the positions of random games.
func eachRandomBoard(count int, visit func(*standard.Board)) {
	for random := rand.New(rand.NewPCG(1, 1)); count > 0; {
		board, _, _ := standard.Parse(standard.Chess960FEN(random.IntN(960), random.IntN(960)), true)
		for ; count > 0 && !position.Judge(board).Over(); count-- {
			visit(board)
			moves := position.LegalMoves(board)
			position.Play(board, moves[random.IntN(len(moves))])
		}
	}
}

var chess, _, _ = standard.Parse(standard.Rules(false).StartFEN, false)

func chessDesign(t testing.TB, featureSet string, width int) *design {
	t.Helper()
	d, err := newDesign(chess, featureSet, nnue.Shape{Width: width}, false)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTheEngineScoresAsTheTrainerDoes(t *testing.T) {
	kingBuckets, _ := KingBuckets(4)
	for kind, featureSet := range []string{"chess-men", "chess-threats", "chess-threats"} {
		random, build := rand.New(rand.NewPCG(1, 1)), nnue.Build
		if kind == 2 {
			build = nnue.BuildLayered
		}
		network, err := build(chess, featureSet, nnue.Shape{Width: 256, KingBuckets: kingBuckets}, func(_ nnue.Part, _ int, weights []float32) {
			for i := range weights {
				weights[i] = random.Float32()/2 - 0.25
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		m, err := modelOf(network, chess)
		b, evaluator := &batch{}, network.NewEvaluator()
		eachRandomBoard(1000, func(board *standard.Board) { b.records.Add(board.AppendPacked(nil), score(evaluator, board)) })
		if err := errors.Join(err, b.arrange(m.design)); err != nil {
			t.Fatal(err)
		}
		m.measure(b)
		for i := range b.records.Len() {
			if got, want := float64(m.outputs[i])*eval.Scale, b.records.At(i).Score(); math.Abs(got-float64(want)) > 1.5 {
				t.Fatalf("network %d, position %d: the trainer has %.1f, the engine %d", kind, i, got, want)
			}
		}
	}
}

func TestImpossibleRecordsAreRefused(t *testing.T) {
	d := chessDesign(t, "chess-threats", 128)
	for _, fill := range []byte{0, 0x66, 0xe6, 0xff} {
		for _, size := range []int{1, 24} {
			var b batch
			b.records.Add(bytes.Repeat([]byte{fill}, size), 0)
			if err := b.arrange(d); !errors.Is(err, errBadRecord) {
				t.Errorf("a record of %d times %x: %v", size, fill, err)
			}
		}
	}
}

// smallJob learns the built-in network's scores.
func smallJob(t *testing.T) Job {
	t.Helper()
	dir, evaluator := t.TempDir(), nnue.Embedded().NewEvaluator()
	var records dataset.Records
	eachRandomBoard(2*BatchRecords, func(b *standard.Board) { records.Add(b.AppendPacked(nil), score(evaluator, b)) })
	if err := writeShard(dir, "chess", &records, rand.New(rand.NewPCG(1, 1))); err != nil {
		t.Fatal(err)
	}
	set, err := dataset.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	kingBuckets, _ := KingBuckets(4)
	return Job{
		Board: chess, FeatureSet: "chess-threats",
		Data: set, Shape: nnue.Shape{Width: 256, KingBuckets: kingBuckets}, Steps: 14, Rate: 0.01, Threads: 1, SaveEvery: time.Hour,
		Out: filepath.Join(dir, "net"), Checkpoint: filepath.Join(dir, "checkpoint"), Progress: func(int64) {}, Report: func(Report) {},
	}
}

func TestTrainingLearnsAndResumesExactly(t *testing.T) {
	t.Run("plain", func(t *testing.T) { learnAndResume(t, smallJob(t)) })
	t.Run("layered", func(t *testing.T) {
		job := smallJob(t)
		job.Layered, job.Shape.Width = true, 128
		learnAndResume(t, job)
	})
}

func learnAndResume(t *testing.T, whole Job) {
	var reports []Report
	whole.SaveEvery, whole.Report = 0, func(r Report) { reports = append(reports, r) }
	if err := whole.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if first, last := reports[0].HeldOutLoss, reports[len(reports)-1].HeldOutLoss; !(last < first/2) {
		t.Errorf("the held-out loss went from %v to %v", first, last)
	}

	parts := whole
	parts.Out, parts.Checkpoint, parts.Threads, parts.SaveEvery = whole.Out+"2", whole.Checkpoint+"2", 2, time.Hour
	ctx, stop := context.WithCancel(t.Context())
	parts.Progress = func(int64) { stop() }
	if err := parts.Run(ctx); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if err := parts.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadFile(whole.Out)
	if got, _ := os.ReadFile(parts.Out); len(got) == 0 || !bytes.Equal(got, want) {
		t.Error("a stopped run on two threads gave another network")
	}
}

func TestBadCheckpointsAreRefused(t *testing.T) {
	m, path := newModel(chessDesign(t, "chess-men", 128), 1), filepath.Join(t.TempDir(), "checkpoint")
	if err := safefile.Write(path, func(w io.Writer) error { return m.writeCheckpoint(w, 7) }); err != nil {
		t.Fatal(err)
	}
	if _, err := newModel(chessDesign(t, "chess-men", 256), 1).restore(path); err == nil || !strings.Contains(err.Error(), "shape") {
		t.Errorf("another shape: %v", err)
	}
	if _, err := newModel(chessDesign(t, "chess-threats", 128), 1).restore(path); err == nil || !strings.Contains(err.Error(), "chess-men") {
		t.Errorf("other inputs: %v", err)
	}
	layered := chessDesign(t, "chess-men", 128)
	layered.layered = true
	if _, err := newModel(layered, 1).restore(path); err == nil || !strings.Contains(err.Error(), "output layers") {
		t.Errorf("other output layers: %v", err)
	}
	good, _ := os.ReadFile(path)
	flipped := bytes.Clone(good)
	flipped[1000] ^= 1
	for cause, content := range map[string][]byte{"not a halftwist": good[1:], "cut short": good[:1000], "checksum": flipped} {
		if _, err := m.readCheckpoint(bytes.NewReader(content)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v, want %q", err, cause)
		}
	}
}

func FuzzCheckpoint(f *testing.F) {
	m, path := newModel(chessDesign(f, "chess-men", 128), 1), filepath.Join(f.TempDir(), "checkpoint")
	if err := safefile.Write(path, func(w io.Writer) error { return m.writeCheckpoint(w, 7) }); err != nil {
		f.Fatal(err)
	}
	good, _ := os.ReadFile(path)
	f.Add(good[:100], len(good))
	f.Fuzz(func(t *testing.T, start []byte, length int) {
		file := bytes.Clone(good[:min(max(length, 0), len(good))])
		copy(file, start)
		if _, err := m.readCheckpoint(bytes.NewReader(file)); (err == nil) != bytes.Equal(file, good) {
			t.Errorf("a file of %d bytes: %v", len(file), err)
		}
	})
}

func writeShard(dir, game string, records *dataset.Records, random *rand.Rand) error {
	return safefile.Write(filepath.Join(dir, "a"+dataset.Extension), func(w io.Writer) error { return dataset.WriteShard(w, game, records, random) })
}
