package pgn

import (
	"slices"
	"strings"

	"halftwist/position"
)

// Tag is one line of a game's header.
type Tag struct{ Name, Value string }

// Move is one ply, with the comment that follows it.
type Move struct {
	Move    position.Move
	Comment string
}

// Game is one game's header and main line. Tree gives the whole of it, with its
// marks and variations.
type Game struct {
	// Tags are in the order of the file, and a name may be repeated.
	Tags []Tag
	// Start is the position before the first move. Clone it before playing on it.
	Start position.Position
	// Comment comes before the first move.
	Comment string
	// Moves are all legal.
	Moves []Move
	// AfterPass is the rest of a main line in which a player passes ("--"), as
	// in a score with a move missing. It starts with that pass. Each pass is
	// position.NoMove.
	AfterPass []Move
	// Result is as position.Outcome.Result writes it. Empty means "*". The result
	// that ends the moves outranks the tag, and one that is no share of the point,
	// such as a double forfeit's "0-0", reads as "*".
	Result string
	// Line is where the game starts in its file.
	Line int
	// Preface and Epilogue are the notes above the tags and after the result, as
	// PGN: with their braces, semicolons and line breaks.
	Preface, Epilogue string
	// Warnings name, each with its line, a Result tag that the moves contradict, and
	// the first 100 variations that hold an unplayable move. From that move on,
	// their text has been kept as a comment.
	Warnings []error
	// Plies and Digest are set by Skim. They count and hash the main line's moves as
	// they are spelt, so that games which repeat one another can be told unplayed.
	Plies  int
	Digest uint64

	tree *Node
	read spelling
}

// spelling is what Format.AsRead needs to know about a game's text.
type spelling struct {
	// result is the Result that was read, from its tag and the marker that ended the moves.
	result, tag, marker string
	// epilogueBreaks is how many line ends part the Epilogue from the result.
	epilogueBreaks int
	// parts holds the comments that were joined, under the text that they made.
	parts map[string][]string
	// unbraced holds the one-line comments that have a "}" in them, longest first.
	unbraced []string
}

// Tag returns the value of a tag, whatever the case of its name, or "". Of
// several, it is the last.
func (g *Game) Tag(name string) string {
	if i := g.tagIndex(name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

// SetTag replaces a tag's value, or adds the tag at the end.
func (g *Game) SetTag(name, value string) {
	if i := g.tagIndex(name); i >= 0 {
		g.Tags[i].Value = value
		return
	}
	g.Tags = append(g.Tags, Tag{name, value})
}

func (g *Game) tagIndex(name string) int {
	for i, tag := range slices.Backward(g.Tags) {
		if strings.EqualFold(tag.Name, name) {
			return i
		}
	}
	return -1
}

// Final returns a new position with all of Moves played.
func (g *Game) Final() position.Position {
	pos := g.Start.Clone()
	for _, m := range g.Moves {
		position.Play(pos, m.Move)
	}
	return pos
}
