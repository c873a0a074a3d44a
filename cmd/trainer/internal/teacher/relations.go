package teacher

import (
	"math/bits"
	"slices"

	"halftwist/position"
	"halftwist/variants/standard"
)

// Besides the men, Stockfish 19 sees relations: threats, by both men and both
// their squares, and then pairs of pawns on the same or neighbouring files.
const (
	threatRows = 59808
	// pawnPlaces counts colours and squares.
	pawnPlaces   = 2 * 48
	relationRows = threatRows + pawnPlaces*(pawnPlaces-1)/2
)

// threatNumbers gives a threat's row as the sum of two parts.
type threatNumbers struct {
	// byMen is indexed by attacker and target. It is -1 where the file has no rows.
	byMen [position.PieceLimit][position.PieceLimit]int32
	// bySquares numbers an attacker's moves on an empty board.
	bySquares [position.PieceLimit][64][64]uint16
	count     int32
}

var threats = func() *threatNumbers {
	const p, n, b, r, q = position.Pawn, position.Knight, position.Bishop, position.Rook, position.Queen
	targets := [position.KindLimit][]position.Kind{p: {n, r}, n: {p, n, b, r, q}, b: {p, n, b, r}, r: {p, n, b, r}, q: {p, n, b, r, q}}
	t := &threatNumbers{}
	for attacker := range position.Piece(position.PieceLimit) {
		kinds, moves := targets[attacker.Kind()], uint16(0)
		for from := range position.Square(64) {
			if attacker.Kind() == position.Pawn && (from < 8 || from >= 56) {
				continue
			}
			for set := standard.Attacks(attacker, from, 0); set != 0; set &= set - 1 {
				t.bySquares[attacker][from][bits.TrailingZeros64(set)] = moves
				moves++
			}
		}
		for target := range position.Piece(position.PieceLimit) {
			if t.byMen[attacker][target] = -1; slices.Contains(kinds, target.Kind()) {
				t.byMen[attacker][target] = t.count
				t.count += int32(moves)
			}
		}
	}
	return t
}()

// appendRelations lists a side's relations, each once. flip turns the squares so
// that the side is at the bottom, with its king on the a to d files.
func appendRelations(rows []uint16, board *standard.Board, side position.Color, flip position.Square) []uint16 {
	occupied, swap := board.Occupied(), position.Piece(side)<<3
	for men := occupied; men != 0; men &= men - 1 {
		from := position.Square(bits.TrailingZeros64(men))
		man := board.PieceAt(from)
		byMen, bySquares := &threats.byMen[man^swap], &threats.bySquares[man^swap][from^flip]
		for set := standard.Attacks(man, from, occupied) & occupied; set != 0; set &= set - 1 {
			to := position.Square(bits.TrailingZeros64(set))
			// Two pieces of one kind attack each other, which only the higher one reports.
			if target := board.PieceAt(to); byMen[target^swap] >= 0 && (target.Kind() != man.Kind() || from^flip > to^flip) {
				rows = append(rows, uint16(byMen[target^swap])+bySquares[to^flip])
			}
		}
	}

	const fileA = 0x0101010101010101
	place := func(sq int) int {
		return int(board.PieceAt(position.Square(sq)).Color()^side)*48 + (sq ^ int(flip)) - 8
	}
	pawns := board.Men(position.NewPiece(position.White, position.Pawn)) | board.Men(position.NewPiece(position.Black, position.Pawn))
	for pawns != 0 {
		sq := bits.TrailingZeros64(pawns)
		pawns &= pawns - 1
		for set := pawns & (7 << (sq % 8) >> 1 & 0xff * fileA); set != 0; set &= set - 1 {
			a, b := place(sq), place(bits.TrailingZeros64(set))
			rows = append(rows, uint16(threatRows+max(a, b)*(max(a, b)-1)/2+min(a, b)))
		}
	}
	return rows
}
