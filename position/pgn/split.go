package pgn

import (
	"errors"
	"io"
	"iter"
	"strings"

	"halftwist/internal/textfile"
)

// errSkimmed stops a parser from playing the moves of a game that is only being skimmed.
var errSkimmed = errors.New("the game was not read")

// Skim is Read for a caller that needs only a game's Tags, Result, Line, Plies and
// Digest, and the warning that its results differ. It is several times faster, since
// it plays no moves, and so passes any moves of any variant.
func (r *Reader) Skim() (*Game, error) {
	p, err := r.next(true)
	if err != nil {
		return nil, err
	}
	if p.err != nil && !errors.Is(p.err, errSkimmed) {
		return nil, p.err
	}
	return &Game{Tags: p.game.Tags, Result: p.result(), Line: p.game.Line, Warnings: p.game.Warnings, Plies: p.plies, Digest: p.digest}, nil
}

func (p *gameParser) skimMoves() {
	for move := p.lexer.skimMove(); move != ""; move = p.lexer.skimMove() {
		if p.afterMove = true; p.depth() == 0 {
			p.count(move)
		}
	}
}

// count adds a move to the main line's digest, by FNV-1a, less the signs that
// programs differ on.
func (p *gameParser) count(move string) {
	const prime = 1099511628211
	for _, c := range []byte(move) {
		if c == 'O' {
			c = '0'
		}
		if c != 'x' && c != '=' && c != '+' && c != '-' {
			p.digest = (p.digest ^ uint64(c)) * prime
		}
	}
	p.digest = (p.digest ^ ' ') * prime
	p.plies++
}

// Source is one game's text, as it stands in its file.
type Source struct {
	// Text has LF line ends, and includes any notes above the game.
	Text string
	// Line is where Text starts in the file.
	Line int
}

// Split yields the text of each game that a Reader would return or refuse, and
// so the whole file. It is much faster than reading, since it plays no moves. An
// error is a fault of the file, not of a game, and comes last.
func Split(source io.Reader, name string, setup Setup) iter.Seq2[Source, error] {
	return func(yield func(Source, error) bool) {
		r := NewReader(source, name, setup)
		r.splits = true
		// A game is held back until the next begins, so that the last takes all that is left.
		for held := (Source{Line: 1}); ; {
			_, err := r.next(true)
			if errors.Is(err, io.EOF) {
				if held.Text != "" {
					yield(Source{held.Text + string(r.lexer.text), held.Line}, nil)
				}
				return
			}
			if held.Text != "" && !yield(held, nil) {
				return
			}
			if err != nil {
				yield(Source{}, err)
				return
			}
			held = Source{r.lexer.takeText(), held.Line + strings.Count(held.Text, "\n")}
		}
	}
}

// Read reads the game. Its errors and warnings give the lines of the whole file.
func (s Source) Read(name string, setup Setup) (*Game, error) {
	game, err := NewReader(strings.NewReader(s.Text), name, setup).Read()
	faults := []error{err}
	if game != nil {
		game.Line += s.Line - 1
		faults = game.Warnings
	}
	for _, fault := range faults {
		if placed, ok := errors.AsType[*textfile.Error](fault); ok {
			placed.Line += s.Line - 1
		}
	}
	return game, err
}
