package train

import (
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/position"
	"halftwist/variants/mobius"
)

// counted is the Möbius board with a feature set that only counts pieces. It is its own
// Set and Tracker, and describes nothing but the end of a line.
type counted struct {
	position.Position
	last []byte
}

func (c *counted) FeatureSet(string, [32]uint8) (eval.FeatureSet, error) { return &counted{}, nil }
func (c *counted) NewTracker() eval.FeatureTracker                       { return &counted{} }
func (c *counted) OutputBucket() int                                     { return 0 }
func (c *counted) Layout() eval.FeatureLayout {
	return eval.FeatureLayout{BucketRows: 1, CommonRows: position.PieceLimit, CacheEntries: 2}
}

func (c *counted) count(side position.Color) []byte {
	counts := make([]byte, position.PieceLimit)
	for sq := range position.Square(c.Rules().Squares()) {
		if piece := c.PieceAt(sq); piece != position.NoPiece {
			counts[piece^position.Piece(side)<<3]++
		}
	}
	return counts
}

func (c *counted) AppendPacked(data []byte) []byte { return append(data, c.count(c.State().Turn)...) }

func listCounts(counts []byte, side int, bucketed, common *eval.RowList) {
	for piece, count := range counts {
		for range count {
			common.Add(uint16(piece ^ side<<3))
		}
	}
	if counts != nil {
		bucketed.Add(0)
	}
}

func (c *counted) Describe(packed []byte, perspectives *[2]eval.Delta) (int, bool) {
	for side := range perspectives {
		perspectives[side].Start(eval.FromKnown)
		listCounts(packed, side, &perspectives[side].Bucketed.Added, &perspectives[side].Common.Added)
	}
	return 0, true
}

func (c *counted) Reset(root position.Position, perspectives *[2]eval.Delta) {
	c.Position = root
	c.Advance(nil, 0, perspectives)
}

func (c *counted) Advance(line []position.Change, _ int, perspectives *[2]eval.Delta) int {
	now := c.count(position.White)
	c.Describe(now, perspectives)
	for side := range perspectives {
		perspectives[side].CacheEntry = side
		listCounts(c.last, side, &perspectives[side].Bucketed.Removed, &perspectives[side].Common.Removed)
	}
	c.last = now
	return len(line)
}

func TestTheStackLearnsAnotherGame(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 1)), t.TempDir()
	// playOut visits each line of a random game, with the mover's lead in pieces.
	playOut := func(start func(*counted), visit func(board *counted, line []position.Change, lead int)) {
		strip, _, _ := mobius.Parse(mobius.Rules().StartFEN)
		board, line, lead := &counted{Position: strip}, make([]position.Change, 0, 200), 0
		for start(board); len(line) < cap(line) && board.HasMoves(); {
			moves := position.LegalMoves(board)
			m := moves[random.IntN(len(moves))]
			line = append(line, position.Change{})
			if board.Make(m, &line[len(line)-1]); m.Captured() != position.NoKind {
				lead++
			}
			lead = -lead
			visit(board, line, lead)
		}
	}
	const unit = 150
	var records dataset.Records
	for records.Len() < BatchRecords {
		playOut(func(*counted) {}, func(b *counted, _ []position.Change, lead int) { records.Add(b.AppendPacked(nil), unit*lead) })
	}
	if err := writeShard(dir, "mobius", &records, random); err != nil {
		t.Fatal(err)
	}
	data, _ := dataset.Open(dir)
	job := Job{
		Board: &counted{}, FeatureSet: "counted", Data: data, Shape: nnue.Shape{Width: 128}, Steps: 40, Rate: 0.004, Threads: 1, SaveEvery: time.Hour,
		Out: filepath.Join(dir, "net"), Checkpoint: filepath.Join(dir, "checkpoint"), Progress: func(int64) {}, Report: func(Report) {},
	}
	if err := job.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	network, err := nnue.Load(job.Out)
	if err != nil {
		t.Fatal(err)
	}
	evaluator, missed, total := network.NewEvaluator(), 0, 0
	for range 5 {
		playOut(func(b *counted) { evaluator.Reset(b) }, func(_ *counted, line []position.Change, lead int) {
			if len(line)%3 == 0 {
				miss := evaluator.Evaluate(line) - unit*lead
				missed, total = missed+miss*miss, total+unit*lead*unit*lead
			}
		})
	}
	if total == 0 || missed > total/10 {
		t.Errorf("the squared error is %d, of %d", missed, total)
	}
}
