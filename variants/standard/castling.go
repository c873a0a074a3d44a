package standard

import (
	"fmt"
	"math/bits"
	"strings"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

const kingFile = 4

// castledSquares returns where a king and its rook stand after castling.
func castledSquares(king, rook square) (kingTo, rookTo square) {
	if rook > king {
		return king&56 + 6, king&56 + 5
	}
	return king&56 + 2, king&56 + 3
}

func (b *Board) castlingBlocked(king, rook square) bool {
	kingTo, rookTo := castledSquares(king, rook)
	path := bb.Between[king&63][kingTo&63] | bb.Between[rook&63][rookTo&63] | bb.Bit(kingTo) | bb.Bit(rookTo)
	return path&b.pieces.Occupied()&^(bb.Bit(king)|bb.Bit(rook)) != 0
}

// canCastle checks all but the right itself. In Chess960 the rook may be all
// that shields the king's new square, which shows as a pin.
func (b *Board) canCastle(king, rook square) bool {
	if b.now.checkers != 0 || b.castlingBlocked(king, rook) || b.now.pinned&bb.Bit(rook) != 0 {
		return false
	}
	kingTo, _ := castledSquares(king, rook)
	return (bb.Between[king&63][kingTo&63]|bb.Bit(kingTo))&b.attacked() == 0
}

// wing returns the squares of the king's rank on one side of it.
func wing(king square, kingside bool) uint64 {
	rank := bb.Rank1 << (king & 56)
	if kingside {
		return rank &^ (bb.Bit(king)<<1 - 1)
	}
	return rank & (bb.Bit(king) - 1)
}

// outermostRook returns the rook that K or Q means in a FEN, as a set of none or one.
func (b *Board) outermostRook(c color, kingside bool) uint64 {
	rooks := b.pieces.Of(c, position.Rook) & wing(b.pieces.King(c), kingside)
	if kingside && rooks != 0 {
		return 1 << (bits.Len64(rooks) - 1)
	}
	return rooks & -rooks
}

// readCastling reads a FEN's castling field, plain, X-FEN or Shredder. Rights
// that the pieces do not bear out are dropped, each with a note.
func (b *Board) readCastling(field string) (notes []string, err error) {
	// Some programs write a dash for each missing right, as in "K--q".
	letters := strings.ReplaceAll(field, "-", "")
	if strings.Trim(letters, "KQABCDEFGHkqabcdefgh") != "" || len(field) > 4 {
		return nil, fmt.Errorf("castling field %s is not - or up to four of KQkq or the rooks' files", quote(field))
	}
	for _, letter := range []byte(letters) {
		if lack := b.grantCastling(letter); lack != "" {
			notes = append(notes, fmt.Sprintf("castling right %c dropped: %s", letter, lack))
		}
	}
	return notes, nil
}

// grantCastling adds the right that a letter names, or says what it lacks.
func (b *Board) grantCastling(letter byte) (lack string) {
	c := position.White
	if letter >= 'a' {
		c, letter = position.Black, letter-'a'+'A'
	}
	king := b.pieces.King(c)
	if bb.Bit(king)&bb.HomeRank(c) == 0 {
		return "the king is not on its first rank"
	}
	rook := b.outermostRook(c, letter == 'K')
	if letter <= 'H' {
		rook = b.pieces.Of(c, position.Rook) & bb.Bit(king&56+square(letter-'A'))
	}
	switch {
	case rook == 0:
		return "there is no rook for it"
	case !b.chess960 && (king%8 != kingFile || rook&(bb.FileA|bb.FileH) == 0):
		return "the king or rook is not on its usual square, and the game is not Chess960"
	case b.now.castlers&^rook&wing(king, bb.First(rook) > king) != 0:
		return "another rook on that side has the right"
	}
	b.now.castlers |= rook
	return ""
}

// castlingField writes the rights as X-FEN, which is plain FEN in ordinary chess.
func (b *Board) castlingField() string {
	var field []byte
	for _, letter := range []byte("KQkq") {
		c, kingside := position.PieceFromLetter(letter).Color(), letter == 'K' || letter == 'k'
		rook := b.now.castlers & bb.HomeRank(c) & wing(b.pieces.King(c), kingside)
		if rook == 0 {
			continue
		}
		if rook != b.outermostRook(c, kingside) {
			letter = "Aa"[c] + byte(bb.First(rook)%8)
		}
		field = append(field, letter)
	}
	if len(field) == 0 {
		return "-"
	}
	return string(field)
}
