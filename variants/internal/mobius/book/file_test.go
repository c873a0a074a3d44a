package book

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
)

// frozenSample was written by the first version, and must never be replaced.
const frozenSample = "testdata/version-1.book"

func sample(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile(frozenSample)
	must(t, err)
	return data
}

func encode(t testing.TB, b *Book) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, b.Write(&file))
	return file.Bytes()
}

func decode(data []byte) (*Book, error) { return read(bytes.NewReader(data)) }

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestTheFrozenSampleOpensWhole(t *testing.T) {
	b, err := Load(frozenSample)
	must(t, err)
	start := startingBoard()
	best := b.Entries(start)[0]
	line := strings.Join(position.FormatLine(start, best.Line), " ")
	if b.Len() != 25 || len(b.Games()) != 25 || b.Effort() != (Effort{100_000, 700}) || line != "d4 a45 d79" || best.Results != (Results{0, 0, 1, 0, 2}) {
		t.Errorf("%d positions, %d games, %+v, and first %s: %+v", b.Len(), len(b.Games()), b.Effort(), line, best)
	}
	path := filepath.Join(t.TempDir(), "copy.book")
	must(t, b.Save(path))
	if saved, _ := os.ReadFile(path); !bytes.Equal(saved, sample(t)) {
		t.Error("it was saved differently")
	}
}

func TestTheBuiltInBookHasEveryFirstMove(t *testing.T) {
	entries := BuiltIn().Entries(startingBoard())
	if len(entries) != 16 || slices.ContainsFunc(entries, func(e Entry) bool { return len(e.Line) < 2 || e.Results.Games() == 0 }) {
		t.Errorf("it has %+v", entries)
	}
}

func TestFaultyFilesAreRefusedByName(t *testing.T) {
	good := sample(t)
	body := good[:len(good)-crc32.Size]
	changed := func(at int, to ...byte) []byte {
		return sealed(slices.Replace(slices.Clone(body), at, at+len(to), to...))
	}
	const first, second = 24, 24 + 12 + 8*6
	for want, data := range map[string][]byte{
		"not a Möbius book":      []byte("1. b5 b45 *"),
		"cut short":              good[:len(format.Magic)],
		"checksum":               slices.Concat(body, []byte("more")),
		"version 2":              changed(8, 2),
		"at most":                changed(23, 1),
		"position 26: EOF":       changed(20, 26),
		"after its last":         changed(20, 24),
		"position 1: no move":    changed(first, 1),
		"position 2: no move":    changed(second+4, 8),
		"has no moves":           changed(first+5, 0),
		"unknown ending":         changed(first+7, 5),
		"illegal move":           changed(first+12, 200),
		"move or score":          changed(first+16, 0, 0x80),
		"position 3: it is list": changed(second+4, 1),
	} {
		path := filepath.Join(t.TempDir(), "faulty.book")
		must(t, os.WriteFile(path, data, 0o600))
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	good := sample(f)
	f.Add(good[:len(good)-crc32.Size])
	f.Add([]byte(format.Magic))
	f.Fuzz(func(t *testing.T, body []byte) {
		_, _ = decode(body)
		b, err := decode(sealed(body))
		if err != nil {
			return
		}
		if !bytes.Equal(encode(t, b), sealed(body)) {
			t.Error("it would be saved differently")
		}
		b.Entries(startingBoard())
		b.nextRound()
		for moves := range b.Openings(-1) {
			game := position.NewGame(startingBoard())
			for _, m := range moves {
				must(t, game.Play(m))
			}
		}
	})
}

func BenchmarkLoadBuiltIn(b *testing.B) {
	for b.Loop() {
		_, err := Load(BuiltInName)
		must(b, err)
	}
}

func BenchmarkFirstMoves(b *testing.B) {
	book, start := BuiltIn(), startingBoard()
	for b.Loop() {
		book.Entries(start)
	}
}
