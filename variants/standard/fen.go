package standard

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

const (
	maxFENLength = 1000
	maxCounter   = 1_000_000
)

// Parse reads a FEN, X-FEN or Shredder-FEN. The fields after the side to move
// may be left out. The notes tell of castling and en passant rights that were
// dropped because the pieces do not bear them out.
func Parse(fen string, chess960 bool) (board *Board, notes []string, err error) {
	if len(fen) > maxFENLength {
		return nil, nil, fmt.Errorf("bad FEN: longer than %d characters", maxFENLength)
	}
	board = &Board{chess960: chess960}
	if notes, err = board.readFields(strings.Fields(strings.TrimPrefix(fen, "\ufeff"))); err != nil {
		return nil, nil, fmt.Errorf("bad FEN: %w", err)
	}
	return board, notes, nil
}

func (b *Board) readFields(fields []string) (notes []string, err error) {
	defaults := []string{"", "", "-", "-", "0", "1"}
	switch {
	case len(fields) == 0:
		return nil, errors.New("it is empty")
	case len(fields) > len(defaults):
		return nil, fmt.Errorf("it has %d fields, and six is the most", len(fields))
	}
	fields = append(fields, defaults[len(fields):]...)
	if err := b.readPieces(fields[0]); err != nil {
		return nil, err
	}
	if err := b.readTurn(fields[1]); err != nil {
		return nil, err
	}
	if err := b.checkPieces(); err != nil {
		return nil, err
	}
	if notes, err = b.readCastling(fields[2]); err != nil {
		return nil, err
	}
	passantNotes, err := b.readPassant(fields[3])
	if err != nil {
		return nil, err
	}
	state := b.State()
	state.Key ^= castlersKey(b.now.castlers)
	state.Dead = b.isDead()
	b.findChecks(state)
	return append(notes, passantNotes...), b.readCounters(fields[4], fields[5])
}

// quote shows a field safely, however long or strange it is.
func quote(field string) string { return fmt.Sprintf("%.20q", field) }

func (b *Board) readPieces(field string) error {
	ranks := strings.Split(field, "/")
	if len(ranks) != 8 {
		return fmt.Errorf("the board needs 8 ranks, and has %d", len(ranks))
	}
	for i, text := range ranks {
		rank, file := 7-i, 0
		for _, letter := range text {
			if letter >= '1' && letter <= '8' {
				file += int(letter - '0')
				continue
			}
			piece := position.PieceFromLetter(byte(letter))
			if piece == position.NoPiece || letter > 'z' {
				return fmt.Errorf("%q in rank %d is neither a piece nor a count of empty squares", letter, rank+1)
			}
			if file < 8 {
				b.setUp(piece, square(rank*8+file))
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d needs 8 squares, and has %d", rank+1, file)
		}
	}
	return nil
}

func (b *Board) setUp(piece position.Piece, sq square) {
	state := b.State()
	b.pieces.Put(piece, sq)
	hashPiece(state, piece, pieceKey(piece, sq))
	state.Pieces++
	if piece.Kind() != position.Pawn && piece.Kind() != position.King {
		state.NonPawnPieces[piece.Color()]++
	}
}

func (b *Board) readTurn(field string) error {
	switch state := b.State(); field {
	case "w", "W":
	case "b", "B":
		state.Turn = position.Black
		state.Key ^= keys.blackToMove
	case "":
		return errors.New("the field for the side to move is missing")
	default:
		return fmt.Errorf("the side to move is %s, not w or b", quote(field))
	}
	return nil
}

func (b *Board) checkPieces() error {
	for c := position.White; c <= position.Black; c++ {
		if kings := bits.OnesCount64(b.pieces.Of(c, position.King)); kings != 1 {
			return fmt.Errorf("%s needs one king, and has %d", c, kings)
		}
		if pieces := bits.OnesCount64(b.pieces.Side(c)); pieces > maxPiecesPerSide {
			return fmt.Errorf("%s has %d pieces and pawns, and %d is the most", c, pieces, maxPiecesPerSide)
		}
	}
	if stranded := b.pieces.Both(position.Pawn) & bb.LastRanks; stranded != 0 {
		return fmt.Errorf("the pawn on %s stands on the first or last rank", name(bb.First(stranded)))
	}
	if us := b.State().Turn; b.pieces.Attackers(b.pieces.King(us.Other()), us, b.pieces.Occupied()) != 0 {
		return fmt.Errorf("%s's king is in check, but it is %s's move", us.Other(), us)
	}
	return nil
}

func (b *Board) readPassant(field string) (notes []string, err error) {
	if field == "-" {
		return nil, nil
	}
	sq, rest, ok := chessRules.CutSquare(strings.ToLower(field))
	if !ok || rest != "" {
		return nil, fmt.Errorf("the en passant field is %s, not - or a square", quote(field))
	}
	us := b.State().Turn
	passed := bb.Bit(sq) & [2]uint64{bb.Rank6, bb.Rank3}[us]
	path := passed | bb.Shift(passed, bb.PawnStep(us))
	if passed == 0 || path&b.pieces.Occupied() != 0 || b.pieces.Of(us.Other(), position.Pawn)&bb.Bit(passantVictim(sq)) == 0 {
		return []string{"en passant square " + name(sq) + " dropped: no pawn has just passed it"}, nil
	}
	b.allowPassant(b.State(), sq)
	return nil, nil
}

func (b *Board) readCounters(clockField, moveField string) error {
	clock, err := strconv.ParseUint(clockField, 10, 32)
	if err != nil || clock > maxCounter {
		return fmt.Errorf("the half-move clock is %s, not a number from 0 to %d", quote(clockField), maxCounter)
	}
	number, err := strconv.ParseUint(moveField, 10, 32)
	if err != nil || number > maxCounter {
		return fmt.Errorf("the move number is %s, not a number from 0 to %d", quote(moveField), maxCounter)
	}
	// Many programs write move 0 for move 1.
	state := b.State()
	state.HalfmoveClock, state.Ply = int32(clock), 2*(max(int32(number), 1)-1)+int32(state.Turn)
	return nil
}

// FEN implements position.Position.
func (b *Board) FEN() string {
	var pieces []byte
	for rank := 7; rank >= 0; rank-- {
		for _, piece := range b.pieces.Mailbox[rank*8 : rank*8+8] {
			switch last := len(pieces) - 1; {
			case piece != position.NoPiece:
				pieces = append(pieces, piece.Letter())
			case last >= 0 && pieces[last] >= '1' && pieces[last] < '8':
				pieces[last]++
			default:
				pieces = append(pieces, '1')
			}
		}
		pieces = append(pieces, '/')
	}
	state, passant := b.State(), "-"
	if sq, ok := b.EnPassant(); ok {
		passant = name(sq)
	}
	return fmt.Sprintf("%s %c %s %s %d %d",
		pieces[:len(pieces)-1], "wb"[state.Turn], b.castlingField(), passant, state.HalfmoveClock, state.MoveNumber())
}
