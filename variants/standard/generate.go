package standard

import "halftwist/position"

// moveList is a caller's buffer. Its functions take and return the count, which
// keeps it in a register.
type moveList = [maxMoves]move

// Generate implements position.Position.
func (b *Board) Generate(stage position.Stage, buf []position.Move) int {
	list, us := (*moveList)(buf), b.State().Turn
	var targets uint64
	if stage&position.Noisy != 0 {
		targets = b.side(us.Other())
	}
	if stage&position.Quiet != 0 {
		targets |= ^b.Occupied()
	}
	var count uint
	if !several(b.now.checkers) {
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
	return b.now.checkers | between[b.king(us)][first(b.now.checkers)]
}

// pinLine returns the squares to which a pin confines the piece on from.
func (b *Board) pinLine(king, from square) uint64 {
	if b.now.pinned&bit(from) == 0 {
		return ^uint64(0)
	}
	return line[king&63][from&63]
}

// addMoves adds one piece's moves to each of the targets.
func (b *Board) addMoves(list *moveList, count uint, from square, targets uint64) uint {
	origin := position.NewMove(from, 0, b.squares[from&63], position.NoKind, position.Ordinary)
	for ; targets != 0; targets &= targets - 1 {
		to := first(targets)
		list[count%maxMoves] = origin | position.NewMove(0, to, position.NoPiece, b.squares[to].Kind(), position.Ordinary)
		count++
	}
	return count
}

func (b *Board) nonPawnMoves(list *moveList, count uint, us color, targets uint64) uint {
	king, occupied := b.king(us), b.Occupied()
	for set := b.of(us, position.Knight) &^ b.now.pinned; set != 0; set &= set - 1 {
		from := first(set)
		count = b.addMoves(list, count, from, knightAttacks[from]&targets)
	}
	for set := b.diagonals(us); set != 0; set &= set - 1 {
		from := first(set)
		count = b.addMoves(list, count, from, bishopAttacks(from, occupied)&targets&b.pinLine(king, from))
	}
	for set := b.straights(us); set != 0; set &= set - 1 {
		from := first(set)
		count = b.addMoves(list, count, from, rookAttacks(from, occupied)&targets&b.pinLine(king, from))
	}
	return count
}

func (b *Board) kingMoves(list *moveList, count uint, us color, stage position.Stage, targets uint64) uint {
	king := b.king(us)
	if steps := kingAttacks[king] & targets; steps != 0 {
		count = b.addMoves(list, count, king, steps&^b.attacked())
	}
	if stage&position.Quiet == 0 {
		return count
	}
	for rooks := b.now.castlers & homeRank(us); rooks != 0; rooks &= rooks - 1 {
		if rook := first(rooks); b.canCastle(king, rook) {
			list[count%maxMoves] = position.NewMove(king, rook, b.squares[king], position.NoKind, position.Castling)
			count++
		}
	}
	return count
}

func (b *Board) pawnMoves(list *moveList, us color, stage position.Stage, answers uint64) (count uint) {
	pawn, step := position.NewPiece(us, position.Pawn), pawnStep(us)
	pawns, king := b.Pieces(pawn), b.king(us)
	victims := b.side(us.Other()) & answers
	pushed, doubled := b.pawnPushes(us)
	if stage&position.Noisy != 0 {
		for set := pawns & pawnSpan(us.Other(), victims&^homeRank(us)); set != 0; set &= set - 1 {
			from := first(set)
			count = b.addPawnCaptures(list, count, from, pawnAttacks[us&1][from]&victims&b.pinLine(king, from))
		}
		if b.now.passant != 0 {
			to := first(b.now.passant)
			for set := b.passantTakers(us, to); set != 0; set &= set - 1 {
				list[count%maxMoves] = position.NewMove(first(set), to, pawn, position.Pawn, position.EnPassant)
				count++
			}
		}
		count = addPushes(list, count, pawn, pushed&answers&lastRanks, step, position.Promote(position.Queen))
	}
	if stage&position.Quiet != 0 {
		count = addPushes(list, count, pawn, pushed&answers&^lastRanks, step, position.Ordinary)
		count = addPushes(list, count, pawn, doubled&answers, 2*step, position.Ordinary)
		if promoting := pushed & answers & lastRanks; promoting != 0 {
			for kind := position.Knight; kind < position.Queen; kind++ {
				count = addPushes(list, count, pawn, promoting, step, position.Promote(kind))
			}
		}
	}
	return count
}

// pawnPushes returns where single and double steps end, whatever the checks.
func (b *Board) pawnPushes(us color) (single, double uint64) {
	step, empty := pawnStep(us), ^b.Occupied()
	// A pinned pawn may push only on the king's file.
	single = shift(b.of(us, position.Pawn)&(^b.now.pinned|fileA<<(b.king(us)&7)), step) & empty
	return single, shift(single&shift(homeRank(us), 2*step), step) & empty
}

func addPushes(list *moveList, count uint, pawn position.Piece, targets uint64, step int, special position.Special) uint {
	for ; targets != 0; targets &= targets - 1 {
		to := first(targets)
		list[count%maxMoves] = position.NewMove(to-square(step), to, pawn, position.NoKind, special)
		count++
	}
	return count
}

func (b *Board) addPawnCaptures(list *moveList, count uint, from square, targets uint64) uint {
	if targets&lastRanks == 0 {
		return b.addMoves(list, count, from, targets)
	}
	for ; targets != 0; targets &= targets - 1 {
		to := first(targets)
		for kind := position.Queen; kind >= position.Knight; kind-- {
			list[count%maxMoves] = position.NewMove(from, to, b.squares[from&63], b.squares[to].Kind(), position.Promote(kind))
			count++
		}
	}
	return count
}

// HasMoves implements position.Position.
func (b *Board) HasMoves() bool {
	us := b.State().Turn
	return kingAttacks[b.king(us)]&^b.side(us)&^b.attacked() != 0 || b.CountMoves() != 0
}
