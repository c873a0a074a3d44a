package prove

import "halftwist/position"

// moveList gives the moves of one node, highest score first.
type moveList struct {
	moves  []position.Move
	scores []int
	// killer is the move that last succeeded here.
	killer position.Move
}

// history rates each piece's move to each square by how it has succeeded lately.
type history [position.PieceLimit][position.SquareLimit]int16

const historyLimit = 256

func (h *history) of(m position.Move) *int16 { return &h[m.Mover()][m.To()] }

// countedFrom is the n from which a node is costly enough to count the replies
// to each move before choosing one.
const countedFrom = 3

// generate fills the list with the legal moves, unscored.
func (s *solver) generate(list *moveList) []position.Move {
	if list.moves == nil {
		list.moves, list.scores = make([]position.Move, s.rules.MaxMoves), make([]int, s.rules.MaxMoves)
	}
	buf := list.moves[:s.rules.MaxMoves]
	list.moves = buf[:s.pos.Generate(position.AllMoves, buf)]
	return list.moves
}

// next removes the best move, and returns NoMove after the last.
func (l *moveList) next() position.Move {
	last, best := len(l.moves)-1, 0
	if last < 0 {
		return position.NoMove
	}
	for i, score := range l.scores[:last+1] {
		if score > l.scores[best] {
			best = i
		}
	}
	m := l.moves[best]
	l.moves[best], l.scores[best] = l.moves[last], l.scores[last]
	l.moves = l.moves[:last]
	return m
}

func (s *solver) credit(list *moveList, m position.Move) {
	list.killer = m
	rating := s.history.of(m)
	*rating += (historyLimit - *rating) / 16
}

// listAttacks puts first the moves that leave the fewest replies, which are the
// likeliest to mate and the cheapest to refute.
func (s *solver) listAttacks(list *moveList, n int) {
	const killer, perReply = 500, 20
	for i, m := range s.generate(list) {
		list.scores[i] = s.rate(m, n, perReply)
		if m == list.killer {
			list.scores[i] += killer
		}
	}
}

// listDefences does the same for the defender, who also gains by taking pieces.
// hint held out for fewer moves.
func (s *solver) listDefences(list *moveList, n int, hint position.Move) {
	const hinted, killer, perReply = 300, 100, 60
	for i, m := range s.generate(list) {
		list.scores[i] = s.rate(m, n, perReply) + s.rules.Values[m.Captured()]/2 + s.rules.Values[m.Promotion()]/4
		if m == hint {
			list.scores[i] += hinted
		}
		if m == list.killer {
			list.scores[i] += killer
		}
	}
}

func (s *solver) rate(m position.Move, n, perReply int) int {
	const check = 1000
	score := int(*s.history.of(m))
	if s.pos.GivesCheck(m) {
		score += check
	}
	if n >= countedFrom {
		s.make(m)
		score -= perReply * len(s.generate(&s.replies))
		s.pos.Unmake(m)
	}
	return score
}
