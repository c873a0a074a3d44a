package standard

import (
	"errors"
	"fmt"
	"strings"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// FormatMove implements position.Position. Castling is the king's two steps in
// chess, and the king taking its own rook in Chess960.
func (b *Board) FormatMove(m position.Move) string {
	if m == position.NoMove {
		return "0000"
	}
	to := m.To()
	if m.Special() == position.Castling && !b.chess960 {
		to, _ = castledSquares(m.From(), to)
	}
	text := name(m.From()) + name(to)
	if kind := m.Promotion(); kind != position.NoKind {
		text += string(position.NewPiece(position.Black, kind).Letter())
	}
	return text
}

func name(sq square) string { return chessRules.SquareName(sq) }

var errNotAMove = errors.New("a move is two squares, such as e2e4, and a letter for a promotion")

// ParseMove implements position.Position. Castling may be the king's two steps,
// the king taking its own rook, or O-O and O-O-O.
func (b *Board) ParseMove(text string) (position.Move, error) {
	text = strings.ToLower(text)
	switch text {
	case "o-o", "0-0":
		return b.parseCastling(true)
	case "o-o-o", "0-0-0":
		return b.parseCastling(false)
	}
	from, rest, hasFrom := chessRules.CutSquare(text)
	to, rest, hasTo := chessRules.CutSquare(rest)
	if !hasFrom || !hasTo || len(rest) > 1 {
		return position.NoMove, errNotAMove
	}
	special := position.Ordinary
	switch {
	case rest != "" && !strings.ContainsAny(rest, "nbrq"):
		return position.NoMove, errors.New("a pawn promotes to a queen, rook, bishop or knight: q, r, b or n")
	case rest != "":
		special = position.Promote(position.PieceFromLetter(rest[0]).Kind())
	case b.meansCastling(from, to):
		return b.parseCastling(to > from)
	case b.pieces.Mailbox[from].Kind() == position.Pawn && bb.Bit(to) == b.now.passant:
		special = position.EnPassant
	}
	if m := b.Resolve(position.NewMove(from, to, position.NoPiece, position.NoKind, special)); m != position.NoMove {
		return m, nil
	}
	return position.NoMove, b.whyIllegal(from, to, special)
}

func (b *Board) meansCastling(from, to square) bool {
	us := b.State().Turn
	if from != b.pieces.King(us) || (bb.Bit(from)|bb.Bit(to))&^bb.HomeRank(us) != 0 || from == to {
		return false
	}
	kingTo, _ := castledSquares(from, to)
	return b.now.castlers&bb.Bit(to) != 0 ||
		to == kingTo && bb.KingAttacks[from]&bb.Bit(to) == 0 && (b.chess960 || from%8 == kingFile)
}

func (b *Board) parseCastling(kingside bool) (move, error) {
	us := b.State().Turn
	king := b.pieces.King(us)
	rooks := b.now.castlers & bb.HomeRank(us) & wing(king, kingside)
	switch rook := bb.First(rooks); {
	case rooks == 0:
		return position.NoMove, errors.New("you have no right to castle on that side")
	case b.castlingBlocked(king, rook):
		return position.NoMove, errors.New("a piece is in the way of castling")
	case b.now.checkers != 0:
		return position.NoMove, errors.New("you cannot castle out of check")
	case !b.canCastle(king, rook):
		return position.NoMove, errors.New("you cannot castle through or into check")
	default:
		return position.NewMove(king, rook, b.pieces.Mailbox[king], position.NoKind, position.Castling), nil
	}
}

func (b *Board) whyIllegal(from, to square, special position.Special) error {
	us, piece := b.State().Turn, b.pieces.Mailbox[from]
	switch {
	case piece == position.NoPiece:
		return fmt.Errorf("there is no piece on %s", name(from))
	case piece.Color() != us:
		return fmt.Errorf("the %s on %s is %s's, and it is %s's move", piece.Kind(), name(from), us.Other(), us)
	case from == to:
		return errors.New("a piece must move to another square")
	case b.pieces.Side(us)&bb.Bit(to) != 0:
		return fmt.Errorf("your own %s is on %s", b.pieces.Mailbox[to].Kind(), name(to))
	}
	if err := b.whyUnreachable(piece, from, to); err != nil {
		return err
	}
	promotes := piece.Kind() == position.Pawn && bb.Bit(to)&bb.LastRanks != 0
	switch {
	case special != position.EnPassant && b.leavesKingSafe(piece, from, to) && promotes:
		return errors.New("name the piece that the pawn promotes to: q, r, b or n")
	case special != position.EnPassant && b.leavesKingSafe(piece, from, to):
		return errors.New("only a pawn that reaches the last rank promotes")
	}
	return errors.New("that leaves your king in check")
}

func (b *Board) whyUnreachable(piece position.Piece, from, to square) error {
	unblocked := bb.AttacksOf(piece, from, 0)
	if piece.Kind() == position.Pawn {
		if unblocked&bb.Bit(to)&b.now.passant != 0 {
			return nil
		}
		if unblocked&bb.Bit(to)&^b.pieces.Occupied() != 0 {
			return errors.New("a pawn moves diagonally only to capture")
		}
		var empty Board
		unblocked = empty.reach(piece, from)
	}
	switch {
	case b.reach(piece, from)&bb.Bit(to) != 0:
		return nil
	case unblocked&bb.Bit(to) != 0:
		return fmt.Errorf("the %s's way from %s to %s is blocked", piece.Kind(), name(from), name(to))
	}
	return fmt.Errorf("a %s cannot move from %s to %s", piece.Kind(), name(from), name(to))
}
