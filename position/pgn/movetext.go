package pgn

import (
	"errors"
	"fmt"
	"strings"

	"halftwist/position"
)

// line is the main line or a variation, while it is being read.
type line struct {
	from  *Node   // what its first move replies to
	moves []*Node // all played on the parser's position
	// comments are those since the last move, and marks those before the first.
	comments []string
	marks    []Mark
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

func (l *line) takeComments() string {
	text := strings.Join(l.comments, " ")
	l.comments = l.comments[:0]
	return text
}

func (p *gameParser) line() *line { return &p.lines[len(p.lines)-1] }

func (p *gameParser) depth() int { return len(p.lines) - 1 + p.unread }

func (p *gameParser) comment(t token) {
	if t.text != "" && p.err == nil && p.hasRoomFor(t) {
		p.line().comments = append(p.line().comments, t.text)
	}
}

// keep turns text that cannot be played into a comment.
func (p *gameParser) keep(t token, text string) { p.comment(token{text: text, line: t.line}) }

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
	outer, text := p.line(), inner.takeComments()
	if len(inner.moves) > 0 {
		inner.last().Comment = text
	} else if text != "" {
		outer.comments = append(outer.comments, "("+text+")")
	}
	unplayLine(p.pos, inner.moves)
	outer.last().Play(p.pos)
}

func (p *gameParser) warn(line int, cause error) {
	if len(p.game.Warnings) == maxWarnings {
		return
	}
	p.game.Warnings = append(p.game.Warnings, p.lexer.lines.ErrorAt(line, fmt.Errorf("%w; it is kept as a comment", cause)))
}

// word handles a word among the moves, and reports whether the game ended.
func (p *gameParser) word(t token) (ended bool) {
	result := parseResult(t.text)
	switch {
	case result != "" && p.depth() == 0:
		// A bare second result is a slip, not an empty game.
		p.game.Result = result
		p.closingComments(t.line)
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
	number, text := "", t.text
	if !isPass(text) {
		number, text = cutMoveNumber(text)
	}
	if number == "1" && t.startsLine && p.depth() == 0 && p.plies > 1 {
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

// closingComments keeps the comments that follow the result on its line, or in a
// game with tags on the next.
func (p *gameParser) closingComments(line int) {
	for {
		t := p.lexer.next()
		if t.kind != commentToken || t.line > line+min(len(p.game.Tags), 1) {
			p.lexer.putBack(t)
			return
		}
		p.comment(t)
	}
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
	p.keep(t, unknown)
}

// move plays a move, and reports whether it could.
func (p *gameParser) move(t token, text string) bool {
	p.begin(t)
	if p.depth() == 0 {
		p.plies++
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
	parent := l.last()
	node := parent.Add(m)
	if len(l.moves) == 0 && p.depth() > 0 {
		node.Before, node.Marks = l.takeComments(), l.marks
	} else {
		parent.Comment = l.takeComments()
	}
	node.Play(p.pos)
	l.moves = append(l.moves, node)
	p.nodes++
	p.afterMove = true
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
