package teacher

import (
	"math/bits"
	"slices"

	"halftwist/position"
	"halftwist/variants/standard"
)

// Besides the pieces, Stockfish 19 sees relations: threats, by both pieces and both
// their squares, and then pairs of pawns on the same or neighbouring files.
const (
	threatRows = 59808
	// pawnPlaces counts colours and squares.
	pawnPlaces   = 2 * 48
	relationRows = threatRows + pawnPlaces*(pawnPlaces-1)/2
)

// threatNumbers gives a threat's row as the sum of two parts.
type threatNumbers struct {
	// byPieces is indexed by attacker and target. It is -1 where the file has no rows.
	byPieces [position.PieceLimit][position.PieceLimit]int32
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
			if t.byPieces[attacker][target] = -1; slices.Contains(kinds, target.Kind()) {
				t.byPieces[attacker][target] = t.count
				t.count += int32(moves)
			}
		}
	}
	return t
}()

// scene is all that the relations depend on.
type scene struct {
	pieces  [position.PieceLimit]uint64
	squares [64]position.Piece
	// attackers are the pieces other than kings, and hits holds the pieces that each reaches.
	attackers uint64
	hits      [64]uint64
}

func (s *scene) copyPieces(board *standard.Board) {
	for piece := range position.Piece(position.PieceLimit) {
		s.pieces[piece] = board.Pieces(piece)
	}
}

func (s *scene) both(kind position.Kind) uint64 {
	return s.pieces[position.NewPiece(position.White, kind)] | s.pieces[position.NewPiece(position.Black, kind)]
}

func (s *scene) findHits(board *standard.Board) {
	occupied := board.Occupied()
	s.attackers = occupied &^ s.both(position.King)
	for piece, pieces := range &s.pieces {
		for pieces &= s.attackers; position.Piece(piece).Kind() != position.NoKind && pieces != 0; pieces &= pieces - 1 {
			from := position.Square(bits.TrailingZeros64(pieces) & 63)
			s.squares[from], s.hits[from] = position.Piece(piece), standard.Attacks(position.Piece(piece), from, occupied)&s.attackers
		}
	}
}

// changedSquares returns those on which two scenes have different pieces.
func (s *scene) changedSquares(other *scene) (changed uint64) {
	for piece, pieces := range &s.pieces {
		changed |= pieces ^ other.pieces[piece]
	}
	return changed
}

// perspective is how a side sees relations: itself at the bottom, with its king on the a to d files.
type perspective struct {
	side position.Color
	flip position.Square
}

// appendThreats lists the threats of s that other may lack.
func (l perspective) appendThreats(rows []uint16, s, other *scene, changed uint64) []uint16 {
	swap := position.Piece(l.side) << 3
	for pieces := s.attackers; pieces != 0; pieces &= pieces - 1 {
		from := position.Square(bits.TrailingZeros64(pieces) & 63)
		moved := -(changed >> from & 1)
		for set := s.hits[from] & (^other.hits[from] | changed | moved); set != 0; set &= set - 1 {
			to := position.Square(bits.TrailingZeros64(set) & 63)
			piece, target := s.squares[from]^swap, s.squares[to]^swap
			// Two pieces of one kind attack each other, which only the higher one reports.
			if first := threats.byPieces[piece][target]; first >= 0 && (target.Kind() != piece.Kind() || from^l.flip > to^l.flip) {
				rows = append(rows, uint16(first)+threats.bySquares[piece][from^l.flip][to^l.flip])
			}
		}
	}
	return rows
}

// appendPairs lists the pairs of pawns that have a member on a changed square.
func (l perspective) appendPairs(rows []uint16, s *scene, changed uint64) []uint16 {
	const fileA = 0x0101010101010101
	place := func(sq int) int { return int(s.squares[sq].Color()^l.side)*48 + (sq ^ int(l.flip)) - 8 }
	pawns := s.both(position.Pawn)
	for changed &= pawns; changed != 0; changed &= changed - 1 {
		sq := bits.TrailingZeros64(changed)
		pawns &^= 1 << sq
		for set := pawns & (7 << (sq % 8) >> 1 & 0xff * fileA); set != 0; set &= set - 1 {
			a, b := place(sq), place(bits.TrailingZeros64(set))
			rows = append(rows, uint16(threatRows+max(a, b)*(max(a, b)-1)/2+min(a, b)))
		}
	}
	return rows
}
