package syzygy

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"halftwist/eval"
	"halftwist/position"
)

const rookEnding = "7k/8/8/8/8/8/8/KR6 w - - 0 1"

func TestProbe(t *testing.T) {
	folder := t.TempDir()
	whiteWins("KRvK", "KRk", 0).write(t, folder)
	draft{name: "KQvK", pieces: "KQk", flags: isUniform, value: func(part int, _ uint64) int { return 3 - 2*part }}.write(t, folder)
	tables, _ := open(t, folder)
	for fen, want := range map[string]eval.Verdict{
		rookEnding:                       {Share: position.Win},
		"7k/8/8/8/8/8/8/KR6 b - - 0 1":   {Share: position.Loss},
		"7K/8/8/8/8/8/8/kr6 b - - 0 1":   {Share: position.Win},
		"8/8/8/8/8/8/6kR/K7 b - - 0 1":   {Share: position.Draw},
		"8/8/8/8/8/8/6k1/K7 b - - 0 1":   {Share: position.Draw},
		"7k/8/8/8/8/8/8/KQ6 w - - 0 1":   {Share: position.Draw, Edge: 1},
		"7k/8/8/8/8/8/8/KQ6 b - - 0 100": {Share: position.Draw, Edge: -1},
	} {
		if got, ok := tables.Probe(board(t, fen)); !ok || got != want {
			t.Errorf("%s: got %+v, %t, want %+v", fen, got, ok, want)
		}
	}
	for why, fen := range map[string]string{
		"the clock runs":  "7k/8/8/8/8/8/8/KR6 w - - 1 9",
		"castling rights": "7k/8/8/8/8/8/8/R3K3 w Q - 0 1",
		"no such table":   "7k/8/8/8/8/8/P7/K7 w - - 0 1",
		"too many pieces": "7k/8/8/8/8/8/8/KRR5 w - - 0 1",
	} {
		if got, ok := tables.Probe(board(t, fen)); ok {
			t.Errorf("%s, yet got %+v", why, got)
		}
	}
	lawless, cursed := tables.With(Options{IgnoreFiftyMoves: true}), board(t, "7k/8/8/8/8/8/8/KQ6 w - - 0 1")
	moves := []eval.RankedMove{{Move: position.LegalMoves(cursed)[0]}}
	if got, _ := lawless.Probe(cursed); got != (eval.Verdict{Share: position.Win}) || !lawless.RankMoves(cursed, moves) || moves[0].Verdict != got {
		t.Errorf("without the fifty-move rule, a cursed win is %+v and its move %+v", got, moves[0])
	}
	if _, ok := tables.Limit(2).Probe(board(t, rookEnding)); ok || tables.Limit(7).MaxPieces() != 3 {
		t.Error("Limit must lower MaxPieces, and never raise it")
	}

	b := board(t, "8/8/8/8/8/8/6kR/K7 b - - 0 1").Clone()
	if n := testing.AllocsPerRun(10, func() { tables.Probe(b) }); n != 0 {
		t.Errorf("a probe makes %v allocations", n)
	}
	if err := tables.Close(); err != nil {
		t.Fatal(err)
	}
	if _, ok := tables.Probe(board(t, rookEnding)); ok {
		t.Error("closed tables still answer")
	}
}

func TestOpenReadsEveryFolder(t *testing.T) {
	root := t.TempDir()
	first, second := filepath.Join(root, "my tables"), filepath.Join(root, "more")
	for _, folder := range []string{first, second} {
		if err := os.Mkdir(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	writeFile(t, filepath.Join(first, "krVk.RTBW"), whiteWins("KRvK", "KRk", 0).bytes(t))
	writeFile(t, filepath.Join(first, "._KRvK.rtbw"), []byte("notes"))
	whiteWins("KRvK", "KRk", 0).write(t, second)
	whiteWins("KQRRvKNN", "KQkRRnn", isUniform).write(t, second)
	for _, list := range [][]string{{first, second}, {"", first + ";" + second, ""}, {`"` + first + `"`, " " + second + " "}} {
		tables, warnings := open(t, list...)
		if wdl, dtz := tables.Files(); wdl != 2 || dtz != 0 || tables.MaxPieces() != 7 || len(*warnings) > 0 {
			t.Errorf("%q: %d and %d files of up to %d pieces; %q", list, wdl, dtz, tables.MaxPieces(), *warnings)
		}
	}
}

func TestUselessFoldersAreNamed(t *testing.T) {
	missing, empty := filepath.Join(t.TempDir(), "missing"), t.TempDir()
	tables, warnings := open(t, missing, empty)
	if w := *warnings; tables.MaxPieces() != 0 || len(w) != 2 || !strings.Contains(w[0], missing) || !strings.Contains(w[1], empty) {
		t.Errorf("warnings %q", w)
	}
}

func TestDamagedFilesAreNamedAndSkipped(t *testing.T) {
	sound := whiteWins("KRvK", "KRk", 0).bytes(t)
	spare := t.TempDir()
	writeFile(t, filepath.Join(spare, "KRvK.rtbw"), sound)
	changed := func(at int, to ...byte) []byte {
		data := slices.Clone(sound)
		copy(data[at:], to)
		return data
	}
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"KRvK.rtbw", nil, "0 bytes"},
		{"KRvK.rtbw", sound[:100], "truncated"},
		{"KRvK.rtbw", sound[:16], "shorter"},
		{"KRvK.rtbw", sound[:len(sound)-64], "shorter"},
		{"KRvK.rtbw", append(slices.Clone(sound), make([]byte, 64)...), "longer"},
		{"KRvK.rtbw", changed(len(sound)-16, make([]byte, 16)...), "unfinished"},
		{"KRvK.rtbw", bytes.Repeat([]byte("<html>\r\n"), 10), "does not begin"},
		{"KRvK.rtbw", changed(18, 99), "code"},
		{"KRvK.rtbw", changed(45, 5, 0x50, 0), "dictionary"}, // symbol 5 is twice itself
		{"KRvK.rtbz", sound, "does not begin"},
		{"KQvK.rtbw", sound, "another ending"},
		{"KRvK (1).rtbw", sound, "its name"},
		{"KRRRRvKRR.rtbw", sound, "its name"},
	} {
		folder := t.TempDir()
		path := writeFile(t, filepath.Join(folder, c.name), c.data)
		tables, warnings := open(t, folder, spare)
		if w := *warnings; len(w) != 1 || !strings.Contains(w[0], path) || !strings.Contains(w[0], c.want) {
			t.Errorf("%s: warnings %q, want %q", c.name, w, c.want)
		}
		if _, ok := tables.Probe(board(t, rookEnding)); !ok {
			t.Errorf("%s (%s) hides the sound copy", c.name, c.want)
		}
	}
}

func TestLargeFileIsCheckedOnceAtFirstUse(t *testing.T) {
	folder := t.TempDir()
	path := writeFile(t, filepath.Join(folder, "KQQRRvK.rtbw"), make([]byte, 80))
	tables, warnings := open(t, folder)
	if len(*warnings) != 0 {
		t.Fatalf("Open read the file: %q", *warnings)
	}
	var threads sync.WaitGroup
	for range 8 {
		b := board(t, "7k/8/8/8/8/8/1QQRR3/K7 b - - 0 1")
		threads.Go(func() {
			if _, ok := tables.Probe(b); ok {
				t.Error("a damaged file answered")
			}
		})
	}
	threads.Wait()
	if w := *warnings; len(w) != 1 || !strings.Contains(w[0], path) {
		t.Errorf("warnings %q", w)
	}
}

func TestFileThatShrinksInUse(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	folder := t.TempDir()
	path := whiteWins("KRvK", "KRk", 0).write(t, folder)
	tables, warnings := open(t, folder)
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	b := board(t, rookEnding)
	if _, ok := tables.Probe(b); ok || tables.RankMoves(b, rootMoves(b)) {
		t.Error("an empty file answered")
	}
	if w := *warnings; len(w) != 1 || !strings.Contains(w[0], path) || b.FEN() != rookEnding {
		t.Errorf("warnings %q, board %s", w, b.FEN())
	}
}

func rootMoves(pos position.Position) []eval.RankedMove {
	var moves []eval.RankedMove
	for _, m := range position.LegalMoves(pos) {
		moves = append(moves, eval.RankedMove{Move: m})
	}
	return moves
}

func TestRanksWithoutDistanceFiles(t *testing.T) {
	folder := t.TempDir()
	whiteWins("KRvK", "KRk", 0).write(t, folder)
	tables, _ := open(t, folder)
	b := board(t, "7k/8/8/8/8/8/8/K5R1 w - - 7 9")
	moves := rootMoves(b)
	if !tables.RankMoves(b, moves) {
		t.Fatal("no ranks")
	}
	for _, m := range moves {
		text := b.FormatMove(m.Move)
		if wins := text != "g1g7" && text != "g1g8"; !m.Unguided || wins != (m.Rank > 0) || wins != (m.Verdict.Share == position.Win) {
			t.Errorf("%s: %+v", text, m)
		}
	}
}
