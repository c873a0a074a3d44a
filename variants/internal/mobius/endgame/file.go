package endgame

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"halftwist/internal/framing"
	"halftwist/internal/safefile"
	"halftwist/variants/internal/mobius/strip"
)

const (
	extension = ".mtb"
	// maxFileBytes is several times the largest table.
	maxFileBytes = 256 << 20
)

// A file frames the ending's name, and the deflated starts and runs of its table.
var format = framing.Format{Magic: "HTMOBIUS", Name: "a Möbius table", Newest: 1}

var errOtherEnding = errors.New("it holds another ending")

func storedName(e *ending) (name [8]byte) {
	copy(name[:], e.name)
	return name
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
	file, err := safefile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	switch t.loaded[id], err = read(file, &endings[id]); {
	case err == nil:
		return nil
	case isUnrelated(err):
		return fmt.Errorf("cannot load %s: %w", path, err)
	}
	return fmt.Errorf("cannot load %s: %w; rebuild it with \"halftwist tables\"", path, err)
}

// isUnrelated tells a file that may be of worth to someone from a damaged table.
func isUnrelated(err error) bool {
	return framing.Unknown(err) || errors.Is(err, errOtherEnding)
}

// Build solves an ending and writes it into a folder, which it creates if need
// be; K+Q v K and K+R v K are only solved. The file appears whole or not at all, and
// replaces only a table of the same ending. status, if not nil, is told often what is being done.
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
	path := Path(dir, endings[id].name)
	// Solving inside Write makes a bad folder fail before the work.
	if err := safefile.Write(path, func(w io.Writer) (err error) {
		if err := new(Tables).load(id, path); isUnrelated(err) && !isEmpty(path) {
			return fmt.Errorf("%w; move it away, or choose another folder", err)
		}
		if summary, err = t.solve(ctx, id, status); err != nil {
			return err
		}
		return t.loaded[id].write(w)
	}); err != nil {
		return Summary{}, err
	}
	return summary, nil
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
}

func (t *table) write(w io.Writer) error {
	body := make([]byte, 0, len(t.starts)*strip.Squares/8+len(t.runs)*4)
	for _, starts := range t.starts {
		for _, word := range starts {
			body = binary.LittleEndian.AppendUint64(body, word)
		}
	}
	for _, run := range t.runs {
		body = binary.LittleEndian.AppendUint32(body, uint32(run))
	}
	const level = 3 // twice as fast as the default, and nearly as small
	var packed bytes.Buffer
	packer, err := flate.NewWriter(&packed, level)
	if err != nil {
		return err
	}
	if _, err := packer.Write(body); err != nil {
		return err
	}
	return errors.Join(packer.Close(), format.Write(w, format.Newest, storedName(t.ending), packed.Bytes()))
}

func read(file io.Reader, e *ending) (*table, error) {
	r, err := format.NewReader(file)
	if err != nil {
		return nil, err
	}
	var name [8]byte
	if err := r.Read(&name); err != nil {
		return nil, err
	}
	packed, err := r.Rest(maxFileBytes)
	if err != nil {
		return nil, err
	}
	if name != storedName(e) {
		return nil, fmt.Errorf("%w, %q", errOtherEnding, bytes.TrimRight(name[:], "\x00"))
	}
	t := &table{ending: e}
	if err := t.readBody(flate.NewReader(bytes.NewReader(packed))); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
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
