package train

import (
	"bytes"
	"context"
	"errors"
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

func TestTheEngineScoresAsTheTrainerDoes(t *testing.T) {
	network := nnue.Embedded()
	m, b, evaluator := newModel(network.Shape, 2), &batch{}, network.NewEvaluator()
	m.adopt(network)
	eachRandomBoard(1000, func(board *standard.Board) {
		b.records = append(b.records, dataset.NewRecord(board, score(evaluator, board)))
	})
	if err := b.arrange(&m.shape); err != nil {
		t.Fatal(err)
	}
	m.measure(b)
	for i := range b.records {
		if got, want := m.output(b, i)*eval.Scale, b.records[i].Score(); math.Abs(got-float64(want)) > 1.1 {
			t.Fatalf("position %d: the trainer has %.1f, the engine %d", i, got, want)
		}
	}
}

func TestImpossibleRecordsAreRefused(t *testing.T) {
	for _, fill := range []byte{0, 0x66, 0xe6, 0xff} {
		b := batch{records: []dataset.Record{dataset.Record(bytes.Repeat([]byte{fill}, len(dataset.Record{})))}}
		if err := b.arrange(&nnue.Shape{}); !errors.Is(err, errBadRecord) {
			t.Errorf("a record of %x: %v", fill, err)
		}
	}
}

// smallJob learns the built-in network's scores.
func smallJob(t *testing.T) Job {
	t.Helper()
	dir, evaluator := t.TempDir(), nnue.Embedded().NewEvaluator()
	var records []dataset.Record
	eachRandomBoard(2*BatchRecords, func(b *standard.Board) { records = append(records, dataset.NewRecord(b, score(evaluator, b))) })
	if err := dataset.WriteShard(filepath.Join(dir, "a"+dataset.Extension), records, rand.New(rand.NewPCG(1, 1))); err != nil {
		t.Fatal(err)
	}
	set, err := dataset.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	zones, _ := Zones(4)
	return Job{
		Data: set, Shape: nnue.Shape{Width: 256, Zones: zones}, Steps: 14, Rate: 0.01, Threads: 1, SaveEvery: time.Hour,
		Out: filepath.Join(dir, "net"), Checkpoint: filepath.Join(dir, "checkpoint"), Progress: func(int64) {}, Report: func(Report) {},
	}
}

func TestTrainingLearnsAndResumesExactly(t *testing.T) {
	whole := smallJob(t)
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
	m, path := newModel(nnue.Shape{Width: 128}, 1), filepath.Join(t.TempDir(), "checkpoint")
	if err := m.save(path, 7); err != nil {
		t.Fatal(err)
	}
	if _, err := newModel(nnue.Shape{Width: 256}, 1).restore(path); err == nil || !strings.Contains(err.Error(), "shape") {
		t.Errorf("another shape: %v", err)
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
