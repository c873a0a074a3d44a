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
	// AsRead keeps the game's own spelling of its tags and of an unchanged result,
	// and its Preface and Epilogue in their places. Any Variant, SetUp and FEN tags must then be
	// true of its start.
	AsRead bool
}

// Write writes a game as standard PGN. See Format.Write.
func Write(w io.Writer, game *Game) error { return Format{}.Write(w, game) }

// Write writes a game and a blank line in one call to w. The seven required tags
// come first, as "?" if the game lacks them. Result, Variant, SetUp and FEN are
// made from the game itself, whatever its tags say.
func (f Format) Write(w io.Writer, game *Game) error {
	result := cmp.Or(parseResult(game.Result), "*")
	var out wrapper
	if f.AsRead {
		out.spelling = game.read
		if game.Preface != "" {
			out.WriteString(game.Preface + "\n")
		}
	}
	for _, tag := range f.header(game, result) {
		out.WriteString(formatTag(tag))
	}
	out.WriteByte('\n')

	root := game.Tree()
	out.marks(root.Marks)
	out.comment(root.Comment)
	out.escapes(root.Escapes)
	if err := f.line(&out, game.Start.Clone(), root.Children, 0); err != nil {
		return err
	}
	if f.keepsResult(game) {
		result = cmp.Or(game.read.marker, result)
	}
	if !f.AsRead && game.Epilogue != "" {
		// The standard has no place for a comment after the result.
		for _, note := range newLexer(strings.NewReader(game.Epilogue), "").notes() {
			out.comment(note.text)
		}
	}
	if out.word(result); f.AsRead {
		out.epilogue(game.Epilogue, game.read.epilogueBreaks)
	}
	out.WriteString("\n\n")
	_, err := io.WriteString(w, out.String())
	return err
}

func (f Format) keepsResult(game *Game) bool {
	return f.AsRead && game.Result == game.read.result && game.Tag("Result") == game.read.tag
}

// line writes the first of some replies, the others as its variations, and then
// what follows it. It leaves pos as it was.
func (f Format) line(out *wrapper, pos position.Position, replies []*Node, depth int) error {
	if depth > maxNesting {
		return errTooDeep
	}
	var played []*Node
	for needsNumber := true; len(replies) > 0; replies = replies[0].Children {
		n, state := replies[0], pos.State()
		if n.Move == position.NoMove && state.InCheck || n.Move != position.NoMove && pos.Resolve(n.Move) != n.Move {
			if depth > 0 {
				return fmt.Errorf("move %d for %v is not legal in a variation", state.MoveNumber(), state.Turn)
			}
			return fmt.Errorf("ply %d of the game is not legal", len(played)+1)
		}
		needsNumber = out.comment(n.Before) || needsNumber
		text, marks := f.move(pos, n.Move), n.Marks
		if state.Turn == position.White {
			text = strconv.Itoa(state.MoveNumber()) + ". " + text
		} else if needsNumber {
			text = strconv.Itoa(state.MoveNumber()) + "... " + text
		}
		if len(marks) > 0 && marks[0].judgesMove() {
			text, marks = text+marks[0].String(), marks[1:]
		}
		out.word(text)
		out.marks(marks)
		needsNumber = out.comment(n.Comment) || len(replies) > 1
		needsNumber = out.escapes(n.Escapes) || needsNumber
		if depth == 0 || len(played) > 0 {
			needsNumber = out.comment(n.After) || needsNumber // it no longer starts a variation
		}
		for i := 1; i < len(replies); i++ {
			out.opening = true
			if err := f.line(out, pos, replies[i:i+1], depth+1); err != nil {
				return err
			}
			out.closeVariation()
			out.comment(replies[i].After)
		}
		n.Play(pos)
		played = append(played, n)
	}
	unplayLine(pos, played)
	return nil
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

// header puts the required tags first, then those of the start, then the rest.
func (f Format) header(game *Game, result string) (tags []Tag) {
	rest := slices.Clone(game.Tags)
	// place writes the game's own tags of a name if it may, and otherwise the value.
	place := func(name, value string, mayKeep bool) {
		had := len(tags)
		rest = slices.DeleteFunc(rest, func(tag Tag) bool {
			if mayKeep && strings.EqualFold(tag.Name, name) {
				if !f.AsRead {
					tag = Tag{name, cmp.Or(tag.Value, value)}
				}
				tags = append(tags, tag)
			}
			return strings.EqualFold(tag.Name, name)
		})
		if len(tags) == had && value != "" {
			tags = append(tags, Tag{name, value})
		}
	}
	for _, name := range requiredTags {
		switch name {
		case "Date":
			place(name, "????.??.??", true)
		case "Result":
			// A tag such as "+/-", for a forfeit, says more than "*" does.
			saysMore := f.AsRead && result == "*" && parseResult(strings.TrimSpace(game.Tag(name))) == ""
			place(name, result, saysMore || f.keepsResult(game))
		default:
			place(name, "?", true)
		}
	}
	variant, setUp, fen := startTags(game.Start)
	place("Variant", variant, f.AsRead)
	place("SetUp", setUp, f.AsRead)
	place("FEN", fen, f.AsRead)
	return append(tags, rest...)
}

// startTags returns the values that describe a start, with "" for a needless tag.
// A game with no Variant tag is chess, so only that name is left out. Other
// programs know Chess960 by its capital, and need its FEN for every start.
func startTags(start position.Position) (variant, setUp, fen string) {
	rules, fen := start.Rules(), start.FEN()
	switch rules.Name {
	case "chess":
	case "chess960":
		return "Chess960", "1", fen
	default:
		variant = rules.Name
	}
	if fen == rules.StartFEN {
		return variant, "", ""
	}
	return variant, "1", fen
}
