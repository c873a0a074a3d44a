package mobius

import (
	"maps"
	"math/rand/v2"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius/internal/layout"
)

func inputs(t testing.TB) eval.FeatureSet {
	t.Helper()
	set, err := new(Board).FeatureSet("mobius-facts", [32]uint8{})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// rowCounts is how often each perspective holds each row. Bucketed rows are negative.
type rowCounts [2]map[int]int

func (r rowCounts) after(t *testing.T, perspectives *[2]eval.Delta) (next rowCounts) {
	t.Helper()
	sizes := inputs(t).Layout()
	for side := range perspectives {
		next[side] = map[int]int{}
		maps.Copy(next[side], r[side])
		apply := func(list *eval.RowList, limit, sign, amount int) {
			for _, row := range list.All() {
				if int(row) >= limit {
					t.Fatalf("row %d is not below %d", row, limit)
				}
				next[side][sign*int(row+1)] += amount
			}
		}
		apply(&perspectives[side].Bucketed.Added, sizes.BucketRows, -1, 1)
		apply(&perspectives[side].Bucketed.Removed, sizes.BucketRows, -1, -1)
		apply(&perspectives[side].Common.Added, sizes.CommonRows, 1, 1)
		apply(&perspectives[side].Common.Removed, sizes.CommonRows, 1, -1)
		maps.DeleteFunc(next[side], func(_, count int) bool { return count == 0 })
	}
	return next
}

// trainersRows returns the rows of a packed board, the mover's first.
func trainersRows(t *testing.T, b *Board) (rowCounts, int) {
	t.Helper()
	var perspectives [2]eval.Delta
	bucket, ok := inputs(t).Describe(b.AppendPacked(nil), &perspectives)
	if !ok {
		t.Fatalf("%s does not unpack", b.FEN())
	}
	return rowCounts{}.after(t, &perspectives), bucket
}

func TestTrackerAgreesWithTheTrainer(t *testing.T) {
	random, tracker := rand.New(rand.NewPCG(1, 2)), inputs(t).NewTracker()
	var perspectives [2]eval.Delta
	var root rowCounts
	for _, c := range perftCases(t, 0) {
		b := mustParse(t, c.FEN)
		tracker.Reset(b, &perspectives)
		root = root.after(t, &perspectives)
		rows, known := root, 0
		var line []position.Change
		for moves := position.LegalMoves(b); len(moves) > 0 && len(line) < 40; moves = position.LegalMoves(b) {
			// Drawing the kind first keeps sliders from making all the moves.
			kind, m := [...]position.Kind{pawn, pawn, king, queen}[random.IntN(4)], moves[0]
			for try := 0; try < 30 && (try == 0 || m.Mover().Kind() != kind && !m.IsNoisy()); try++ {
				m = moves[random.IntN(len(moves))]
			}
			line = append(line, position.Change{})
			if b.Make(m, &line[len(line)-1]); random.IntN(3) == 0 {
				continue
			}
			known = tracker.Advance(line, known, &perspectives)
			rows = rows.after(t, &perspectives)
			want, bucket := trainersRows(t, b)
			if turn := b.State().Turn; !maps.Equal(rows[turn], want[0]) || !maps.Equal(rows[turn^1], want[1]) || bucket != tracker.OutputBucket() {
				t.Fatalf("%s: tracked %v, and the trainer sees %v", b.FEN(), rows, want)
			}
			if fresh := mustParse(t, b.FEN()); *b.Threats() != *fresh.Threats() {
				t.Fatalf("%s: the tracker left wrong threats", b.FEN())
			}
		}
	}
}

func TestFactsAreSymmetric(t *testing.T) {
	for _, c := range perftCases(t, 0) {
		b := mustParse(t, c.FEN)
		want, _ := trainersRows(t, b)
		for s := 1; s < 8; s++ {
			if got, _ := trainersRows(t, image(t, b, s&1 != 0, s&2 != 0, s&4 != 0)); !maps.Equal(got[0], want[0]) || !maps.Equal(got[1], want[1]) {
				t.Fatalf("%s has the rows %v, but its image %d has %v", c.FEN, want, s, got)
			}
		}
	}
}

func FuzzDescribe(f *testing.F) {
	f.Add(mustParse(f, rules.StartFEN).AppendPacked(nil))
	f.Add(boardOf(f, "Ka10 Qb20 Pc41 kd50 pc30 b").AppendPacked(nil))
	f.Add(make([]byte, 2*layout.MostPieces))
	f.Fuzz(func(t *testing.T, packed []byte) {
		var perspectives [2]eval.Delta
		if bucket, ok := inputs(t).Describe(packed, &perspectives); ok && len(rowCounts{}.after(t, &perspectives)[0]) == 0 || bucket >= eval.OutputBuckets {
			t.Errorf("%x has bucket %d, or no rows", packed, bucket)
		}
	})
}

func BenchmarkDescribe(b *testing.B) {
	var packed [][]byte
	for _, c := range perftCases(b, 0) {
		packed = append(packed, mustParse(b, c.FEN).AppendPacked(nil))
	}
	var perspectives [2]eval.Delta
	set := inputs(b)
	for i := 0; b.Loop(); i++ {
		set.Describe(packed[i%len(packed)], &perspectives)
	}
}
