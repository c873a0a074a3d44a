package pgn

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
)

const lineWidth = 79

// Notation is a way to write moves.
type Notation uint8

// The notations. Only SAN is standard PGN.
const (
	SAN         Notation = iota // Nf3
	Long                        // Ng1f3
	Coordinates                 // g1f3
)

// Format says how games are written. Its zero value is standard PGN.
type Format struct {
	Notation Notation
}

// Write writes a game as standard PGN. See Format.Write.
func Write(w io.Writer, game *Game) error { return Format{}.Write(w, game) }

// Write writes a game and a blank line in one call to w. The seven required tags
// come first, as "?" if the game lacks them. Result, Variant, SetUp and FEN are
// made from the game itself, whatever its tags say.
func (f Format) Write(w io.Writer, game *Game) error {
	result := cmp.Or(parseResult(game.Result), "*")
	var out wrapper
	for _, tag := range header(game, result) {
		out.WriteString(formatTag(tag))
	}
	out.WriteByte('\n')

	pos := game.Start.Clone()
	needsNumber := true
	out.comment(game.Comment)
	for i, m := range slices.Concat(game.Moves, game.AfterPass) {
		state := pos.State()
		if m.Move == position.NoMove && state.InCheck || m.Move != position.NoMove && pos.Resolve(m.Move) != m.Move {
			return fmt.Errorf("ply %d of the game is not legal", i+1)
		}
		number := ""
		if state.Turn == position.White {
			number = strconv.Itoa(state.MoveNumber()) + ". "
		} else if needsNumber {
			number = strconv.Itoa(state.MoveNumber()) + "... "
		}
		out.word(number + f.move(pos, m.Move))
		needsNumber = out.comment(m.Comment)
		play(pos, m.Move)
	}
	out.word(result)
	out.WriteString("\n\n")
	_, err := io.WriteString(w, out.String())
	return err
}

func (f Format) move(pos position.Position, m position.Move) string {
	switch {
	case m == position.NoMove:
		return "--"
	case f.Notation == Coordinates:
		return pos.FormatMove(m)
	case f.Notation == Long && m.Special() != position.Castling:
		return longForm(pos, m)
	}
	return position.FormatSAN(pos, m)
}

// longForm is SAN with the whole origin written.
func longForm(pos position.Position, m position.Move) string {
	san, rules := position.FormatSAN(pos, m), pos.Rules()
	text := rules.SquareName(m.From())
	if m.Mover().Kind() != position.Pawn {
		text = san[:1] + text
	}
	if m.Captured() != position.NoKind {
		text += "x"
	}
	return text + san[strings.LastIndex(san, rules.SquareName(m.To())):]
}

func header(game *Game, result string) []Tag {
	var all Game
	for _, name := range []string{"Event", "Site", "Date", "Round", "White", "Black"} {
		unknown := "?"
		if name == "Date" {
			unknown = "????.??.??"
		}
		all.SetTag(name, cmp.Or(game.Tag(name), unknown))
	}
	all.SetTag("Result", result)
	// A game with no Variant tag is chess, so only that name is left out. Other
	// programs know Chess960 by its capital, and need its FEN for every start.
	rules, fen := game.Start.Rules(), game.Start.FEN()
	shuffled := rules.Name == "chess960"
	if shuffled {
		all.SetTag("Variant", "Chess960")
	} else if rules.Name != "chess" {
		all.SetTag("Variant", rules.Name)
	}
	if shuffled || fen != rules.StartFEN {
		all.SetTag("SetUp", "1")
		all.SetTag("FEN", fen)
	}
	for _, tag := range game.Tags {
		derived := slices.Contains([]string{"variant", "setup", "fen"}, strings.ToLower(tag.Name))
		if !derived && all.tagIndex(tag.Name) < 0 {
			all.Tags = append(all.Tags, tag)
		}
	}
	return all.Tags
}

// wrapper fills lines with words.
type wrapper struct {
	strings.Builder
	column int
}

func (w *wrapper) word(text string) {
	// At the start of a line these would read as an escape or a tag.
	mayStartLine := !strings.ContainsAny(text[:1], "%[")
	if w.column > 0 && w.column+1+len(text) > lineWidth && mayStartLine {
		w.WriteByte('\n')
		w.column = 0
	}
	if w.column > 0 {
		w.WriteByte(' ')
		w.column++
	}
	w.WriteString(text)
	w.column += len(text)
}

// comment writes a comment, if there is one, unbroken if a line can hold it.
// PGN cannot escape a brace, so braces become parentheses.
func (w *wrapper) comment(text string) (written bool) {
	text = strings.TrimSpace(oneLine(text))
	if text == "" {
		return false
	}
	text = "{" + strings.ReplaceAll(strings.ReplaceAll(text, "{", "("), "}", ")") + "}"
	if len(text) <= lineWidth {
		w.word(text)
		return true
	}
	for word := range strings.FieldsSeq(text) {
		w.word(word)
	}
	return true
}
