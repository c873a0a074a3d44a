package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/variants"
)

const nullMove = "0000"

var errNoPosition = errors.New("there is no position, because the last one was refused")

// board is what "position" set up. After a refusal pos is nil.
type board struct {
	pos   position.Position
	fen   string
	moves []position.Move // NoMove passes the turn
}

func startBoard(variant *variants.Variant) board {
	return board{pos: variant.Start(), fen: variant.Rules.StartFEN}
}

func (s *session) setPosition(args string) error {
	s.endSearch()
	s.board = board{}
	words := strings.Fields(args)
	b, notes, err := readBoard(s.variant, words)
	if err != nil {
		return fmt.Errorf("position refused: %w%s", err, s.suggestVariant(words, b))
	}
	for _, note := range notes {
		s.out.note("%s", note)
	}
	s.board = b
	return nil
}

// readBoard reads the words after "position". With an error it returns as much
// of the board as was good.
func readBoard(variant *variants.Variant, words []string) (b board, notes []string, err error) {
	var moves []string
	if i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "moves") }); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	switch {
	case len(words) == 1 && strings.EqualFold(words[0], "startpos"):
		b = startBoard(variant)
	case len(words) > 0 && strings.EqualFold(words[0], "fen"):
		b.fen = strings.Trim(strings.Join(words[1:], " "), `"`)
		if b.pos, notes, err = variant.Parse(b.fen); err != nil {
			return board{}, nil, err
		}
	default:
		return board{}, nil, errors.New(`write "startpos" or "fen" and a FEN, then "moves" and the moves, if any`)
	}
	for i, text := range moves {
		if err := b.playText(text); err != nil {
			return b, nil, fmt.Errorf("illegal move %.20q (number %d in the list): %w", text, i+1, err)
		}
	}
	return b, notes, nil
}

func (b *board) playText(text string) error {
	if text == nullMove {
		return b.play(position.NoMove)
	}
	m, err := b.pos.ParseMove(text)
	if err != nil {
		return err
	}
	return b.play(m)
}

func (b *board) play(m position.Move) error {
	switch {
	case m == position.NoMove && b.pos.State().InCheck:
		return errors.New("a side in check cannot pass")
	case m == position.NoMove:
		b.pos.MakeNull(new(position.Change))
	case b.pos.Resolve(m) != m:
		return errors.New("that move is not legal here")
	default:
		position.Play(b.pos, m)
	}
	b.moves = append(b.moves, m)
	return nil
}

// suggestVariant names the fix when a refused position, of which the part good
// was read, makes more sense in another game.
func (s *session) suggestVariant(words []string, good board) string {
	for _, name := range variants.Names() {
		other, err := variants.Lookup(name)
		if err != nil || name == s.variant.Name {
			continue
		}
		if b, _, _ := readBoard(other, words); b.pos != nil && (good.pos == nil || len(b.moves) > len(good.moves)) {
			return fmt.Sprintf("; if this is %s, first send %q", name, s.settings.commandToPlay(name))
		}
	}
	return ""
}

// carriedTo returns the same game under other rules, such as with the other
// notation for castling. A different board begins at its start.
func (b *board) carriedTo(variant *variants.Variant) board {
	if b.pos == nil {
		return board{}
	}
	if b.pos.Rules().Squares() != variant.Rules.Squares() {
		return startBoard(variant)
	}
	pos, _, err := variant.Parse(b.fen)
	if err != nil {
		return board{}
	}
	carried := board{pos: pos, fen: b.fen}
	for _, m := range b.moves {
		if carried.play(m) != nil {
			return board{}
		}
	}
	return carried
}
