package archive

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position/pgn"
)

// syncEvery spares very fast games a disk flush each. The write alone is enough
// to survive the death of the process.
const syncEvery = time.Second

// Writer appends a run's games to the match's PGN file, and their last positions
// to its EPD file if it has one.
type Writer struct {
	// Warnings tell of repairs to the file.
	Warnings []string

	match     *settings.Match
	run       Run
	file      *os.File
	positions *os.File
	synced    time.Time
}

// Create opens the files, and empties them only if a new match asks for that.
func Create(match *settings.Match, run Run, claim *Claim) (*Writer, error) {
	w := &Writer{match: match, run: run}
	var err error
	if w.file, err = os.OpenFile(match.PGN.File, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
		return nil, fmt.Errorf("cannot save the games: %w", err)
	}
	if isRegular(match.PGN.File) {
		err = w.prepare(claim)
	}
	if err == nil && match.EPD.File != "" {
		w.positions, err = openPositions(match)
	}
	if err != nil {
		return nil, errors.Join(err, w.file.Close())
	}
	return w, nil
}

// prepare takes the match's share of the file, and readies its end for a game.
func (w *Writer) prepare(claim *Claim) error {
	path, empties := w.match.PGN.File, !w.match.PGN.Append && !w.match.Resume
	var err error
	switch alone := claim.alone(); {
	case alone && empties:
		err = os.Truncate(path, 0)
	case alone:
		err = w.endLastGame()
	case empties || w.match.Resume:
		return errInUse(path)
	}
	if err == nil && !w.match.Resume && !claim.share() {
		return errInUse(path)
	}
	return err
}

// endLastGame leaves the file ending in a whole game and a blank line.
func (w *Writer) endLastGame() error {
	path := w.match.PGN.File
	end, err := readTail(path, tornSearch)
	if err != nil {
		return err
	}
	kept := end
	if strings.Contains(end.text, "["+runTag) {
		kept = end.whole()
	}
	if strings.Contains(kept.text[max(len(kept.text)-512, 0):], "\x00") {
		return fmt.Errorf("%s is binary or UTF-16, so games cannot be added to it", path)
	}
	if open := kept.unclosed(); open != "" {
		return fmt.Errorf("%s ends in the middle of %s, which would swallow the next game: mend its last game, or save the games elsewhere", path, open)
	}
	if kept != end {
		w.Warnings = append(w.Warnings, path+": the last game of an earlier match was cut short, and is removed")
		err = os.Truncate(path, kept.size())
	}
	if err == nil && kept.text != "" && !strings.HasSuffix(kept.text, "\n\n") {
		_, err = w.file.WriteString("\n\n")
	}
	return err
}

// Save appends a game.
func (w *Writer) Save(fixture settings.Fixture, game *referee.Game) error {
	record := w.annotate(fixture, game)
	err := pgn.Format{Notation: w.match.PGN.Notation}.Write(w.file, record)
	if err == nil && w.positions != nil {
		_, err = fmt.Fprintln(w.positions, formatPosition(record.Final(), w.match.EPD.AsFEN))
	}
	if err != nil {
		return fmt.Errorf("cannot save game %d: %w", fixture.Number, err)
	}
	if time.Since(w.synced) >= syncEvery {
		_ = w.file.Sync() // pipes and devices cannot
		w.synced = time.Now()
	}
	return nil
}

// Close closes the files.
func (w *Writer) Close() (err error) {
	if w.positions != nil {
		err = w.positions.Close()
	}
	_ = w.file.Sync()
	return errors.Join(err, w.file.Close())
}
