package game

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

const (
	terminationTag = "Termination"
	timeForfeit    = "time forfeit"
	// unexplained is the Reason of a recorded result whose cause neither the board
	// nor the tags give.
	unexplained position.Reason = math.MaxUint8
)

// PGN writes the game. A loaded game keeps all that it came with: moves that
// were taken back become a variation.
func (g *Game) PGN() string {
	out := g.source
	out.Tags = slices.Clone(out.Tags)
	if out.Start == nil {
		out.Start = g.record.Start()
	}
	if g.White != playerName(&out, "White") {
		out.SetTag("White", g.White)
	}
	if g.Black != playerName(&out, "Black") {
		out.SetTag("Black", g.Black)
	}
	if !g.AsLoaded() {
		g.rewrite(&out)
	}
	var text strings.Builder
	_ = pgn.Format{AsRead: true}.Write(&text, &out) // the moves are legal, and a Builder cannot fail
	return text.String()
}

// AsLoaded reports whether the game came from a file, and has had neither
// other moves nor another ending since.
func (g *Game) AsLoaded() bool {
	if g.source.Start == nil || !g.hasLoadedMoves() {
		return false
	}
	outcome := g.Outcome()
	return !outcome.Over() || outcome == position.Judge(g.Board()) || outcome.Result() == g.source.Result
}

func (g *Game) hasLoadedMoves() bool {
	return slices.EqualFunc(g.history, slices.Concat(g.source.Moves, g.source.AfterPass)[g.fixed:],
		func(played Ply, read pgn.Move) bool { return played.Move == read.Move })
}

// rewrite makes the moves played the main line of out, and their outcome its result.
func (g *Game) rewrite(out *pgn.Game) {
	root := out.Tree()
	loaded := root.MainLine()
	played := slices.Concat([]*pgn.Node{root}, loaded[:g.fixed])
	if !g.hasLoadedMoves() {
		// The file's ending belongs to the file's moves.
		end := root
		if len(loaded) > 0 {
			end = loaded[len(loaded)-1]
		}
		end.Comment = pgn.Join(end.Comment, ending(out))
	}
	for _, ply := range g.history {
		node := follow(played[len(played)-1], ply.Move)
		node.Comment = pgn.Join(node.Comment, ply.Comment)
		played = append(played, node)
	}
	if last := played[len(played)-1]; len(last.Children) > 0 {
		if last == root {
			return // with no move played, the file's game is all that there is to keep
		}
		// A variation must replace a move, so the last one is repeated.
		parent := played[len(played)-2]
		parent.Children = slices.Insert(parent.Children, 1, &pgn.Node{Move: last.Move, Children: last.Children})
		last.Children = nil
	}
	out.SetTree(root)
	out.Tags = slices.DeleteFunc(out.Tags, func(tag pgn.Tag) bool { return strings.EqualFold(tag.Name, terminationTag) })
	if out.Tag("PlyCount") != "" {
		out.SetTag("PlyCount", strconv.Itoa(len(played)-1))
	}
	outcome := g.Outcome()
	out.Result = outcome.Result()
	if out.SetTag("Result", out.Result); outcome.Reason == position.TimeForfeit {
		out.SetTag(terminationTag, timeForfeit)
	}
}

// ending says how a recorded game ended, or is empty if it did not.
func ending(read *pgn.Game) string {
	result := read.Result
	if result == "*" {
		result = read.Tag("Result") // which may tell of a forfeit
	}
	if result == "" || result == "*" || result == "?" {
		return ""
	}
	return pgn.Join(result, read.Tag(terminationTag))
}

// follow makes m the first reply to a node, and returns it.
func follow(node *pgn.Node, m position.Move) *pgn.Node {
	next, others := &pgn.Node{Move: m}, slices.Clone(node.Children)
	if i := slices.IndexFunc(others, func(child *pgn.Node) bool { return child.Move == m }); i >= 0 {
		*next = *others[i] // a copy, since the loaded game shares its variations
		others = slices.Delete(others, i, i+1)
	}
	node.Children = append([]*pgn.Node{next}, others...)
	return next
}

// SetTag sets a tag of the game's PGN, such as its Date.
func (g *Game) SetTag(name, value string) { g.source.SetTag(name, value) }

// Load reads the game with the given number, from 1, whatever is wrong with the
// others. It returns the game's text too, and whether others follow it.
func Load(r io.Reader, number int) (g *Game, text string, more bool, err error) {
	if number < 1 {
		return nil, "", false, errors.New("games are numbered from 1")
	}
	var wanted pgn.Source
	count := 0
	for source, err := range pgn.Split(r, "", variants.SetUp) {
		if count++; count > number {
			break
		}
		if err != nil {
			return nil, "", false, err
		}
		wanted = source
	}
	switch {
	case count == 0:
		return nil, "", false, errors.New("there is no game in this PGN")
	case count < number:
		return nil, "", false, fmt.Errorf("there is no game %d: the last is game %d", number, count)
	}
	g, err = Read(wanted)
	return g, wanted.Text, count > number, err
}

// Read reads one game of a file, and plays it to its end. No side may pass in a
// Game, so it begins after any pass, and keeps what came before for its PGN.
func Read(source pgn.Source) (*Game, error) {
	read, err := source.Read("", variants.SetUp)
	if err != nil {
		return nil, err
	}
	g := &Game{White: playerName(read, "White"), Black: playerName(read, "Black"), source: *read}
	line, start := read.Tree().MainLine(), read.Start.Clone()
	for i, node := range line {
		if node.Move == position.NoMove {
			g.fixed = i + 1
		}
	}
	for _, node := range line[:g.fixed] {
		node.Play(start)
	}
	if g.fixed > 0 {
		g.notes = append(g.notes, fmt.Sprintf("a player passes at ply %d, so nothing before that can be taken back", g.fixed))
	}
	for _, warning := range read.Warnings {
		g.notes = append(g.notes, warning.Error())
	}
	g.record = position.NewGame(start)
	for _, node := range line[g.fixed:] {
		if _, err := g.add(node.Move); err != nil {
			return nil, err
		}
	}
	g.standing = new(RecordedOutcome(read, g.Board()))
	return g, nil
}

func playerName(read *pgn.Game, tag string) string {
	if name := read.Tag(tag); name != "?" {
		return name
	}
	return ""
}

// RecordedOutcome returns how a game in a file ended, in its final position. The
// file's result stands, and has a cause only if the board or the tags show one.
func RecordedOutcome(read *pgn.Game, final position.Position) position.Outcome {
	judged := position.Judge(final)
	if judged.Result() == read.Result {
		return judged
	}
	termination := strings.ToLower(read.Tag(terminationTag))
	for share := position.Loss; share <= position.Win; share++ {
		outcome := position.Outcome{Reason: unexplained, White: share}
		if outcome.Result() != read.Result {
			continue
		}
		decisive := share == position.Loss || share == position.Win
		switch {
		case termination == timeForfeit, decisive && strings.HasSuffix(termination, " on time"):
			outcome.Reason = position.TimeForfeit
		case decisive && strings.HasSuffix(termination, "resignation"):
			outcome.Reason = position.Resignation
		}
		return outcome
	}
	return unclaimed(judged)
}

// unclaimed withdraws a draw that a player would have had to claim.
func unclaimed(outcome position.Outcome) position.Outcome {
	if outcome.Reason == position.Repetition || outcome.Reason == position.NoProgress {
		return position.Outcome{}
	}
	return outcome
}

// PlayOn lets one more move be played after a draw that needs a claim.
func (g *Game) PlayOn() { g.standing = new(unclaimed(g.Outcome())) }

// End returns the position at the end of a recorded game's main line, passes included.
func End(read *pgn.Game) position.Position {
	pos := read.Start.Clone()
	for _, node := range read.Tree().MainLine() {
		node.Play(pos)
	}
	return pos
}
