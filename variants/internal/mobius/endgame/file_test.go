package endgame

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func encoded(t testing.TB, id int) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := new(Tables).table(id).write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// resealed gives edited data a right checksum.
func resealed(data []byte) []byte {
	body := slices.Clone(data[:max(0, len(data)-crc32.Size)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestDecodeRefuses(t *testing.T) {
	sound := encoded(t, kingQueen)
	flipped := func(at int) []byte {
		data := slices.Clone(sound)
		data[at] ^= 2
		return data
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{sound[:14], "cut short"},
		{sound[:len(sound)/2], "checksum is wrong"},
		{append(slices.Clone(sound), 0), "checksum is wrong"},
		{flipped(len(sound) / 2), "checksum is wrong"},
		{flipped(0), "not a Möbius table"},
		{flipped(len(format.Magic)), "format version 3"},
		{encoded(t, kingRook), `another ending, "KRvK"`},
		{resealed(sound[:len(sound)/2]), "damaged"},
	} {
		if _, err := read(bytes.NewReader(c.data), &endings[kingQueen]); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestOpenNamesWhatItRefuses(t *testing.T) {
	dir := t.TempDir()
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "holds no Möbius tables") {
		t.Errorf("empty folder: %v", err)
	}
	path := filepath.Join(dir, "krvkr.MTB")
	if err := os.WriteFile(path, []byte("a file that is long enough to have a header"), 0o600); err != nil {
		t.Fatal(err)
	}
	tables, err := Open(dir)
	if err == nil || !strings.Contains(err.Error(), path) || len(tables.Loaded()) > 0 || tables.MaxPieces() != 3 {
		t.Errorf("loaded %v, error %v", tables.Loaded(), err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, kingRook))
	f.Add([]byte(format.Magic))
	f.Fuzz(func(_ *testing.T, data []byte) {
		e := &endings[kingRook]
		table, err := read(bytes.NewReader(resealed(data)), e)
		for frame := 0; err == nil && frame < e.frames(); frame++ {
			table.at(frame, 1, 0, 0)
			table.at(frame, 1, 0, 319)
		}
	})
}
