package label

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval/nnue"
	"halftwist/position"
	"halftwist/variants/standard"
)

// piecesCounter is a teacher that counts pieces, and checks that it is never asked about a check.
type piecesCounter struct{ t *testing.T }

func (c piecesCounter) Score(b *standard.Board) (score int) {
	if b.State().InCheck {
		c.t.Errorf("%s is a check", b.FEN())
	}
	ours := bits.OnesCount64(b.Pieces(position.NewPiece(b.State().Turn, position.NoKind)))
	return 300 * (2*ours - int(b.State().Pieces))
}

func TestLabelsBelongToTheirPositions(t *testing.T) {
	mated := Book{"R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", standard.Chess960FEN(1, 2)}
	for _, books := range [][]Book{nil, {mated}} {
		p := &player{teacher: piecesCounter{t}, guide: nnue.Embedded().NewEvaluator(), books: books, tries: UsualTries, keep: UsualKeep, random: rand.New(rand.NewPCG(1, 1))}
		for p.records.Len() < 3000 {
			p.playGame()
		}
		for i := range p.records.Len() {
			r := p.records.At(i)
			occupied, low, high := binary.LittleEndian.Uint64(r), binary.LittleEndian.Uint64(r[8:]), binary.LittleEndian.Uint64(r[16:])
			theirs := bits.OnesCount64(low&0x8888888888888888) + bits.OnesCount64(high&0x8888888888888888)
			if want := 300 * (bits.OnesCount64(occupied) - 2*theirs); r.Score() != want {
				t.Fatalf("%x has score %d, want %d", r, r.Score(), want)
			}
		}
	}
}

// captureSpotter is a teacher that gives 1 where a capture wins, and otherwise 0.
type captureSpotter struct{}

func (captureSpotter) Score(b *standard.Board) int {
	if slices.ContainsFunc(position.LegalMoves(b), func(m position.Move) bool { return m.IsNoisy() && b.SEE(m, 1) }) {
		return 1
	}
	return 0
}

func TestAFewRecordsAreNotQuiet(t *testing.T) {
	p, unquiet := &player{teacher: captureSpotter{}, guide: nnue.Embedded().NewEvaluator(), tries: 1, keep: 1, random: rand.New(rand.NewPCG(1, 1))}, 0
	for p.records.Len() < 3000 {
		p.playGame()
	}
	for i := range p.records.Len() {
		unquiet += p.records.At(i).Score()
	}
	if all := p.records.Len(); unquiet < all/50 || unquiet > all/4 {
		t.Errorf("a capture wins in %d of %d", unquiet, all)
	}
}

func TestKeepThinsOutTheGames(t *testing.T) {
	stored := func(keep float64) int {
		p := &player{teacher: piecesCounter{t}, guide: nnue.Embedded().NewEvaluator(), tries: 1, keep: keep, random: rand.New(rand.NewPCG(1, 1))}
		for range 200 {
			p.playGame()
		}
		return p.records.Len()
	}
	if all, quarter := stored(1), stored(0.25); quarter < all/5 || quarter > all/3 {
		t.Errorf("a quarter of %d positions came to %d", all, quarter)
	}
}

func TestOnlyARefutedMoveWithABetterOneIsRegretted(t *testing.T) {
	for _, c := range []struct {
		answer, other, aim int
		want               bool
	}{{200, 0, infinite, true}, {50, 0, infinite, false}, {200, -150, infinite, false}, {200, 0, -150, false}} {
		p := &player{lines: []line{{score: -500}, {score: c.answer}}, passedOver: []line{{score: c.other}}}
		if got := p.regrets(line{score: 10}, c.aim); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestARunResumesToTheSameData(t *testing.T) {
	shardAfter := func(runs ...int64) []byte {
		job := Job{NewScorer: func() Scorer { return piecesCounter{t} }, Dir: t.TempDir(), Tries: 2, Keep: 1, Seed: 3, Threads: 2, Progress: func(int) {}}
		for _, job.Positions = range runs {
			if err := job.Run(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		shard, err := os.ReadFile(filepath.Join(job.Dir, "teacher-3-000000"+dataset.Extension))
		if err != nil {
			t.Fatal(err)
		}
		return shard
	}
	if !bytes.Equal(shardAfter(1000), shardAfter(400, 1000, 700)) {
		t.Error("the shards differ")
	}
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBadBooksAreNamed(t *testing.T) {
	for content, want := range map[string]string{"\n": "no openings", "\n8/8/8 w - -\n": "book.epd:2"} {
		if _, err := ReadBooks([]string{write(t, "book.epd", content)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", content, err, want)
		}
	}
}

func firstBlock(t *testing.T, set *dataset.Set) *dataset.Records {
	t.Helper()
	var records dataset.Records
	if err := set.AppendBlock(&records, 0); err != nil {
		t.Fatal(err)
	}
	return &records
}

func TestImportKeepsQuietScoredPositions(t *testing.T) {
	path := write(t, "games.pgn", `[Result "0-1"]
[Termination "adjudication"]

1. e4 {book} d5 {-0.50/12 0.1s} 2. exd5 {+0.50/9} Qxd5 {+M4/9} 3. a3 {+0.00/9, n=5} Qe5+ 4. Be2 {+0.10/9} 0-1

[Result "*"]

1. e5 *
`)
	skipped := 0
	job := Import{Dir: t.TempDir(), Skipped: func(error) { skipped++ }}
	for range 2 {
		if err := job.File(t.Context(), path); err != nil {
			t.Fatal(err)
		}
	}
	set, err := dataset.Open(job.Dir)
	if err != nil || set.Records() != 2 || skipped != 2 {
		t.Fatalf("%v, with %d games skipped: %v", set, skipped, err)
	}
	records := firstBlock(t, set)
	for i := range records.Len() {
		r := records.At(i)
		// Black won, and was the mover with the score below zero.
		if share, known := r.Result(); !known || (share == position.Win) != (r.Score() < -100) {
			t.Errorf("score %d has result %v, %v", r.Score(), share, known)
		}
	}
	if err := job.File(t.Context(), write(t, "plain.pgn", "1. e4 e5 *")); err == nil {
		t.Error("a file without scores was accepted")
	}
}

func TestImportOfAGrownFileAddsOnlyNewGames(t *testing.T) {
	const game = "[Termination \"time forfeit\"]\n\n1. e4 {+0.30/9} 0-1\n\n"
	job := Import{Dir: t.TempDir()}
	for _, content := range []string{game, game + game} {
		if err := job.File(t.Context(), write(t, "games.pgn", content)); err != nil {
			t.Fatal(err)
		}
	}
	set, err := dataset.Open(job.Dir)
	if err != nil || set.Records() != 2 {
		t.Fatalf("%v: %v", set, err)
	}
	records := firstBlock(t, set)
	if _, known := records.At(0).Result(); known {
		t.Error("a loss on time became a label")
	}
}
