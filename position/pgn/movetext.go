package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"halftwist/position"
)

// line is the main line or a variation, while it is being read.
type line struct {
	from  *Node   // what its first move replies to
	moves []*Node // all played on the parser's position
	// comments are those since the last move, and marks those before the first.
	comments []string
	marks    []Mark
	// prose is whether some of the comments are single words.
	prose bool
	// varied is whether a variation has closed since the last move.
	varied bool
	// broken is whether a variation has met an unplayable move. Its text from
	// there on goes to comments.
	broken bool
}

func (l *line) last() *Node { return l.beforeLast(0) }

func (l *line) beforeLast(plies int) *Node {
	if len(l.moves) <= plies {
		return l.from
	}
	return l.moves[len(l.moves)-1-plies]
}

func (p *gameParser) takeComments(l *line) string {
	text := Join(l.comments...)
	if len(l.comments) > 1 && !l.prose {
		if p.game.read.parts == nil {
			p.game.read.parts = map[string][]string{}
		}
		p.game.read.parts[text] = slices.Clone(l.comments)
	}
	l.comments, l.prose = l.comments[:0], false
	return text
}

// settle gives the waiting comments to what they follow: a move, or its last variation.
func (p *gameParser) settle(l *line) {
	if len(l.comments) == 0 {
		return
	}
	note := &l.last().Comment
	if l.varied {
		siblings := l.beforeLast(1).Children
		note = &siblings[len(siblings)-1].After
	}
	*note = Join(*note, p.takeComments(l))
}

func (p *gameParser) line() *line { return &p.lines[len(p.lines)-1] }

func (p *gameParser) depth() int { return len(p.lines) - 1 + p.unread }

func (p *gameParser) note(t token) {
	l := p.line()
	switch {
	case t.text == "" || p.err != nil || !p.hasRoomFor(t):
	case t.kind == escapeToken:
		if p.escapes == nil {
			p.escapes = map[*Node][]string{}
		}
		p.escapes[l.last()] = append(p.escapes[l.last()], t.text)
	default:
		l.comments = append(l.comments, t.text)
		if read := &p.game.read; t.raw != "" && t.raw[0] != '{' && strings.Contains(t.text, "}") && len(read.unbraced) < maxUnbraced {
			i, _ := slices.BinarySearchFunc(read.unbraced, len(t.text), func(text string, length int) int { return length - len(text) })
			read.unbraced = slices.Insert(read.unbraced, i, t.text)
		}
	}
}

// keep turns text that cannot be played into a comment.
func (p *gameParser) keep(t token, text string) {
	if text != "" {
		p.line().prose = true
		p.note(token{text: text, line: t.line})
	}
}

// open starts a variation, which replaces the last move.
func (p *gameParser) open(t token) {
	outer := p.line()
	switch p.depth() {
	case 0:
		p.depthLine = t.line
	case maxNesting:
		p.fail(t.line, errTooDeep)
	}
	if p.err != nil || outer.broken || p.unread > 0 || len(outer.moves) == 0 {
		if p.err == nil && !outer.broken && p.unread == 0 {
			p.warn(t.line, errors.New("the variation follows no move"))
		}
		p.unread++
		p.keep(t, "(")
		return
	}
	outer.last().Unplay(p.pos)
	p.lines = append(p.lines, line{from: outer.beforeLast(1)})
}

func (p *gameParser) close(t token) {
	switch {
	case p.unread > 0:
		p.unread--
		p.keep(t, ")")
		return
	case p.depth() == 0:
		p.fail(t.line, errors.New(`")" closes no variation`))
		return
	}
	inner := p.line()
	p.lines = p.lines[:len(p.lines)-1]
	outer := p.line()
	if len(inner.moves) > 0 {
		p.settle(inner)
		outer.varied = true
	} else {
		for _, mark := range inner.marks {
			inner.comments = append(inner.comments, mark.numbered())
		}
		if len(inner.comments) > 0 {
			outer.comments = append(outer.comments, "("+Join(inner.comments...)+")")
		}
	}
	unplayLine(p.pos, inner.moves)
	outer.last().Play(p.pos)
}

func (p *gameParser) warn(line int, cause error) {
	if len(p.game.Warnings) >= maxWarnings {
		return
	}
	p.game.Warnings = append(p.game.Warnings, p.lexer.lines.ErrorAt(line, fmt.Errorf("%w; it is kept as a comment", cause)))
}

// word handles a word among the moves, and reports whether the game ended.
func (p *gameParser) word(t token) (ended bool) {
	result := parseResult(t.text)
	switch {
	case p.depth() == 0 && (result != "" || p.isOtherResult(t)):
		p.end(t, cmp.Or(result, t.text))
		return true
	case result == "*":
		return false
	case result != "" || p.unread > 0 || p.line().broken:
		p.keep(t, t.text)
		return false
	case isLetterMark(t.text) && (p.afterMove || t.text != "N"):
		p.signs(t, t.text)
		return false
	}
	number, text := "", latin(t.text)
	if !isPass(text) {
		number, text = cutMoveNumber(text)
	}
	if number == "1" && t.breaks > 0 && p.depth() == 0 && p.plies > 1 {
		p.lexer.putBack(t) // a list of lines with neither tags nor results
		return true
	}
	if number != "" {
		p.numbered, p.afterMove = true, false
	}
	move, signs := cutSigns(text)
	if move != "" {
		if !p.move(t, move) {
			return false
		}
		if p.pos.State().InCheck && strings.HasPrefix(signs, "+=") {
			signs = signs[1:]
		}
	}
	p.signs(t, signs)
	return false
}

func (p *gameParser) signs(t token, text string) {
	if text == "" || p.err != nil || !p.hasRoomFor(t) {
		return
	}
	marks, unknown := parseMarks(text)
	if l := p.line(); len(l.moves) == 0 && p.depth() > 0 {
		l.marks = append(l.marks, marks...)
	} else {
		l.last().Marks = append(l.last().Marks, marks...)
	}
	if unknown != "" && !utf8.ValidString(t.text) {
		unknown = t.text[max(len(t.text)-utf8.RuneCountInString(unknown), 0):] // as it was before latin
	}
	p.keep(t, unknown)
}

// move plays a move, and reports whether it could.
func (p *gameParser) move(t token, text string) bool {
	p.begin(t)
	p.afterMove = true
	if p.depth() == 0 {
		p.count(text)
	}
	// Only playing them tells bare moves from a title.
	if p.skimming && p.err == nil && (p.numbered || len(p.game.Tags) > 0) {
		p.err = errSkimmed
	}
	if !p.setUp() {
		return false
	}
	l := p.line()
	m, err := p.parseMove(text)
	if err != nil {
		err = fmt.Errorf("move %d for %v, %.40q: %w", p.pos.State().MoveNumber(), p.pos.State().Turn, text, err)
	}
	switch {
	case err != nil && p.depth() > 0:
		// A slip in a note is no reason to refuse the game.
		l.broken = true
		p.warn(t.line, fmt.Errorf("in a variation, %w", err))
		p.keep(t, t.text)
		return false
	case err != nil:
		p.fail(t.line, err)
	case len(l.moves) == maxPlies:
		p.fail(t.line, fmt.Errorf("the game has more than %d plies", maxPlies))
	case p.nodes == maxNodes:
		p.fail(t.line, fmt.Errorf("the game and its variations have more than %d plies", maxNodes))
	}
	if p.err != nil {
		return false
	}
	startsVariation := len(l.moves) == 0 && p.depth() > 0
	if startsVariation {
		p.settle(&p.lines[len(p.lines)-2])
	}
	node := l.last().Add(m)
	if startsVariation || l.varied {
		node.Before, node.Marks = p.takeComments(l), l.marks
	}
	p.settle(l)
	node.Play(p.pos)
	l.moves, l.marks, l.varied = append(l.moves, node), nil, false
	p.nodes++
	return true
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
