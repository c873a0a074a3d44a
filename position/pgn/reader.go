package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/position/textfile"
)

// The limits of one game. The longest Möbius game has about 130,000 plies.
const (
	maxPlies    = 200_000
	maxTags     = 1000
	maxGameText = 16 << 20
)

var errTooMuchText = fmt.Errorf("the game has more than %d MiB of tags and comments", maxGameText>>20)

// Setup returns a new start position for a game's Variant and FEN tags. Either
// is empty if the game lacks it.
type Setup func(variant, fen string) (position.Position, error)

// Reader reads the games of one file in turn.
type Reader struct {
	lexer lexer
	setup Setup
	begun bool // a game has been returned
	ended bool
}

// NewReader reads from source. The name, which may be empty, is for errors.
func NewReader(source io.Reader, name string, setup Setup) *Reader {
	return &Reader{lexer: lexer{lines: textfile.NewScanner(source, name)}, setup: setup}
}

// Read returns the next game, or io.EOF after the last. Any other error is a
// *textfile.Error; the faulty game has then been passed over, and reading may go on.
func (r *Reader) Read() (*Game, error) {
	for !r.ended {
		p := gameParser{lexer: &r.lexer, setup: r.setup}
		p.header()
		r.ended = p.movetext()
		if err := r.lexer.lines.Err(); err != nil {
			r.ended = true
			return nil, err
		}
		// A title above the first game's tags is no game.
		if !p.begun || p.isProse() && !r.begun && r.lexer.holds && r.lexer.held.kind == tagToken {
			continue
		}
		r.begun = true
		return p.finish()
	}
	return nil, io.EOF
}

// gameParser reads one game. After a fault it only looks for the game's end.
type gameParser struct {
	lexer *lexer
	setup Setup
	game  Game
	pos   position.Position
	err   error

	begun     bool
	numbered  bool // a move number has been seen
	setupLine int
	textBytes int
	comments  []string // since the last move
	depth     int      // of variations
	depthLine int      // where the outermost variation opened
}

func (p *gameParser) fail(line int, cause error) {
	if p.err == nil {
		p.err = p.lexer.lines.ErrorAt(line, cause)
	}
}

func (p *gameParser) begin(t token) {
	if !p.begun {
		p.begun, p.game.Line, p.setupLine = true, t.line, t.line
	}
}

func (p *gameParser) isProse() bool {
	return p.err != nil && len(p.game.Tags) == 0 && len(p.game.Moves) == 0 && !p.numbered
}

func (p *gameParser) header() {
	for {
		t := p.lexer.next()
		switch {
		case t.kind == commentToken:
			p.comment(t)
		case t.kind == tagToken && !p.startsNextGame(t):
			if !p.begun {
				p.comments = nil // they were about the file
			}
			p.tag(t)
		default:
			p.lexer.putBack(t)
			return
		}
	}
}

// startsNextGame reports whether a tag shows that this game was tags alone.
func (p *gameParser) startsNextGame(t token) bool {
	i := p.game.tagIndex(t.name)
	return i == 0 || i > 0 && strings.EqualFold(t.name, "FEN") && p.game.Tags[i].Value != t.text
}

func (p *gameParser) tag(t token) {
	p.begin(t)
	switch {
	case t.err != nil:
		p.fail(t.line, t.err)
	case len(p.game.Tags) == maxTags:
		p.fail(t.line, fmt.Errorf("the game has more than %d tags", maxTags))
	case p.hasRoomFor(t):
		p.game.SetTag(t.name, t.text)
		if strings.EqualFold(t.name, "FEN") || strings.EqualFold(t.name, "Variant") && p.game.Tag("FEN") == "" {
			p.setupLine = t.line
		}
	}
}

func (p *gameParser) hasRoomFor(t token) bool {
	if p.textBytes += len(t.name) + len(t.text) + 1; p.textBytes > maxGameText {
		p.fail(t.line, errTooMuchText)
	}
	return p.textBytes <= maxGameText
}

func (p *gameParser) comment(t token) {
	if p.depth == 0 && t.text != "" && p.hasRoomFor(t) {
		p.comments = append(p.comments, t.text)
	}
}

// movetext reads to the end of the game, and reports whether the file ended too.
func (p *gameParser) movetext() (atEnd bool) {
	for {
		t := p.lexer.next()
		switch t.kind {
		case endToken:
			return true
		case tagToken:
			if t.err == nil || t.startsLine {
				p.lexer.putBack(t)
				return false
			}
			p.fail(t.line, errors.New(`"[" among the moves: a comment goes in { }`))
		case commentToken:
			p.comment(t)
			continue
		case badToken:
			p.fail(t.line, t.err)
		case openToken:
			if p.depth++; p.depth == 1 {
				p.depthLine = t.line
			}
		case closeToken:
			if p.depth--; p.depth < 0 {
				p.depth = 0
				p.fail(t.line, errors.New(`")" closes no variation`))
			}
		case wordToken:
			if p.depth == 0 && p.word(t) {
				return false
			}
			continue
		}
		p.begin(t)
	}
}

// word handles a word of the main line, and reports whether the game ended.
func (p *gameParser) word(t token) (ended bool) {
	if result := parseResult(t.text); result != "" {
		// A bare second result is a slip, not an empty game.
		p.game.Result = result
		p.closingComment(t.line)
		return true
	}
	if isPass(t.text) {
		p.move(t, t.text)
		return false
	}
	number, text := cutMoveNumber(t.text)
	if number == "1" && t.startsLine && len(p.game.Moves) > 1 {
		p.lexer.putBack(t) // a list of lines with neither tags nor results
		return true
	}
	p.numbered = p.numbered || number != ""
	if !isPass(text) {
		text = withoutGlyphs(text)
	}
	if text != "" {
		p.move(t, text)
	}
	return false
}

// closingComment keeps a comment that follows the result on its line.
func (p *gameParser) closingComment(line int) {
	if t := p.lexer.next(); t.kind == commentToken && t.line == line {
		p.comment(t)
	} else {
		p.lexer.putBack(t)
	}
}

func (p *gameParser) move(t token, text string) {
	p.begin(t)
	if !p.setUp() {
		return
	}
	p.attachComments()
	m, err := p.parseMove(text)
	switch {
	case err != nil:
		p.fail(t.line, fmt.Errorf("move %d for %v, %.40q: %w", p.pos.State().MoveNumber(), p.pos.State().Turn, text, err))
		return
	case len(p.game.Moves)+len(p.game.AfterPass) == maxPlies:
		p.fail(t.line, fmt.Errorf("the game has more than %d plies", maxPlies))
		return
	case m == position.NoMove || len(p.game.AfterPass) > 0:
		p.game.AfterPass = append(p.game.AfterPass, Move{Move: m})
	default:
		p.game.Moves = append(p.game.Moves, Move{Move: m})
	}
	play(p.pos, m)
}

func (p *gameParser) parseMove(text string) (position.Move, error) {
	if !isPass(text) {
		return position.ParseSAN(p.pos, text)
	}
	if p.pos.State().InCheck {
		return position.NoMove, errors.New("a player in check cannot pass")
	}
	return position.NoMove, nil
}

// setUp makes the start position when it is first needed, and reports whether
// the game is free of faults so far.
func (p *gameParser) setUp() bool {
	if p.err != nil || p.pos != nil {
		return p.err == nil
	}
	pos, err := p.setup(strings.TrimSpace(p.game.Tag("Variant")), strings.TrimSpace(p.game.Tag("FEN")))
	if err != nil {
		p.fail(p.setupLine, err)
		return false
	}
	p.pos = pos
	return true
}

// attachComments gives the comments since the last move to that move.
func (p *gameParser) attachComments() {
	if len(p.comments) == 0 {
		return
	}
	owner := &p.game.Comment
	if n := len(p.game.AfterPass); n > 0 {
		owner = &p.game.AfterPass[n-1].Comment
	} else if n := len(p.game.Moves); n > 0 {
		owner = &p.game.Moves[n-1].Comment
	}
	*owner = strings.Join(p.comments, " ")
	p.comments = p.comments[:0]
}

func (p *gameParser) finish() (*Game, error) {
	if p.depth > 0 {
		p.fail(p.depthLine, errors.New(`the variation is not closed with ")"`))
	}
	if !p.setUp() {
		return nil, p.err
	}
	p.attachComments()
	game := p.game
	// Taking the moves back costs far less than a clone for every game.
	for _, line := range [][]Move{game.AfterPass, game.Moves} {
		for _, m := range slices.Backward(line) {
			unplay(p.pos, m.Move)
		}
	}
	game.Start = p.pos
	if game.Result == "" || game.Result == "*" {
		game.Result = cmp.Or(parseResult(strings.TrimSpace(game.Tag("Result"))), "*")
	}
	return &game, nil
}
