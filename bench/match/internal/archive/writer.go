package archive

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"halftwist/bench/match/internal/referee"
	"halftwist/bench/match/internal/settings"
	"halftwist/position/pgn"
)

// syncEvery spares very fast games a disk flush each. The write alone is enough
// to survive the death of the process.
const syncEvery = time.Second

// Writer appends a run's games to the match's PGN file.
type Writer struct {
	match  *settings.Match
	run    Run
	file   *os.File
	synced time.Time
}

// Create opens the file, and empties it only if a new match asks for that.
func Create(match *settings.Match, run Run) (*Writer, error) {
	path := match.PGN.File
	if sameFile(path, match.Book.File) {
		return nil, fmt.Errorf("%s is the opening book: save the games elsewhere", path)
	}
	mode := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	if match.PGN.Append || match.Resume {
		mode = os.O_WRONLY | os.O_CREATE
	}
	file, err := os.OpenFile(path, mode|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot save the games: %w", err)
	}
	if err := endLastGame(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Writer{match: match, run: run, file: file}, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// endLastGame leaves a file ending in a blank line, ready for another game.
func endLastGame(file *os.File) error {
	tail, _, err := readTail(file.Name(), 512)
	switch {
	case err != nil || tail == "" || strings.HasSuffix(tail, "\n\n"):
		return err
	case strings.Contains(tail, "\x00"):
		return fmt.Errorf("%s is binary or UTF-16, so games cannot be added to it", file.Name())
	}
	_, err = file.WriteString("\n\n")
	return err
}

// readTail returns up to limit bytes from the end of a file, and where they
// start. A device or a pipe has none.
func readTail(path string, limit int64) (tail string, offset int64, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", 0, err
	}
	offset = max(info.Size()-limit, 0)
	data, err := io.ReadAll(io.NewSectionReader(file, offset, limit))
	return string(data), offset, errors.Join(err, file.Close())
}

// Save appends a game.
func (w *Writer) Save(fixture settings.Fixture, game *referee.Game) error {
	if err := (pgn.Format{Notation: w.match.PGN.Notation}).Write(w.file, w.annotate(fixture, game)); err != nil {
		return fmt.Errorf("cannot save game %d: %w", fixture.Number, err)
	}
	if time.Since(w.synced) >= syncEvery {
		_ = w.file.Sync() // pipes and devices cannot
		w.synced = time.Now()
	}
	return nil
}

// Close closes the file.
func (w *Writer) Close() error {
	_ = w.file.Sync()
	return w.file.Close()
}
