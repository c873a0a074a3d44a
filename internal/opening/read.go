package opening

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/position/pgn"
)

// reader gives a book's openings in turn, and remembers the first of each oddity.
type reader struct {
	board  Board
	source Source
	// next gives an opening, whose Start may be played on, and its line in the file.
	next func() (Opening, int, error)
	skip func() error
	// drawn is set if the openings come in a random order already, and may be very many.
	drawn    bool
	cleanUps []func()

	notes              []string // about the position last set up
	repaired, finished oddity
}

type oddity struct {
	count, line int
	detail      string
}

func (o *oddity) note(line int, detail string) {
	if o.count++; o.count == 1 {
		o.line, o.detail = line, detail
	}
}

func newReader(board Board, source Source) (*reader, error) {
	r := &reader{board: board, source: source}
	if err := r.open(); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *reader) close() {
	for _, cleanUp := range slices.Backward(r.cleanUps) {
		cleanUp()
	}
}

func (r *reader) open() error {
	path := r.source.Path
	if path == BuiltIn {
		return r.openBinary(path)
	}
	file, err := openFile(path)
	if err != nil {
		return err
	}
	r.cleanUps = append(r.cleanUps, func() { _ = file.file.Close() }) // it was only read
	switch binary := file.isBinary(); {
	case file.archive() != "":
		return fmt.Errorf("%s is a binary file, a %s archive: unpack it first (only gzip is read as it is)", path, file.archive())
	case binary && (file.gzipped || IsPipe(path)):
		spooled, err := file.spool()
		r.cleanUps = append(r.cleanUps, func() { _ = os.Remove(spooled) })
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := r.openBinary(spooled); err != nil {
			return errors.New(strings.ReplaceAll(err.Error(), spooled, path))
		}
	case binary:
		return r.openBinary(path)
	case r.source.Format == "epd", r.source.Format != "pgn" && file.textFormat() == "epd":
		r.openEPD(file)
	default:
		r.openPGN(file)
	}
	return nil
}

func (r *reader) openBinary(path string) error {
	var seed uint64
	if r.source.Random {
		seed = r.source.Seed
	}
	lines, drawn, err := r.board.BookLines(path, r.source.Plies, rand.New(rand.NewPCG(seed, 0)))
	if errors.Is(err, ErrNotABook) {
		return fmt.Errorf("%s is a binary file, and %w", path, err)
	} else if err != nil {
		return err
	}
	pull, stop := iter.Pull2(lines)
	r.drawn, r.cleanUps = drawn, append(r.cleanUps, stop)
	r.next = func() (Opening, int, error) {
		moves, err, more := pull()
		if !more {
			err = io.EOF
		}
		return Opening{r.board.Start(), moves}, 0, err
	}
	r.skip = func() error {
		_, _, err := r.next()
		return err
	}
	return nil
}

func (r *reader) openEPD(file io.Reader) {
	records := epd.NewReader(file, r.source.Path, r.parse)
	r.skip = records.Skip
	r.next = func() (Opening, int, error) {
		record, err := records.Read()
		if err != nil {
			return Opening{}, 0, err
		}
		return Opening{Start: record.Position}, record.Line, nil
	}
}

func (r *reader) openPGN(file io.Reader) {
	games := pgn.NewReader(file, r.source.Path, func(variantTag, fen string) (position.Position, error) {
		if err := r.board.Admits(variantTag); err != nil {
			return nil, err
		}
		return r.parse(fen)
	})
	r.skip = func() error {
		_, err := games.Skim()
		return err
	}
	var moves []position.Move
	r.next = func() (Opening, int, error) {
		game, err := games.Read()
		if err != nil {
			return Opening{}, 0, err
		}
		moves = moves[:0]
		for _, m := range game.Moves {
			if len(moves) != r.source.Plies {
				moves = append(moves, m.Move)
			}
		}
		return Opening{game.Start, moves}, game.Line, nil
	}
}

func (r *reader) parse(fen string) (pos position.Position, err error) {
	if r.notes = nil; fen == "" {
		return r.board.Start(), nil
	}
	pos, r.notes, err = r.board.Parse(fen)
	return pos, err
}

func (r *reader) read() (Opening, error) {
	opening, line, err := r.next()
	if err != nil {
		return opening, err
	}
	if len(r.notes) > 0 {
		r.repaired.note(line, r.notes[0]+"; is the variant right?")
	}
	pos := opening.Start
	for _, m := range opening.Moves {
		position.Play(pos, m)
	}
	if position.Judge(pos).Over() {
		r.finished.note(line, "the game is over before the engines move")
	}
	for _, m := range slices.Backward(opening.Moves) {
		pos.Unmake(m)
	}
	return opening, nil
}

func (r *reader) warnings() (warnings []string) {
	for _, o := range []oddity{r.repaired, r.finished} {
		if o.count > 0 {
			warnings = append(warnings, fmt.Sprintf("%s:%d: %s (%d such in the book)", r.source.Path, cmp.Or(o.line, 1), o.detail, o.count))
		}
	}
	return warnings
}
