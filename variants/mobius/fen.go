package mobius

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

const (
	// The limits of a FEN, far above those of any game.
	maxFENBytes = 4096
	maxCounter  = 1_000_000

	chessRows = 8
)

// Parse sets up a board from a FEN. The fields after the side to move may be
// missing. The notes tell what was dropped or repaired.
func Parse(fen string) (pos *Board, notes []string, err error) {
	if len(fen) > maxFENBytes {
		return nil, nil, fmt.Errorf("the FEN is longer than %d bytes", maxFENBytes)
	}
	fields := strings.Fields(strings.TrimPrefix(fen, "\ufeff"))
	if len(fields) == 0 {
		return nil, nil, errors.New("the FEN is empty")
	}
	pieces, err := readRows(fields[0])
	if err != nil {
		return nil, nil, err
	}
	b := new(Board)
	if notes, err = b.readFields(fields[1:]); err != nil {
		return nil, nil, err
	}
	if err := b.setUp(pieces); err != nil {
		return nil, nil, err
	}
	return b, notes, nil
}

// Arrange sets up a board from a list of pieces, with the checks of Parse.
func Arrange(pieces []position.Placed, turn position.Color) (*Board, error) {
	b := new(Board)
	b.State().Turn, b.State().Ply = turn&1, int32(turn&1)
	if err := b.setUp(pieces); err != nil {
		return nil, err
	}
	return b, nil
}

func readRows(field string) (pieces []position.Placed, err error) {
	rows := strings.Split(field, "/")
	if len(rows) == chessRows {
		return nil, fmt.Errorf("the FEN has %d rows, but Möbius Chess has %d: for a chess position, set the variant to chess", chessRows, strip.Ranks)
	}
	if len(rows) != strip.Ranks {
		return nil, fmt.Errorf("the FEN needs %d rows, and has %d", strip.Ranks, len(rows))
	}
	for i, text := range rows {
		row := strip.Ranks - 1 - i
		if pieces, err = readRow(pieces, row, text); err != nil {
			return nil, fmt.Errorf("row %d %w", row+1, err)
		}
	}
	return pieces, nil
}

func readRow(pieces []position.Placed, row int, text string) ([]position.Placed, error) {
	column := 0
	for _, letter := range text {
		switch {
		case letter >= '1' && letter <= '9':
			column += int(letter - '0')
		case strings.ContainsRune(layout.Letters, letter):
			pieces = append(pieces, position.Placed{Piece: position.PieceFromLetter(byte(letter)), Square: strip.FromPrinted(column, row)})
			column++
		case strings.ContainsRune("NBnb", letter):
			return nil, fmt.Errorf("has a %v, but Möbius Chess has no bishops or knights", position.PieceFromLetter(byte(letter)).Kind())
		default:
			return nil, fmt.Errorf("has %q, which is neither a piece nor a count of empty squares", letter)
		}
	}
	if column != strip.Lanes {
		return nil, fmt.Errorf("needs %d squares, and has %d", strip.Lanes, column)
	}
	return pieces, nil
}

// readFields reads what follows the rows.
func (b *Board) readFields(given []string) (notes []string, err error) {
	fields := [...]string{"", "-", "-", "0", "1"}
	if copy(fields[:], given) < len(given) {
		return nil, fmt.Errorf("the FEN has %d fields, but at most 6 are allowed", len(given)+1)
	}
	state := b.State()
	switch fields[0] {
	case "w", "W":
	case "b", "B":
		state.Turn = black
	case "":
		return nil, errors.New("the FEN lacks the side to move, w or b")
	default:
		return nil, fmt.Errorf("the side to move is %.20q, but must be w or b", fields[0])
	}
	for i, name := range [...]string{"castling", "en passant"} {
		field := fields[1+i]
		if _, err := strconv.Atoi(field); err == nil {
			return nil, fmt.Errorf("the %s field is %.20q, but must be -", name, field)
		}
		if field != "-" {
			notes = append(notes, fmt.Sprintf("dropped the field %.20q: Möbius Chess has no %s", field, name))
		}
	}
	clock, err := readCounter("half-move clock", fields[3])
	if err != nil {
		return nil, err
	}
	number, err := readCounter("move number", fields[4])
	if err != nil {
		return nil, err
	}
	state.HalfmoveClock, state.Ply = clock, 2*(max(number, 1)-1)+int32(state.Turn)
	return notes, nil
}

func readCounter(name, field string) (int32, error) {
	n, err := strconv.ParseInt(field, 10, 32)
	if err != nil || n < 0 || n > maxCounter {
		return 0, fmt.Errorf("the %s is %.20q, but must be a whole number from 0 to %d", name, field, maxCounter)
	}
	return int32(n), nil
}

// setUp puts the pieces on an empty board whose turn is set.
func (b *Board) setUp(pieces []position.Placed) error {
	if err := layout.Check(pieces); err != nil {
		return err
	}
	state := b.State()
	for slot, piece := range pieces {
		b.pieces.Put(piece.Piece, piece.Square, uint8(slot))
		hash(state, piece.Piece, piece.Square)
	}
	if state.Turn == black {
		state.Key ^= turnKey
	}
	state.Pieces, state.Dead = uint8(len(pieces)), len(pieces) == 2
	state.NonPawnPieces = [2]uint8{uint8(b.pieces.Sliders(white).Count()), uint8(b.pieces.Sliders(black).Count())}
	us, them := state.Turn, state.Turn.Other()
	if b.pieces.Attacked(b.pieces.Kings[them], us) {
		return fmt.Errorf("%v is in check, but it is %v's move", them, us)
	}
	state.InCheck = b.pieces.Attacked(b.pieces.Kings[us], them)
	return nil
}

// FEN implements position.Position.
func (b *Board) FEN() string {
	var text []byte
	for row := strip.Ranks - 1; row >= 0; row-- {
		for column := range strip.Lanes {
			piece, last := b.pieces.At(strip.FromPrinted(column, row)), len(text)-1
			switch {
			case piece != position.NoPiece:
				text = append(text, piece.Letter())
			case column > 0 && text[last] <= '9':
				text[last]++
			default:
				text = append(text, '1')
			}
		}
		text = append(text, '/')
	}
	state := b.State()
	return fmt.Sprintf("%s %c - - %d %d", text[:len(text)-1], "wb"[state.Turn], state.HalfmoveClock, state.MoveNumber())
}
