package polyglot

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

// board plays moves from a FEN, or from the start if that is empty.
func board(t testing.TB, fen, moves string) *standard.Board {
	t.Helper()
	b, _, err := standard.Parse(cmp.Or(fen, standard.Rules(false).StartFEN), false)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		move, err := b.ParseMove(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		position.Play(b, move)
	}
	return b
}

// entry encodes a move in coordinates, legal or not.
func entry(key uint64, move string, weight uint16) []byte {
	square := func(name string) uint16 { return uint16(name[1]-'1')*8 + uint16(name[0]-'a') }
	code := square(move)<<6 | square(move[2:])
	if len(move) > 4 {
		code |= uint16(strings.IndexByte(" nbrqk??", move[4])) << 12
	}
	order := binary.BigEndian
	return append(order.AppendUint16(order.AppendUint16(order.AppendUint64(nil, key), code), weight), 0, 0, 0, 0)
}

func save(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t testing.TB, path string) *Book {
	t.Helper()
	book, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = book.Close() })
	return book
}

func bookOf(t testing.TB, entries ...[]byte) *Book {
	t.Helper()
	slices.SortStableFunc(entries, func(a, b []byte) int { return bytes.Compare(a[:8], b[:8]) })
	return open(t, save(t, "book.bin", slices.Concat(entries...)))
}

func entriesOf(t testing.TB, book *Book, b *standard.Board) []Entry {
	t.Helper()
	entries, err := book.Entries(b)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

// These are the examples in the format's description.
func TestKey(t *testing.T) {
	for moves, want := range map[string]uint64{
		"e2e4":                               0x823c9b50fd114196,
		"e2e4 d7d5":                          0x0756b94461c50fb0,
		"e2e4 d7d5 e4e5":                     0x662fafb965db29d4,
		"e2e4 d7d5 e4e5 f7f5":                0x22a48b5a8e47ff78,
		"e2e4 d7d5 e4e5 f7f5 e1e2":           0x652a607ca3f242c1,
		"e2e4 d7d5 e4e5 f7f5 e1e2 e8f7":      0x00fdd303c946bdd9,
		"a2a4 b7b5 h2h4 b5b4 c2c4":           0x3c8123ea7b067637,
		"a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3": 0x5c3f9b829b279560,
	} {
		if got := Key(board(t, "", moves)); got != want {
			t.Errorf("%s: key %016x, want %016x", moves, got, want)
		}
	}
}

func TestStoredMoves(t *testing.T) {
	const (
		castles  = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
		rookOnE1 = "7k/8/8/8/8/8/7K/4R3 w - -"
		promotes = "8/P6k/8/8/8/8/8/K7 w - -"
	)
	for _, c := range []struct{ fen, stored, want string }{
		{castles, "e1a1", "e1c1"},
		{castles, "e1h1", "e1g1"},
		{castles, "e1g1", "e1g1"},
		{castles, "e1b1", ""},
		{castles, "e8h8", ""},
		{castles, "a1a1", ""},
		{castles, "a1a2q", ""},
		{"r3k2r/8/8/8/8/8/8/R3K2R w kq -", "e1h1", ""},
		{rookOnE1, "e1a1", "e1a1"},
		{promotes, "a7a8n", "a7a8n"},
		{promotes, "a7a8q", "a7a8q"},
		{promotes, "a7a8k", ""},
		{promotes, "a7a8", ""},
		{"7k/8/8/3pP3/8/8/8/K7 w - d6", "e5d6", "e5d6"},
	} {
		b := board(t, c.fen, "")
		got := ""
		for _, e := range entriesOf(t, bookOf(t, entry(Key(b), c.stored, 1)), b) {
			got += b.FormatMove(e.Move)
		}
		if got != c.want {
			t.Errorf("%s: %s is read as %q, want %q", c.fen, c.stored, got, c.want)
		}
	}
}

func TestIllegalEnPassantStillCountsInTheKey(t *testing.T) {
	for _, c := range [][3]string{
		{"4r2k/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5", "e5e6"},
		{"4k3/8/8/8/4p3/8/3P4/4R2K w - -", "d2d4", "e4e3"},
	} {
		b := board(t, c[0], c[1])
		if got := entriesOf(t, bookOf(t, entry(Key(b)^enPassantKey(3), c[2], 1)), b); len(got) != 1 {
			t.Errorf("%s: entries %v", b.FEN(), got)
		}
	}
}

func choices(t *testing.T, book *Book, b *standard.Board, allowed ...position.Move) map[string]int {
	t.Helper()
	counts, random := map[string]int{}, rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		move, err := book.Choose(b, allowed, random)
		if err != nil {
			t.Fatal(err)
		}
		counts[b.FormatMove(move)]++
	}
	return counts
}

func TestChoiceFollowsTheWeights(t *testing.T) {
	b := board(t, "", "")
	key := Key(b)
	book := bookOf(t, entry(key-1, "a2a3", 9), entry(key, "e2e5", 65535), entry(key, "e2e4", 60000),
		entry(key, "d2d4", 20000), entry(key, "g2g4", 0), entry(key+1, "h2h3", 9))
	if got := choices(t, book, b); len(got) != 2 || got["e2e4"] < 700 || got["d2d4"] < 200 {
		t.Errorf("choices %v, want e2e4 and d2d4 as three to one", got)
	}
	d4, _ := b.ParseMove("d2d4")
	if got := choices(t, book, b, d4); got["d2d4"] != 1000 {
		t.Errorf("choices %v with only d2d4 allowed", got)
	}
}

func TestBookAvoidsRepetition(t *testing.T) {
	for _, c := range []struct{ played, stored, want string }{
		{"g1f3 g8f6", "f3g1", "f3g1"},
		{"g1f3 g8f6 f3g1", "f6g8", "0000"},
		{"g1f3 g8f6 f3g1 f6g8 b1c3 b8c6", "c3b1", "0000"}, // Black could then draw
	} {
		b := board(t, "", c.played)
		if got := choices(t, bookOf(t, entry(Key(b), c.stored, 1)), b); got[c.want] != 1000 {
			t.Errorf("after %s: choices %v, want %s", c.played, got, c.want)
		}
	}
}

func TestOtherFilesAreRefusedByName(t *testing.T) {
	for want, path := range map[string]string{
		"cannot open":  filepath.Join(t.TempDir(), "missing.bin"),
		"regular file": t.TempDir(),
		"empty":        save(t, "a.bin", nil),
		"truncated":    save(t, "b.bin", entry(1, "e2e4", 1)[:15]),
		"out of order": save(t, "c.pgn", []byte("[Event \"Test\"]\n\n1. e4 e5 2. f4 *")),
		"no position":  save(t, "d.bin", make([]byte, 64)),
	} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: error %v, want %q", path, err, want)
		}
	}
}

func TestBookThatShrinksInUse(t *testing.T) {
	b := board(t, "", "")
	path := save(t, "book.bin", entry(Key(b), "e2e4", 1))
	book := open(t, path)
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	if move, err := book.Choose(b, nil, rand.New(rand.NewPCG(1, 2))); move != position.NoMove || err == nil {
		t.Errorf("got %v, %v", move, err)
	}
}

// PolyGlot makes a book of random games, and each of their moves must be in it.
func TestBookMadeByPolyGlot(t *testing.T) {
	program, err := exec.LookPath("polyglot")
	if err != nil {
		if program, err = exec.LookPath("/usr/games/polyglot"); err != nil {
			t.Skip("polyglot is not installed")
		}
	}
	random := rand.New(rand.NewPCG(3, 4))
	games := make([][]position.Move, 100)
	var pgn bytes.Buffer
	for i := range games {
		pgn.WriteString("[Result \"1/2-1/2\"]\n\n")
		for b := board(t, "", ""); len(games[i]) < 150 && b.HasMoves(); {
			moves := position.LegalMoves(b)
			move := moves[random.IntN(len(moves))]
			if j := slices.IndexFunc(moves, func(m position.Move) bool { return m.Special() != position.Ordinary }); j >= 0 && i%2 == 0 {
				move = moves[j]
			}
			fmt.Fprintln(&pgn, position.FormatSAN(b, move))
			games[i] = append(games[i], move)
			position.Play(b, move)
		}
		pgn.WriteString("1/2-1/2\n\n")
	}
	source := save(t, "games.pgn", pgn.Bytes())
	maker := exec.CommandContext(t.Context(), program, "make-book", "-pgn", source, "-bin", source+".bin", "-min-game", "1")
	maker.Dir = t.TempDir()
	if out, err := maker.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	book := open(t, source+".bin")
	for _, game := range games {
		b := board(t, "", "")
		for _, move := range game {
			if !slices.ContainsFunc(entriesOf(t, book, b), func(e Entry) bool { return e.Move == move }) {
				t.Fatalf("%s lacks %s", b.FEN(), b.FormatMove(move))
			}
			position.Play(b, move)
		}
	}
}

func TestPublishedBook(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	book, b := open(t, filepath.Join(data, "polyglot", "lasker-trap.bin")), board(t, "", "d2d4")
	var line []string
	for _, reply := range strings.Fields("c2c4 d4e5 e2e3 c1d2 d2b4 e1e2") {
		for _, e := range entriesOf(t, book, b) {
			line = append(line, b.FormatMove(e.Move))
			position.Play(b, e.Move)
		}
		b = board(t, b.FEN(), reply)
	}
	line = append(line, b.FormatMove(entriesOf(t, book, b)[0].Move))
	if got, want := strings.Join(line, " "), "d7d5 e7e5 d5d4 f8b4 d4e3 e3f2 f2g1n"; got != want {
		t.Errorf("the book plays %s, want %s", got, want)
	}
}

func FuzzBook(f *testing.F) {
	b := board(f, "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6", "")
	f.Add(slices.Concat(entry(Key(b), "e1h1", 5), entry(Key(b), "b7a8n", 65535), entry(Key(b), "e5d6", 0)))
	f.Add(slices.Concat(entry(0, "a1a1", 0), entry(Key(b), "b7b8k", 1), entry(1<<64-1, "h8h8", 1)))
	path := filepath.Join(f.TempDir(), "book.bin")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		book, err := Open(path)
		if err != nil {
			return
		}
		defer func() { _ = book.Close() }()
		move, err := book.Choose(b, nil, rand.New(rand.NewPCG(1, 2)))
		if err != nil || b.Resolve(move) != move {
			t.Errorf("chose %v, %v", move, err)
		}
	})
}
