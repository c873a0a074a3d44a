package syzygy

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

// This file writes tables, so that the tests need no real ones.

// draft describes a file to write.
type draft struct {
	name string
	kind fileKind
	// pieces gives their order, in FEN letters.
	pieces string
	flags  byte
	// legend serves all four results.
	legend []uint16
	// value gives what is stored, from 0 to 4.
	value func(part int, number uint64) int
}

// The code of every draft. Symbols 0 to 4 are the values and take four bits, as
// does 5, which is two 4s. Symbol 6, two 5s, takes three bits and 7, two 0s, one.
const (
	draftBlockShift = 5
	draftSpanShift  = 7
)

func draftCode() []byte {
	code := []byte{4, 1, 7, 0, 7, 0, 6, 0, 0, 0, 8, 0}
	for _, s := range [][2]int{{0, leaf}, {1, leaf}, {2, leaf}, {3, leaf}, {4, leaf}, {4, 4}, {5, 5}, {0, 0}} {
		code = append(code, byte(s[0]), byte(s[0]>>8|s[1]<<4), byte(s[1]>>4))
	}
	return code
}

// nextSymbol returns the code for the first few values, and how many it covers.
func nextSymbol(values []byte) (code string, covered int) {
	for _, run := range [][2]string{{"\x04\x04\x04\x04", "011"}, {"\x04\x04", "0101"}, {"\x00\x00", "1"}} {
		if n := len(run[0]); len(values) >= n && string(values[:n]) == run[0] {
			return run[1], n
		}
	}
	return [...]string{"0000", "0001", "0010", "0011", "0100"}[values[0]], 1
}

func compress(values []byte) (signposts, counts, data []byte) {
	const span = 1 << draftSpanShift
	le := binary.LittleEndian
	middle := span / 2
	for at := 0; at < len(values); {
		first, block := at, make([]byte, 1<<draftBlockShift)
		for bit := 0; at < len(values) && bit+4 <= 8*len(block); {
			code, covered := nextSymbol(values[at:])
			for _, digit := range []byte(code) {
				block[bit/8] |= (digit - '0') << (7 - bit%8)
				bit++
			}
			at += covered
		}
		for ; middle < at || at == len(values) && middle-span/2 < at; middle += span {
			signposts = le.AppendUint16(le.AppendUint32(signposts, uint32(len(counts)/2)), uint16(middle-first))
		}
		counts, data = le.AppendUint16(counts, uint16(at-first-1)), append(data, block...)
	}
	return signposts, counts, data
}

func padded(data []byte, to int) []byte { return append(data, make([]byte, (to-len(data)%to)%to)...) }

func piecesOf(letters string) []position.Piece {
	var pieces []position.Piece
	for _, letter := range []byte(letters) {
		pieces = append(pieces, position.PieceFromLetter(letter))
	}
	return pieces
}

func (d draft) bytes(t testing.TB) []byte {
	t.Helper()
	m, _ := parseMaterial(d.name)
	columns, sides := 1, 1
	if m.hasPawns() {
		columns = pawnColumns
	}
	if d.kind == resultFile && !m.symmetric() {
		sides = 2
	}
	out := append([]byte(d.kind.magic()), byte(len(d.pieces)<<4|columns/2|(sides-1)))
	for range columns {
		out = append(out, 0)
		if strings.Contains(d.pieces, "P") && strings.Contains(d.pieces, "p") {
			out = append(out, 0x11)
		}
		for _, piece := range piecesOf(d.pieces) {
			out = append(out, byte(piece)*0x11)
		}
	}
	out = padded(out, 2)

	var signposts, counts, data []byte
	for part := range columns * sides {
		l, err := newLayout(m, piecesOf(d.pieces), 0, 1, part/sides)
		if err != nil {
			t.Fatal(err)
		}
		if d.flags&isUniform != 0 {
			out = append(out, d.flags, byte(d.value(part, 0)))
			continue
		}
		values := make([]byte, l.size)
		for i := range values {
			values[i] = byte(d.value(part, uint64(i)))
		}
		s, c, blocks := compress(values)
		out = append(out, d.flags, draftBlockShift, draftSpanShift, 0)
		out = append(binary.LittleEndian.AppendUint32(out, uint32(len(c)/2)), draftCode()...)
		signposts, counts, data = append(signposts, s...), append(counts, c...), padded(append(data, blocks...), blockAlign)
	}
	out = append(append(d.appendLegends(out, columns), signposts...), counts...)
	return append(append(padded(out, blockAlign), data...), "a sixteen-byte x"...)
}

func (d draft) appendLegends(out []byte, parts int) []byte {
	if d.flags&hasLegend == 0 {
		return out
	}
	for range 4 * parts {
		for _, n := range append([]uint16{uint16(len(d.legend))}, d.legend...) {
			if out = append(out, byte(n)); d.flags&wideLegend != 0 {
				out = append(out, byte(n>>8))
			}
		}
	}
	return padded(out, 2)
}

func (d draft) write(t testing.TB, folder string) string {
	t.Helper()
	return writeFile(t, filepath.Join(folder, d.name+d.kind.suffix()), d.bytes(t))
}

func writeFile(t testing.TB, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// whiteWins drafts the results of an ending that the side named first wins,
// unless a capture saves the other.
func whiteWins(name, pieces string, flags byte) draft {
	return draft{name: name, pieces: pieces, flags: flags, value: func(part int, _ uint64) int { return 4 * (1 - part%2) }}
}

// scramble is a value with runs in it, for the compression to find.
func scramble(part int, number uint64) int {
	return int((number/3+uint64(part))*0x9e3779b97f4a7c15>>32) % 5
}

// open returns the tables of some folders, and the warnings so far.
func open(t testing.TB, folders ...string) (*Tables, *[]string) {
	t.Helper()
	warnings := new([]string)
	tables := Open(strings.Join(folders, string(filepath.ListSeparator)), func(err error) {
		*warnings = append(*warnings, err.Error())
	})
	t.Cleanup(func() {
		if err := tables.Close(); err != nil {
			t.Error(err)
		}
	})
	return tables, warnings
}

func board(t testing.TB, fen string, moves ...string) *standard.Board {
	t.Helper()
	b, _, err := standard.Parse(fen, false)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	for _, text := range moves {
		move, err := b.ParseMove(text)
		if err != nil {
			t.Fatalf("%s: %s: %v", fen, text, err)
		}
		position.Play(b, move)
	}
	return b
}
