package archive

import (
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/internal/safefile"
	"halftwist/position/pgn"
)

// syncEvery spares very fast games a disk flush each. The write alone is enough
// to survive the death of the process.
const syncEvery = time.Second

// Writer appends a run's games to the match's PGN file, and their last positions
// to its EPD file if it has one. A file that is to be replaced stays until the
// first game has ended.
type Writer struct {
	match            *settings.Match
	run              Run
	builds           []string
	games, positions output
	crc              hash.Hash32
	synced           time.Time
}

// output is a claimed file, or none, and how its end is to be mended.
type output struct {
	*safefile.File
	path     string
	replaced bool
	// cut is the size without a game that was cut short, if torn.
	cut    int64
	torn   bool
	suffix string
}

// Claim takes the files, and refuses any that games cannot be added to. It changes
// nothing. New matches may share a file, as their games do not mix; one that resumes
// or replaces it must be alone.
func Claim(match *settings.Match) (*Writer, error) {
	w := &Writer{match: match, crc: crc32.NewIEEE()}
	if err := w.games.claim(match.PGN.File, match.PGN.Append, match.Resume, w.inspectGames); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot save the games: %w", err), w.Close())
	}
	if err := w.positions.claim(match.EPD.File, match.EPD.Append, match.Resume, w.inspectPositions); err != nil {
		return nil, errors.Join(fmt.Errorf("-epdout: %w", err), w.Close())
	}
	return w, nil
}

func (o *output) claim(path string, appends, resumes bool, inspect func() error) (err error) {
	mode := safefile.Join
	switch {
	case path == "":
		return nil
	case resumes:
		mode = safefile.Append
	case !appends:
		mode, o.replaced = safefile.Replace, true
	}
	o.path = path
	if o.File, err = safefile.Claim(path, mode); err != nil || o.replaced || !o.Plain() || !o.Alone() {
		return err
	}
	if err := inspect(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// inspectGames finds what makes the file end in a whole game and a blank line.
func (w *Writer) inspectGames() error {
	out := &w.games
	end, err := readTail(out.path, tornSearch)
	if err != nil {
		return err
	}
	kept := end
	if w.match.Resume || strings.Contains(end.text, "["+runTag) {
		kept = end.whole()
	}
	if strings.Contains(kept.text[max(len(kept.text)-512, 0):], "\x00") {
		return fmt.Errorf("%s is binary or UTF-16, so games cannot be added to it", out.path)
	}
	if open := kept.unclosed(); open != "" {
		return fmt.Errorf("%s ends in the middle of %s, which would swallow the next game: mend its last game, or save the games elsewhere", out.path, open)
	}
	if out.cut, out.torn = kept.size(), kept != end; kept.text != "" && !strings.HasSuffix(kept.text, "\n\n") {
		out.suffix = "\n\n"
	}
	return nil
}

func (w *Writer) inspectPositions() error {
	end, err := readTail(w.positions.path, 1)
	if end.text != "" && end.text != "\n" {
		w.positions.suffix = "\n"
	}
	return err
}

// Begin mends the files' ends, once nothing is left to refuse the match, and tells of
// any repair. builds are the engines'.
func (w *Writer) Begin(run Run, builds []string) (warnings []string, err error) {
	w.run, w.builds = run, builds
	switch {
	case w.games.torn && w.match.Resume:
		warnings = append(warnings, w.games.path+": the last game was cut short, and will be played again")
	case w.games.torn:
		warnings = append(warnings, w.games.path+": the last game of an earlier match was cut short, and is removed")
	}
	if err := errors.Join(w.games.mend(w.match.Resume), w.positions.mend(w.match.Resume)); err != nil {
		return nil, err
	}
	if w.match.PGN.CRC && !w.games.replaced && w.games.Plain() {
		file, err := os.Open(w.games.path)
		if err != nil {
			return nil, err
		}
		_, err = io.Copy(w.crc, file)
		return warnings, errors.Join(err, file.Close())
	}
	return warnings, nil
}

func (o *output) mend(staysAlone bool) (err error) {
	if o.File == nil || o.replaced || !o.Plain() {
		return nil
	}
	if o.torn {
		err = o.Truncate(o.cut)
	}
	if err == nil {
		_, err = io.WriteString(o, o.suffix) // even nothing makes the file, for -resume to find
	}
	if err == nil && !staysAlone && o.Alone() {
		err = o.Share()
	}
	return err
}

// Save appends a game, and returns it as Recover would.
func (w *Writer) Save(fixture settings.Fixture, game *referee.Game) (Saved, error) {
	record := w.annotate(fixture, game)
	err := pgn.Format{Notation: w.match.PGN.Notation}.Write(io.MultiWriter(w.games, w.crc), record)
	if err == nil && w.positions.File != nil {
		_, err = fmt.Fprintln(w.positions, formatPosition(record.Final(), w.match.EPD.AsFEN))
	}
	if err == nil && time.Since(w.synced) >= syncEvery {
		err, w.synced = errors.Join(w.games.commit(), w.positions.commit()), time.Now()
	}
	if err != nil {
		return Saved{}, fmt.Errorf("cannot save game %d: %w", fixture.Number, err)
	}
	return newSaved(fixture.Number, game.Verdict, record), nil
}

func (o *output) commit() error {
	if o.File == nil {
		return nil
	}
	if err := o.Commit(); err != nil || !o.replaced {
		return err
	}
	o.replaced = false
	return o.Share()
}

// CRC returns the checksum of the PGN file, if the match asks for one.
func (w *Writer) CRC() uint32 { return w.crc.Sum32() }

// Close ends the claims.
func (w *Writer) Close() (err error) {
	for _, out := range []*output{&w.games, &w.positions} {
		if out.File == nil {
			continue
		}
		if !w.synced.IsZero() {
			err = errors.Join(err, out.Commit())
		}
		err = errors.Join(err, out.Close())
	}
	return err
}
