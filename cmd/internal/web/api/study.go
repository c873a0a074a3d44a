package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// ErrNoGame refuses an empty file.
var ErrNoGame = errors.New("there is no game in this PGN")

// Study is one game of the Analyse page.
type Study struct {
	*pgn.Game
	// Text is the game as it stands in its file.
	Text Text
	// revised is whether the main line is no longer the game that was played.
	revised bool
}

// ReadStudy reads one game of a file.
func ReadStudy(source pgn.Source) (*Study, error) {
	g, err := source.Read("", variants.SetUp)
	if errors.Is(err, io.EOF) {
		err = ErrNoGame
	}
	return &Study{Game: g, Text: Text(source.Text)}, err
}

// Title names the game by its players, its result, and its chapter or its event.
func (s *Study) Title() Text {
	known := func(tag string) string { return strings.Trim(s.Tag(tag), " ?-.") }
	// Text in an unknown code page can be joined only by what every code page has.
	versus, and := " – ", " · "
	if !utf8.ValidString(string(s.Text)) {
		versus, and = " - ", ", "
	}
	var parts []string
	if known("White") != "" || known("Black") != "" {
		parts = append(parts, cmp.Or(known("White"), "?")+versus+cmp.Or(known("Black"), "?"))
	}
	if cmp.Or(s.Result, "*") != "*" {
		parts = append(parts, s.Result)
	}
	if event := cmp.Or(known("ChapterName"), known("Event")); event != "" {
		parts = append(parts, event)
	}
	if round := known("Round"); round != "" {
		parts = append(parts, "round "+round)
	}
	return Text(cmp.Or(strings.Join(parts, and), "Untitled"))
}

// Revise puts nodes in place of the game's moves and notes.
func (s *Study) Revise(nodes []Node) error {
	root, err := grow(s.Start, nodes)
	if err != nil {
		return Refuse(http.StatusUnprocessableEntity, "%v", err)
	}
	played, before := s.Game.Tree().MainLine(), position.Judge(game.End(s.Game))
	s.SetTree(root)
	line := root.MainLine()
	if s.revised = !slices.EqualFunc(played, line, func(a, b *pgn.Node) bool { return a.Move == b.Move }); !s.revised {
		return nil
	}
	if s.Tag("PlyCount") != "" {
		s.SetTag("PlyCount", strconv.Itoa(len(line)))
	}

	// A result that the board gave goes with its moves. One that only the players
	// know stands, unless the board now says otherwise.
	result := game.RecordedOutcome(&pgn.Game{Result: "*"}, game.End(s.Game)).Result()
	byBoard := before.Result() == s.Result
	if result == s.Result || result == "*" && !byBoard {
		return nil
	}
	if words := "The game ended " + s.Result + "."; !byBoard && s.Result != "*" {
		if end := lastKept(root, played); !strings.Contains(end.Comment, words) {
			end.Comment = pgn.Join(end.Comment, words)
		}
	}
	s.Result = result
	s.Tags = slices.DeleteFunc(s.Tags, func(tag pgn.Tag) bool { return strings.EqualFold(tag.Name, "Termination") })
	s.SetTree(root)
	return nil
}

// lastKept follows a line as far as a tree still has it.
func lastKept(node *pgn.Node, line []*pgn.Node) *pgn.Node {
	for _, step := range line {
		i := slices.IndexFunc(node.Children, func(child *pgn.Node) bool { return child.Move == step.Move })
		if i < 0 {
			break
		}
		node = node.Children[i]
	}
	return node
}

// Write writes the game as it now stands.
func (s *Study) Write() (Text, error) {
	var text strings.Builder
	if err := (pgn.Format{AsRead: true}).Write(&text, s.Game); err != nil {
		return "", Refuse(http.StatusBadRequest, "%v", err)
	}
	return Text(text.String()), nil
}

// KeepTags puts in Text the tags that have been set since before was copied from
// Tags. Its moves and its result stay those of the file.
func (s *Study) KeepTags(before []pgn.Tag) error {
	filed, err := ReadStudy(pgn.Source{Text: string(s.Text), Line: 1})
	if err != nil {
		return err
	}
	for _, tag := range s.Tags {
		if !slices.Contains(before, tag) {
			filed.SetTag(tag.Name, tag.Value)
		}
	}
	s.Text, err = filed.Write()
	return err
}
