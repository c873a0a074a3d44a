package rate

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"halftwist/cmd/internal/rating"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// Games collects results. The zero value is empty.
type Games struct {
	pool    rating.Pool
	names   []string
	numbers map[string]int
}

// Read adds the games of a PGN file, whose name is for errors. The notes tell of
// games that were left out.
func (g *Games) Read(source io.Reader, name string) (notes []string, err error) {
	var skipped skips
	rated := 0
	for reader := pgn.NewReader(source, name, variants.SetUp); ; {
		game, err := reader.Skim()
		if fault, placed := errors.AsType[*textfile.Error](err); placed && fault.Line > 0 {
			skipped.add("unreadable", fault.Line, fault.Err.Error())
			continue
		}
		switch {
		case errors.Is(err, io.EOF) && rated == 0 && len(skipped) == 0:
			return []string{name + ": there are no games in it"}, nil
		case errors.Is(err, io.EOF):
			return skipped.notes(name), nil
		case err != nil:
			return nil, err
		}
		white, black := plainName(game.Tag("White")), plainName(game.Tag("Black"))
		switch share, finished := whiteShare(game.Result); {
		case white == "" || black == "":
			skipped.add("unnamed", game.Line, "it lacks a player's name")
		case !finished:
			skipped.add("unfinished", game.Line, "it has no result")
		case white == black:
			skipped.add("solitary", game.Line, "both players have the same name")
		case isUnplayed(game):
			skipped.add("unplayed", game.Line, "it is marked as unplayed")
		case len(game.Warnings) > 0:
			skipped.add("disputed", game.Line, fmt.Sprintf("its Result tag says %.10s and its moves end in %s", game.Tag("Result"), game.Result))
		default:
			g.pool.Add(g.number(white), g.number(black), share, digest(game))
			rated++
		}
	}
}

// isUnplayed finds the byes and defaults of a tournament, which say nothing of strength.
func isUnplayed(game *pgn.Game) bool {
	termination := strings.ToLower(strings.TrimSpace(game.Tag("Termination")))
	return termination == "unplayed" || game.Plies == 0 && slices.Contains([]string{"forfeit", "default", "bye", "walkover"}, termination)
}

// digest is the same for games that repeat move for move, and 0 for one without moves.
func digest(game *pgn.Game) uint64 {
	if game.Plies == 0 {
		return 0
	}
	start := fnv.New64a()
	_, _ = io.WriteString(start, game.Tag("FEN"))
	return game.Digest ^ start.Sum64()
}

func whiteShare(result string) (share position.Share, finished bool) {
	for share := range position.Win + 1 {
		if (position.Outcome{Reason: position.Resignation, White: share}).Result() == result {
			return share, true
		}
	}
	return 0, false
}

// plainName makes names that look alike the same, and fit to print. It is empty for "?".
func plainName(tag string) string {
	words := strings.FieldsFunc(norm.NFC.String(tag), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	if name := strings.Join(words, " "); name != "?" {
		return name
	}
	return ""
}

func (g *Games) number(name string) int {
	if g.numbers == nil {
		g.numbers = map[string]int{}
	}
	number, known := g.numbers[name]
	if !known {
		number, name = len(g.names), strings.Clone(name) // and not the line that it came from
		g.numbers[name], g.names = number, append(g.names, name)
	}
	return number
}

// skips remembers the first game left out for each reason.
type skips []skip

type skip struct {
	reason, detail string
	line, games    int
}

func (s *skips) add(reason string, line int, detail string) {
	for i := range *s {
		if (*s)[i].reason == reason {
			(*s)[i].games++
			return
		}
	}
	*s = append(*s, skip{reason, detail, line, 1})
}

func (s skips) notes(file string) (notes []string) {
	for _, skip := range s {
		notes = append(notes, fmt.Sprintf("%s:%d: a game is left out, as %s (%d such in the file)", file, skip.line, skip.detail, skip.games))
	}
	return notes
}
