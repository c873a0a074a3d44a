package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// moveList is a caller's buffer. Its functions take and return the count, which
// keeps it in a register.
type moveList = [maxMoves]move

// Generate implements position.Position.
func (b *Board) Generate(stage position.Stage, buf []position.Move) int {
	list, us := (*moveList)(buf), b.State().Turn
	var targets uint64
	if stage&position.Noisy != 0 {
		targets = b.pieces.Side(us.Other())
	}
	if stage&position.Quiet != 0 {
		targets |= ^b.pieces.Occupied()
	}
	var count uint
	if !bb.Several(b.now.checkers) {
		answers := b.checkAnswers(us)
		count = b.pawnMoves(list, us, stage, answers)
		count = b.nonPawnMoves(list, count, us, targets&answers)
	}
	return int(b.kingMoves(list, count, us, stage, targets))
}

// checkAnswers returns the squares that take or block a single checker, or all
// squares when there is none.
func (b *Board) checkAnswers(us color) uint64 {
	if b.now.checkers == 0 {
		return ^uint64(0)
	}
	return b.now.checkers | bb.Between[b.pieces.King(us)][bb.First(b.now.checkers)]
}

// pinLine returns the squares to which a pin confines the piece on from.
func (b *Board) pinLine(king, from square) uint64 {
	if b.now.pinned&bb.Bit(from) == 0 {
		return ^uint64(0)
	}
	return bb.Line[king&63][from&63]
}

// addMoves adds one piece's moves to each of the targets.
func (b *Board) addMoves(list *moveList, count uint, from square, targets uint64) uint {
	origin := position.NewMove(from, 0, b.pieces.Mailbox[from&63], position.NoKind, position.Ordinary)
	for ; targets != 0; targets &= targets - 1 {
		to := bb.First(targets)
		list[count%maxMoves] = origin | position.NewMove(0, to, position.NoPiece, b.pieces.Mailbox[to].Kind(), position.Ordinary)
		count++
	}
	return count
}

func (b *Board) nonPawnMoves(list *moveList, count uint, us color, targets uint64) uint {
	king, occupied := b.pieces.King(us), b.pieces.Occupied()
	knights, diagonals, straights := b.pieces.Of(us, position.Knight), b.pieces.Diagonals(us), b.pieces.Straights(us)
	if attacks := b.knownAttacks(); attacks != nil {
		// Most kinds have nothing to take.
		by := attacks.Side(us)
		idle := func(kind position.Kind) uint64 {
			return b.pieces.Of(us, kind) & (uint64(bb.Some(by[kind]&targets)) - 1)
		}
		busy := ^(idle(position.Knight) | idle(position.Bishop) | idle(position.Rook) | idle(position.Queen))
		knights, diagonals, straights = knights&busy, diagonals&busy, straights&busy
	}
	for set := knights &^ b.now.pinned; set != 0; set &= set - 1 {
		from := bb.First(set)
		count = b.addMoves(list, count, from, bb.KnightAttacks[from]&targets)
	}
	for set := diagonals; set != 0; set &= set - 1 {
		from := bb.First(set)
		count = b.addMoves(list, count, from, bb.BishopAttacks(from, occupied)&targets&b.pinLine(king, from))
	}
	for set := straights; set != 0; set &= set - 1 {
		from := bb.First(set)
		count = b.addMoves(list, count, from, bb.RookAttacks(from, occupied)&targets&b.pinLine(king, from))
	}
	return count
}

func (b *Board) kingMoves(list *moveList, count uint, us color, stage position.Stage, targets uint64) uint {
	king := b.pieces.King(us)
	if steps := bb.KingAttacks[king] & targets; steps != 0 {
		count = b.addMoves(list, count, king, steps&^b.attacked())
	}
	if stage&position.Quiet == 0 {
		return count
	}
	return b.castlingMoves(list, count, us)
}

func (b *Board) castlingMoves(list *moveList, count uint, us color) uint {
	king := b.pieces.King(us)
	for rooks := b.now.castlers & bb.HomeRank(us); rooks != 0; rooks &= rooks - 1 {
		if rook := bb.First(rooks); b.canCastle(king, rook) {
			list[count%maxMoves] = position.NewMove(king, rook, b.pieces.Mailbox[king], position.NoKind, position.Castling)
			count++
		}
	}
	return count
}

func (b *Board) pawnMoves(list *moveList, us color, stage position.Stage, answers uint64) (count uint) {
	pawn, step := position.NewPiece(us, position.Pawn), bb.PawnStep(us)
	pawns, king := b.Pieces(pawn), b.pieces.King(us)
	victims := b.pieces.Side(us.Other()) & answers
	pushed, doubled := b.pawnPushes(us)
	if stage&position.Noisy != 0 {
		for set := pawns & bb.PawnSpan(us.Other(), victims&^bb.HomeRank(us)); set != 0; set &= set - 1 {
			from := bb.First(set)
			count = b.addPawnCaptures(list, count, from, bb.PawnAttacks[us&1][from]&victims&b.pinLine(king, from))
		}
		if b.now.passant != 0 {
			to := bb.First(b.now.passant)
			for set := b.passantTakers(us, to); set != 0; set &= set - 1 {
				list[count%maxMoves] = position.NewMove(bb.First(set), to, pawn, position.Pawn, position.EnPassant)
				count++
			}
		}
		count = addPushes(list, count, pawn, pushed&answers&bb.LastRanks, step, position.Promote(position.Queen))
	}
	if stage&position.Quiet != 0 {
		count = addPushes(list, count, pawn, pushed&answers&^bb.LastRanks, step, position.Ordinary)
		count = addPushes(list, count, pawn, doubled&answers, 2*step, position.Ordinary)
		if promoting := pushed & answers & bb.LastRanks; promoting != 0 {
			for kind := position.Knight; kind < position.Queen; kind++ {
				count = addPushes(list, count, pawn, promoting, step, position.Promote(kind))
			}
		}
	}
	return count
}

// pawnPushes returns where single and double steps end, whatever the checks.
func (b *Board) pawnPushes(us color) (single, double uint64) {
	step, empty := bb.PawnStep(us), ^b.pieces.Occupied()
	// A pinned pawn may push only on the king's file.
	single = bb.Shift(b.pieces.Of(us, position.Pawn)&(^b.now.pinned|bb.FileA<<(b.pieces.King(us)&7)), step) & empty
	return single, bb.Shift(single&bb.Shift(bb.HomeRank(us), 2*step), step) & empty
}

func addPushes(list *moveList, count uint, pawn position.Piece, targets uint64, step int, special position.Special) uint {
	for ; targets != 0; targets &= targets - 1 {
		to := bb.First(targets)
		list[count%maxMoves] = position.NewMove(to-square(step), to, pawn, position.NoKind, special)
		count++
	}
	return count
}

func (b *Board) addPawnCaptures(list *moveList, count uint, from square, targets uint64) uint {
	if targets&bb.LastRanks == 0 {
		return b.addMoves(list, count, from, targets)
	}
	for ; targets != 0; targets &= targets - 1 {
		to := bb.First(targets)
		for kind := position.Queen; kind >= position.Knight; kind-- {
			list[count%maxMoves] = position.NewMove(from, to, b.pieces.Mailbox[from&63], b.pieces.Mailbox[to].Kind(), position.Promote(kind))
			count++
		}
	}
	return count
}

// HasMoves implements position.Position.
func (b *Board) HasMoves() bool {
	us := b.State().Turn
	return bb.KingAttacks[b.pieces.King(us)]&^b.pieces.Side(us)&^b.attacked() != 0 || b.CountMoves() != 0
}
