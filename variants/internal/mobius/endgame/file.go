package endgame

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"

	"halftwist/internal/safefile"
	"halftwist/variants/internal/mobius/strip"
)

// A file is a header, the deflated starts and runs of a table, and the CRC-32 of
// both. Numbers are little-endian.
const (
	extension = ".mtb"
	magic     = "HTMOBIUS"
	version   = 1

	// maxFileBytes is several times the largest table.
	maxFileBytes = 256 << 20
)

type header struct {
	Magic   [len(magic)]byte
	Version uint32
	Ending  [8]byte
}

func headerOf(e *ending) header {
	h := header{Magic: [len(magic)]byte([]byte(magic)), Version: version}
	copy(h.Ending[:], e.name)
	return h
}

// Path returns where a folder keeps an ending, given its standard name.
func Path(dir, ending string) string { return filepath.Join(dir, ending+extension) }

// Open loads every table in a folder. If some files are refused, it returns the
// other tables along with an error that names each such file.
func Open(dir string) (*Tables, error) {
	t := new(Tables)
	files, err := os.ReadDir(dir)
	if err != nil {
		return t, fmt.Errorf("cannot read the folder of Möbius tables: %w", err)
	}
	var refusals []error
	for _, file := range files {
		for id := builtIn; id < len(endings); id++ {
			if strings.EqualFold(file.Name(), endings[id].name+extension) {
				refusals = append(refusals, t.load(id, filepath.Join(dir, file.Name())))
			}
		}
	}
	if len(refusals) == 0 {
		return t, fmt.Errorf("%s holds no Möbius tables: build them with \"halftwist tables\"", dir)
	}
	return t, errors.Join(refusals...)
}

// OpenEnding loads one ending from a folder.
func OpenEnding(dir, name string) (*Tables, error) {
	t := new(Tables)
	id, err := find(name)
	if err != nil || id < builtIn {
		return t, err
	}
	return t, t.load(id, Path(dir, endings[id].name))
}

func (t *Tables) load(id int, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return fmt.Errorf("%s is not a Möbius table", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if t.loaded[id], err = decode(data, &endings[id]); err != nil {
		return fmt.Errorf("%s %w: rebuild it with \"halftwist tables\"", path, err)
	}
	return nil
}

// Build solves an ending and writes it into a folder, which it creates if need
// be; K+Q v K and K+R v K are only solved. The file appears whole or not at all.
// status, if not nil, is told often what is being done.
func Build(ctx context.Context, dir, name string, status func(string)) (Summary, error) {
	id, err := find(name)
	if err != nil {
		return Summary{}, err
	}
	t := new(Tables)
	if id < builtIn {
		return t.solve(ctx, id, status)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Summary{}, err
	}
	var summary Summary
	// Solving inside Write makes a bad folder fail before the work.
	if err := safefile.Write(Path(dir, endings[id].name), func(w io.Writer) (err error) {
		if summary, err = t.solve(ctx, id, status); err != nil {
			return err
		}
		return t.loaded[id].encode(w)
	}); err != nil {
		return Summary{}, err
	}
	return summary, nil
}

func (t *table) encode(w io.Writer) error {
	body := make([]byte, 0, len(t.starts)*strip.Squares/8+len(t.runs)*4)
	for _, starts := range t.starts {
		for _, word := range starts {
			body = binary.LittleEndian.AppendUint64(body, word)
		}
	}
	for _, run := range t.runs {
		body = binary.LittleEndian.AppendUint32(body, uint32(run))
	}
	sum := crc32.NewIEEE()
	summed := io.MultiWriter(w, sum)
	const level = 3 // twice as fast as the default, and nearly as small
	packer, err := flate.NewWriter(summed, level)
	if err != nil {
		return err
	}
	if err := binary.Write(summed, binary.LittleEndian, headerOf(t.ending)); err != nil {
		return err
	}
	_, err = packer.Write(body)
	return errors.Join(err, packer.Close(), binary.Write(w, binary.LittleEndian, sum.Sum32()))
}

// decode's errors complete a sentence that starts with the file's name.
func decode(data []byte, e *ending) (*table, error) {
	var h header
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	end := len(data) - crc32.Size
	switch want := headerOf(e); {
	case err != nil || end < size:
		return nil, errors.New("is damaged (cut short)")
	case h.Magic != want.Magic:
		return nil, errors.New("is not a Möbius table")
	case h.Version != version:
		return nil, fmt.Errorf("has format version %d, but this program reads version %d", h.Version, version)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errors.New("is damaged (wrong checksum)")
	case h != want:
		return nil, fmt.Errorf("holds another ending, %q", bytes.TrimRight(h.Ending[:], "\x00"))
	}
	t := &table{ending: e}
	if err := t.readBody(flate.NewReader(bytes.NewReader(data[size:end]))); err != nil {
		return nil, fmt.Errorf("is damaged (%w)", err)
	}
	return t, nil
}

func (t *table) readBody(body io.Reader) error {
	rows := t.ending.frames() * 2 * t.ending.rows()
	t.starts, t.first = make([]row, rows), make([]uint32, rows)
	var buf [strip.Squares * 4]byte
	runs := 0
	for i := range t.starts {
		if _, err := io.ReadFull(body, buf[:strip.Squares/8]); err != nil {
			return err
		}
		for w := range t.starts[i] {
			t.starts[i][w] = binary.LittleEndian.Uint64(buf[w*8:])
		}
		if !t.starts[i].has(0) {
			return errors.New("a row has no first run")
		}
		t.first[i] = uint32(runs)
		runs += t.starts[i].count()
	}
	t.runs = make([]entry, 0, runs)
	for i := range t.starts {
		count := t.starts[i].count()
		if _, err := io.ReadFull(body, buf[:count*4]); err != nil {
			return err
		}
		for run := range count {
			t.runs = append(t.runs, entry(binary.LittleEndian.Uint32(buf[run*4:])))
		}
	}
	return nil
}
