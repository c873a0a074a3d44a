package practice

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
)

const (
	magic   = "halftwist-practice"
	version = 1

	// MostCards is the most puzzles in a file.
	MostCards = 50_000
	// MostBytes is the largest size of one.
	MostBytes = 64 << 20
)

var errTooMany = fmt.Errorf("there are more than %d puzzles", MostCards)

// header begins a file of progress, and says how to read the rest.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Write writes the deck as a file of progress, a card to a line.
func (d Deck) Write(w io.Writer) error {
	if len(d) > MostCards {
		return errTooMany
	}
	lines := make([]string, len(d))
	for i, c := range d {
		line, err := json.Marshal(c)
		if err != nil {
			return err
		}
		lines[i] = string(line)
	}
	_, err := fmt.Fprintf(w, "{\"format\":%q,\"version\":%d,\"cards\":[\n%s\n]}\n", magic, version, strings.Join(lines, ",\n"))
	return err
}

// Read reads a file of progress, or of puzzles in EPD. The name is for errors.
func Read(source io.Reader, name string) (Deck, error) {
	text, err := readText(source, name)
	if err != nil {
		return nil, err
	}
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "{"):
		return decode(text, name)
	case strings.HasPrefix(start, "["), strings.HasPrefix(start, "1."):
		return nil, &textfile.Error{Name: name, Err: errors.New("these are games, not puzzles: a review makes puzzles of their mistakes")}
	}
	puzzles, err := readEPD(strings.NewReader(text), name)
	if err == nil && len(puzzles) == 0 {
		err = &textfile.Error{Name: name, Err: errors.New("there are no puzzles in it")}
	}
	return Deck{}.Merge(Deal(puzzles)), err
}

func readText(source io.Reader, name string) (string, error) {
	var text strings.Builder
	lines := textfile.NewScanner(source, name)
	for lines.Scan() {
		if text.WriteString(lines.Text() + "\n"); text.Len() > MostBytes {
			return "", lines.ErrorAt(0, fmt.Errorf("it is larger than %d MiB", MostBytes>>20))
		}
	}
	return text.String(), lines.Err()
}

func decode(text, name string) (Deck, error) {
	refuse := func(offset int64, err error) (Deck, error) {
		fault := &textfile.Error{Name: name, Err: err}
		if offset > 0 {
			fault.Line = 1 + strings.Count(text[:offset-1], "\n")
		}
		return nil, fault
	}
	var file struct {
		header
		Cards *Deck `json:"cards"`
	}
	// A value of the wrong type leaves the header read, and that has the first word.
	err := json.Unmarshal([]byte(text), &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return refuse(syntax.Offset, fmt.Errorf("the progress is damaged: %w", err))
	}
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case file.Format != magic:
		return refuse(0, fmt.Errorf("this is no file of progress: its format is not %q", magic))
	case file.Version > version:
		return refuse(0, fmt.Errorf("the progress is of version %d, which needs a newer halftwist", file.Version))
	case isMismatch:
		return refuse(mismatch.Offset, fmt.Errorf("the progress is damaged: unexpected %s for %s", mismatch.Value, mismatch.Field))
	case err != nil:
		return refuse(0, fmt.Errorf("the progress is damaged: %w", err))
	case file.Version < 1 || file.Cards == nil:
		return refuse(0, errors.New("the progress is damaged: it lacks its version or its cards"))
	case len(*file.Cards) > MostCards:
		return refuse(0, errTooMany)
	}
	for i := range *file.Cards {
		c := &(*file.Cards)[i]
		g, err := c.Game()
		if err != nil {
			return refuse(0, fmt.Errorf("card %d: %w", i+1, err))
		}
		c.Variant = g.Variant()
	}
	return Deck{}.Merge(*file.Cards), nil
}

// Load reads the progress kept at path. A file that is missing or empty has none.
func Load(path string) (Deck, error) {
	file, err := safefile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := readText(file, path)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, &textfile.Error{Name: path, Err: errors.New("this is no file of progress")}
	}
	return decode(text, path)
}

// Save merges cards into the progress kept at path, which another drill may have
// changed meanwhile, and returns it all.
func Save(path string, cards Deck) (all Deck, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	err = safefile.Write(path, func(w io.Writer) error {
		kept, err := Load(path)
		if err != nil {
			return err
		}
		all = kept.Merge(cards)
		return all.Write(w)
	})
	return all, err
}
