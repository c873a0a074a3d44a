package game

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
)

const (
	terminationTag = "Termination"
	timeForfeit    = "time forfeit"
	// unexplained is the Reason of a recorded result that neither the board nor a
	// resignation accounts for, such as an agreed draw or an adjudication.
	unexplained position.Reason = math.MaxUint8
)

// PGN writes the game. A loaded game keeps its tags, and the comments of the
// moves that were not taken back.
func (g *Game) PGN() string {
	outcome := g.Outcome()
	out := pgn.Game{
		Tags:    slices.Clone(g.source.Tags),
		Start:   g.record.Start(),
		Comment: g.source.Comment,
		Moves:   slices.Clone(g.source.Moves),
		Result:  outcome.Result(),
	}
	if len(g.history) > len(out.Moves) || out.Result != g.source.Result {
		out.Tags = slices.DeleteFunc(out.Tags, func(tag pgn.Tag) bool {
			return strings.EqualFold(tag.Name, terminationTag) || strings.EqualFold(tag.Name, "PlyCount")
		})
	}
	for _, ply := range g.history[len(out.Moves):] {
		out.Moves = append(out.Moves, pgn.Move{Move: ply.Move})
	}
	out.SetTag("White", g.White)
	out.SetTag("Black", g.Black)
	if outcome.Reason == position.TimeForfeit {
		out.SetTag(terminationTag, timeForfeit)
	}
	var text strings.Builder
	_ = pgn.Write(&text, &out) // the moves are legal, and a Builder cannot fail
	return text.String()
}

// SetTag sets a tag of the game's PGN, such as its Date.
func (g *Game) SetTag(name, value string) { g.source.SetTag(name, value) }

// Games yields the games of a PGN file one at a time, with an error in place of
// each faulty one.
func Games(r io.Reader) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for reader := newReader(r); ; {
			read, err := reader.Read()
			var g *Game
			if err == nil {
				g, err = replay(read)
			}
			if errors.Is(err, io.EOF) || !yield(g, err) {
				return
			}
		}
	}
}

// Load reads the game with the given number, from 1, whatever is wrong with the
// others. more reports whether others follow it.
func Load(r io.Reader, number int) (g *Game, more bool, err error) {
	if number < 1 {
		return nil, false, errors.New("games are numbered from 1")
	}
	count := 0
	for next, fault := range Games(r) {
		if count++; count > number {
			return g, true, err
		}
		g, err = next, fault
	}
	switch {
	case count == 0:
		return nil, false, errors.New("there is no game in this PGN")
	case count < number:
		return nil, false, fmt.Errorf("there is no game %d: the last is game %d", number, count)
	}
	return g, false, err
}

func newReader(r io.Reader) *pgn.Reader {
	return pgn.NewReader(r, "", func(variant, fen string) (position.Position, error) {
		v, err := lookUp(variant)
		if err != nil {
			return nil, err
		}
		if fen == "" {
			return v.Start(), nil
		}
		start, _, err := v.Parse(fen)
		return start, err
	})
}

func replay(read *pgn.Game) (*Game, error) {
	if len(read.AfterPass) > 0 {
		return nil, fmt.Errorf("line %d: a player passes after ply %d of this game, which the rules do not allow", read.Line, len(read.Moves))
	}
	g := &Game{White: playerName(read, "White"), Black: playerName(read, "Black"), record: position.NewGame(read.Start), source: *read}
	for _, m := range read.Moves {
		if _, err := g.add(m.Move); err != nil {
			return nil, err
		}
	}
	g.record.End(recordedOutcome(read))
	return g, nil
}

func playerName(read *pgn.Game, tag string) string {
	if name := read.Tag(tag); name != "?" {
		return name
	}
	return ""
}

// recordedOutcome returns the ending that a game's tags claim.
func recordedOutcome(read *pgn.Game) position.Outcome {
	termination := strings.ToLower(read.Tag(terminationTag))
	for share := position.Loss; share <= position.Win; share++ {
		outcome := position.Outcome{Reason: unexplained, White: share}
		if outcome.Result() != read.Result {
			continue
		}
		decisive := share == position.Loss || share == position.Win
		if termination == timeForfeit {
			outcome.Reason = position.TimeForfeit
		} else if decisive && (termination == "" || termination == "normal") {
			outcome.Reason = position.Resignation
		}
		return outcome
	}
	return position.Outcome{}
}
