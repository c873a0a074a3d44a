package pgn

import (
	"cmp"
	"fmt"
	"strings"

	"halftwist/position"
)

// isOtherResult reports whether a word ends the game with a result that is no share
// of the point, such as a forfeit's "+/-". It must be the game's last word and match
// the Result tag. "0-0" needs no tag where it cannot be castling.
func (p *gameParser) isOtherResult(t token) bool {
	if strings.IndexByte("01+-=\xbd\xc2", t.text[0]) < 0 || strings.HasSuffix(t.text, ".") {
		return false
	}
	word, tag := plainDashes(latin(t.text)), strings.TrimSpace(p.game.Tag("Result"))
	matches := word == plainDashes(latin(tag))
	if !matches && word != "0-0" && word != "0:0" {
		return false
	}
	if next := p.lexer.peekPastNotes().kind; next != tagToken && next != endToken {
		return false
	}
	if !matches && cmp.Or(parseResult(tag), "*") != "*" {
		return false
	}
	// With a move number before it, or no tag to say otherwise, castling comes first.
	if word == "0-0" && (!matches || p.numbered && !p.afterMove) && !p.skimming && p.setUp() {
		_, err := position.ParseSAN(p.pos, word)
		return err != nil
	}
	return true
}

// end reads the result that ends the moves, and what follows it.
func (p *gameParser) end(t token, marker string) {
	if p.hasNotes() || p.lexer.peek().isNote() || parseResult(marker) == "" {
		p.begin(t)
	}
	p.game.read.marker = marker
	if tag := parseResult(strings.TrimSpace(p.game.Tag("Result"))); cmp.Or(tag, "*") != "*" && tag != marker && marker != "*" {
		p.game.Warnings = append(p.game.Warnings,
			p.lexer.lines.ErrorAt(t.line, fmt.Errorf("the moves end in %s, but the Result tag says %s", marker, tag)))
	}
	if p.begun {
		p.epilogue(marker)
	}
}

// result prefers the one that ends the moves to the tag.
func (p *gameParser) result() string {
	if result := parseResult(p.game.read.marker); result != "" && result != "*" {
		return result
	}
	return cmp.Or(parseResult(strings.TrimSpace(p.game.Tag("Result"))), "*")
}
