package openings

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// Checksum identifies a book by its contents. It is empty for no book, and for a
// pipe, which can be read only once.
func Checksum(path string) (string, error) {
	if path == variants.BuiltInBookName {
		return fmt.Sprintf("%08x", variants.BuiltInBook().Checksum()), nil
	}
	if path == "" || isPipe(path) {
		return "", nil
	}
	file, err := textfile.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func isPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// bookReader reads one file, and remembers the first of each kind of oddity.
type bookReader struct {
	variant            *variants.Variant
	source             settings.Book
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

// readBook shows visit each opening, whose Start it may play on.
func readBook(ctx context.Context, variant *variants.Variant, source settings.Book, visit func(Opening)) (warnings []string, err error) {
	r := &bookReader{variant: variant, source: source}
	if grown, err := loadGrown(source.File); err != nil {
		return nil, err
	} else if grown != nil {
		return nil, r.visitGrown(grown, visit)
	}
	file, err := textfile.Open(source.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	next := r.pgnOpenings(file)
	if cmp.Or(source.Format, guessFormat(file)) == "epd" {
		next = r.epdOpenings(file)
	}
	for {
		opening, line, err := next()
		if errors.Is(err, io.EOF) {
			return r.warnings(), nil
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		r.inspect(opening, line)
		visit(opening)
	}
}

// guessFormat goes by the file's name, or else by whether it opens with a FEN.
func guessFormat(file *os.File) string {
	if extension := strings.ToLower(filepath.Ext(file.Name())); extension == ".pgn" || extension == ".epd" {
		return extension[1:]
	}
	lines := textfile.NewScanner(io.NewSectionReader(file, 0, 1<<16), "")
	for lines.Scan() {
		if words := strings.Fields(lines.Text()); len(words) > 0 && strings.Count(words[0], "/") > 2 {
			return "epd"
		}
	}
	return "pgn"
}

func (r *bookReader) epdOpenings(file io.Reader) func() (Opening, int, error) {
	records := epd.NewReader(file, r.source.File, r.parse)
	return func() (Opening, int, error) {
		record, err := records.Read()
		if err != nil {
			return Opening{}, 0, err
		}
		return Opening{Start: record.Position}, record.Line, nil
	}
}

func (r *bookReader) pgnOpenings(file io.Reader) func() (Opening, int, error) {
	games := pgn.NewReader(file, r.source.File, r.setUp)
	var moves []position.Move
	return func() (Opening, int, error) {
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

func (r *bookReader) parse(fen string) (pos position.Position, err error) {
	pos, r.notes, err = r.variant.Parse(cmp.Or(fen, r.variant.Rules.StartFEN))
	return pos, err
}

func (r *bookReader) setUp(variantTag, fen string) (position.Position, error) {
	if variantTag != "" {
		tagged, err := variants.Lookup(variantTag)
		if err != nil {
			return nil, err
		}
		// A game of chess is a game of Chess960 too.
		if tagged.Name != r.variant.Name && (tagged.Name != "chess" || r.variant.Name != "chess960") {
			return nil, fmt.Errorf("this is a game of %s and the match is of %s: use -variant %[1]s", tagged.Name, r.variant.Name)
		}
	}
	return r.parse(fen)
}

func (r *bookReader) inspect(opening Opening, line int) {
	if len(r.notes) > 0 {
		r.repaired.note(line, r.notes[0]+"; is -variant right?")
	}
	pos := opening.Start
	for _, m := range opening.Moves {
		position.Play(pos, m)
	}
	if position.Judge(pos).Over() {
		r.finished.note(line, "the game is over before the engines move")
	}
	for i := range opening.Moves {
		pos.Unmake(opening.Moves[len(opening.Moves)-1-i])
	}
}

func (r *bookReader) warnings() []string {
	var warnings []string
	for _, o := range []oddity{r.repaired, r.finished} {
		if o.count > 0 {
			warnings = append(warnings, fmt.Sprintf("%s:%d: %s (%d such in the book)", r.source.File, o.line, o.detail, o.count))
		}
	}
	return warnings
}
