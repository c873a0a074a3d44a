package position

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxMoveText is far above the longest way to write a move.
const maxMoveText = 64

var (
	errNotAMove = errors.New("that is not a move in algebraic notation or coordinates")

	sanTypography = strings.NewReplacer(
		"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P",
		"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "P",
		"′", "'", "’", "'", "–", "-", "—", "-", "‑", "-", "_", "-", "×", "x", ":", "x",
		" ", "", "\t", "", "\r", "", "\n", "")

	// sanShape matches what follows the piece's letter: origin column and row,
	// separator, destination, promotion.
	sanShape = regexp.MustCompile(`^([a-w])?([1-9]\d?)?([x-]?)([a-w][1-9]\d*)(?:[=/(]?([nbrqkp])\)?)?$`)
	// primedRow matches a prime with the row that it stands before or after.
	primedRow = regexp.MustCompile(`'(\d+)|(\d+)'`)
)

// ParseSAN reads a legal move as people and programs write it: SAN, long
// algebraic or coordinates, in either letter case, with figurines, zeros for
// castling, primes on the rows past the first panel, and check, capture or
// annotation marks whether or not they are right. Like ParseMove, its error
// tells a player why the move is refused and does not repeat the text.
func ParseSAN(p Position, text string) (Move, error) {
	if len(text) > maxMoveText {
		return NoMove, errNotAMove
	}
	if m := findCommonSAN(p, text); m != NoMove {
		return m, nil
	}
	text, err := plainMoveText(p.Rules(), text)
	if err != nil {
		return NoMove, err
	}
	switch strings.NewReplacer("0", "o", "O", "o", "-", "").Replace(text) {
	case "oo":
		return p.ParseMove("O-O")
	case "ooo":
		return p.ParseMove("O-O-O")
	}
	var refusal error
	for _, reading := range readings(p.Rules(), text) {
		m, err := reading.find(p)
		if err == nil {
			return m, nil
		}
		if refusal == nil {
			refusal = err
		}
	}
	if refusal == nil {
		refusal = errNotAMove
	}
	return NoMove, refusal
}

// plainMoveText removes all that does not help to tell which move is meant.
func plainMoveText(rules *Rules, text string) (string, error) {
	const marks = "+#!?"
	text = strings.TrimRight(sanTypography.Replace(text), marks)
	for _, enPassant := range []string{"e.p.", "e.p", "ep"} {
		text = strings.TrimSuffix(text, enPassant)
	}
	text = strings.TrimRight(text, marks)
	if !strings.Contains(text, "'") {
		return text, nil
	}
	for _, match := range primedRow.FindAllStringSubmatch(text, -1) {
		if row, err := strconv.Atoi(match[1] + match[2]); err == nil && row <= rules.PanelRows {
			return "", fmt.Errorf("row %d takes no prime", row)
		}
	}
	return strings.ReplaceAll(text, "'", ""), nil
}

// sanReading is one way to understand a move's text.
type sanReading struct {
	kind        Kind // NoKind if the text names no piece
	column, row string
	capture     bool
	to          string
	promotion   string
}

// readings lists the ways to understand text, the likeliest first. There can be
// two because "b" is both a column and a piece.
func readings(rules *Rules, text string) []sanReading {
	if text == "" {
		return nil
	}
	lower := strings.ToLower(text)
	kind := PieceFromLetter(text[0]).Kind()
	var found []sanReading
	add := func(kind Kind, rest string) {
		if parts := sanShape.FindStringSubmatch(rest); parts != nil {
			found = append(found, sanReading{kind, parts[1], parts[2], parts[3] == "x", parts[4], parts[5]})
		}
	}
	// In mixed case a capital is deliberate: Bxc4 must never pass for bxc4.
	deliberate := text[0] != lower[0] && text != strings.ToUpper(text)
	if isColumn := int(lower[0]-'a') < rules.Columns; kind == NoKind || isColumn && !deliberate {
		add(NoKind, lower)
	}
	coordinates := len(found) > 0 && found[0].hasOrigin()
	if kind != NoKind && !coordinates {
		add(kind, lower[1:])
	}
	if text[0] != lower[0] {
		slices.Reverse(found)
	}
	return found
}

func (r sanReading) hasOrigin() bool { return r.column != "" && r.row != "" }

func (r sanReading) find(p Position) (Move, error) {
	to, rest, ok := p.Rules().CutSquare(r.to)
	if !ok || rest != "" {
		return NoMove, fmt.Errorf("there is no square %s on this board", r.to)
	}
	if r.hasOrigin() {
		return r.findByCoordinates(p)
	}
	if r.kind == NoKind {
		r.kind = Pawn
	}
	matches := slices.DeleteFunc(LegalMoves(p), func(m Move) bool { return m.To() != to || !r.describes(p.Rules(), m) })
	switch {
	case len(matches) == 0:
		return NoMove, r.explain(p, to)
	case len(matches) == 1:
		return matches[0], nil
	}
	choices := make([]string, len(matches))
	for i, m := range matches {
		choices[i] = sanWithoutMark(p, m)
	}
	slices.Sort(choices)
	return NoMove, fmt.Errorf("that is ambiguous: write %s", strings.Join(choices, " or "))
}

func (r sanReading) findByCoordinates(p Position) (Move, error) {
	m, err := p.ParseMove(r.column + r.row + r.to + r.promotion)
	if err == nil && r.kind != NoKind && m.Mover().Kind() != r.kind {
		return NoMove, fmt.Errorf("the piece on %s%s is a %v, not a %v", r.column, r.row, m.Mover().Kind(), r.kind)
	}
	return m, err
}

func (r sanReading) describes(rules *Rules, m Move) bool {
	if m.Mover().Kind() != r.kind || m.Special() == Castling || !r.couldStartAt(rules, m.From()) {
		return false
	}
	if r.promotion != "" && PieceFromLetter(r.promotion[0]).Kind() != m.Promotion() {
		return false
	}
	if r.kind != Pawn {
		return true
	}
	// A pawn's bare destination is a push, and its capture mark is a capture.
	if m.Captured() == NoKind {
		return !r.capture
	}
	return r.capture || r.column != ""
}

func (r sanReading) couldStartAt(rules *Rules, sq Square) bool {
	name := rules.SquareName(sq)
	return (r.column == "" || r.column == name[:1]) && (r.row == "" || r.row == name[1:])
}

// explain says why no move fits: in the board's own words, if only one piece can
// have been meant.
func (r sanReading) explain(p Position, to Square) error {
	if suspects := r.suspects(p, to); len(suspects) == 1 {
		if _, err := p.ParseMove(p.Rules().SquareName(suspects[0]) + r.to + r.promotion); err != nil {
			return err
		}
	}
	return fmt.Errorf("no %v can make that move to %s", r.kind, r.to)
}

func (r sanReading) suspects(p Position, to Square) []Square {
	rules, turn := p.Rules(), p.State().Turn
	var squares []Square
	if r.kind == Pawn && !r.capture && r.column == "" {
		column, _ := rules.Locate(to)
		for row := range rules.Rows {
			squares = append(squares, rules.SquareAt(column, row))
		}
	} else {
		squares = p.Attackers(to, turn)
	}
	return slices.DeleteFunc(squares, func(sq Square) bool {
		return p.PieceAt(sq) != NewPiece(turn, r.kind) || !r.couldStartAt(rules, sq)
	})
}
