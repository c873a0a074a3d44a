package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"halftwist/position"
)

// The limits of one game. The longest Möbius game has about 130,000 plies.
const (
	maxPlies    = 200_000
	maxNodes    = 1_000_000
	maxNesting  = 10_000
	maxWarnings = 100
	maxUnbraced = 100
	maxTags     = 1000
	maxGameText = 16 << 20
)

var (
	errTooMuchText = fmt.Errorf("the game has more than %d MiB of tags, comments and marks", maxGameText>>20)
	errTooDeep     = fmt.Errorf("variations are nested more than %d deep", maxNesting)
)

// Setup returns a new start position for a game's Variant and FEN tags. Either
// is empty if the game lacks it.
type Setup func(variant, fen string) (position.Position, error)

// Reader reads the games of one file in turn.
type Reader struct {
	lexer *lexer
	setup Setup
	// splits is whether the lexer keeps all of the text, and not just a title.
	splits bool
	begun  bool // a game has been returned
	ended  bool
}

// NewReader reads from source. The name, which may be empty, is for errors.
func NewReader(source io.Reader, name string, setup Setup) *Reader {
	r := &Reader{lexer: newLexer(source, name), setup: setup}
	r.lexer.keepsText = true
	return r
}

// Read returns the next game, or io.EOF after the last. Any other error is a
// *textfile.Error; the faulty game has then been passed over, and reading may go on.
func (r *Reader) Read() (*Game, error) {
	p, err := r.next(false)
	if err != nil {
		return nil, err
	}
	return p.finish()
}

// next parses up to the end of the next game. Skimming, it leaves the moves unplayed.
func (r *Reader) next(skimming bool) (*gameParser, error) {
	for title := ""; !r.ended; {
		p := gameParser{lexer: r.lexer, setup: r.setup, skimming: skimming, splits: r.splits, lines: []line{{from: new(Node)}}}
		p.game.Preface = title
		p.header()
		if r.ended = p.movetext(); !p.begun && p.stray > 0 && p.hasNotes() {
			p.begin(token{line: p.stray}) // or else they would be lost
		}
		if err := r.lexer.lines.Err(); err != nil {
			r.ended = true
			return nil, err
		}
		// A title above the first game's tags is no game.
		if !p.begun || p.isProse() && !r.begun && r.lexer.keepsText && r.lexer.peek().kind == tagToken {
			if !r.begun && r.lexer.keepsText && r.lexer.peek().kind == tagToken {
				title = asPreface(string(r.lexer.text[:r.lexer.peek().offset]))
			}
			continue
		}
		r.begun, r.lexer.keepsText = true, r.splits
		return &p, nil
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

	skimming  bool
	splits    bool
	begun     bool
	numbered  bool // a move number has been seen
	afterMove bool // no move number has been seen since the last move
	setupLine int
	textBytes int
	stray     int // the line of a word that may be no move
	nodes     int
	plies     int    // of the main line, played or not
	lines     []line // the main line, then each open variation
	unread    int    // how many more variations are open, which are not played
	depthLine int    // where the outermost variation opened
	escapes   map[*Node][]string
	digest    uint64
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

func (p *gameParser) hasNotes() bool { return len(p.line().comments)+len(p.escapes) > 0 }

func (p *gameParser) isProse() bool {
	return p.err != nil && len(p.game.Tags) == 0 && p.nodes == 0 && !p.numbered
}

func (p *gameParser) header() {
	for p.preface(); ; {
		t := p.lexer.next()
		if t.kind == tagToken && strings.EqualFold(t.name, "FEN") {
			t.text = strings.TrimRight(t.text, "; ") // the end of the EPD line that it came from
		}
		switch {
		case t.isNote():
			p.note(t)
		case t.kind == tagToken && !p.startsNextGame(t):
			p.tag(t)
		default:
			p.lexer.putBack(t)
			return
		}
	}
}

// startsNextGame reports whether a repeated tag shows that this game was tags alone.
func (p *gameParser) startsNextGame(t token) bool {
	tags := p.game.Tags
	switch {
	case len(tags) == 0:
		return false
	case strings.EqualFold(t.name, "FEN") && p.game.tagIndex("FEN") >= 0 && p.game.Tag("FEN") != t.text:
		return true
	case !strings.EqualFold(t.name, tags[0].Name):
		return false
	}
	return t.breaks > 1 || isRequiredTag(t.name) && !strings.EqualFold(t.name, tags[len(tags)-1].Name)
}

func (p *gameParser) tag(t token) {
	p.begin(t)
	switch {
	case t.err != nil:
		p.fail(t.line, t.err)
	case len(p.game.Tags) == maxTags:
		p.fail(t.line, fmt.Errorf("the game has more than %d tags", maxTags))
	case p.hasRoomFor(t):
		p.game.Tags = append(p.game.Tags, Tag{t.name, t.text})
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

// movetext reads to the end of the game, and reports whether the file ended too.
func (p *gameParser) movetext() (atEnd bool) {
	for {
		if p.err != nil && p.plies > 1 && p.numbered {
			p.skimMoves()
		}
		if !p.splits && len(p.lexer.text) > maxGameText {
			p.lexer.keepsText, p.lexer.text = false, nil // it is too long for a title
		}
		t := p.lexer.next()
		switch t.kind {
		case endToken:
			return true
		case tagToken:
			if t.err == nil || t.breaks > 0 {
				p.lexer.putBack(t)
				return false
			}
			p.fail(t.line, errors.New(`"[" among the moves: a comment goes in { }`))
		case commentToken, escapeToken:
			p.note(t)
			continue
		case badToken:
			p.fail(t.line, t.err)
		case openToken:
			p.open(t)
		case closeToken:
			p.close(t)
		case wordToken:
			if p.word(t) {
				return false
			}
			p.stray = cmp.Or(p.stray, t.line)
			continue
		}
		p.begin(t)
	}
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

func (p *gameParser) finish() (*Game, error) {
	if p.depth() > 0 && (p.err == nil || errors.Is(p.err, errTooDeep)) {
		p.err = p.lexer.lines.ErrorAt(p.depthLine, errors.New(`the variation is not closed with ")"`))
	}
	if !p.setUp() {
		return nil, p.err
	}
	main := p.line()
	p.settle(main)
	for node, lines := range p.escapes {
		node.Escapes = strings.Join(lines, "\n")
	}
	game := p.game
	game.SetTree(main.from)
	// Taking the moves back costs far less than a clone for every game.
	unplayLine(p.pos, main.moves)
	game.Start = p.pos
	game.Result = p.result()
	game.read.result, game.read.tag = game.Result, game.Tag("Result")
	return &game, nil
}
