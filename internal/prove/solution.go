package prove

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
)

// mostTreeMoves is the size past which a solution gives up a level of detail.
const mostTreeMoves = 100_000

// Solution returns what Run has proved as a problemist would write it:
//
//   - Each key, marked "!". An attacker's quiet move has a comment that names its
//     threat, or says "zugzwang".
//   - Under it the defences, longest first, each with all of its quickest answers.
//     Defences that ignore the threat are left out, but for one that shows it.
//   - Each try, marked "?": a first move that fails to one defence alone, which
//     follows it, marked "!".
//
// Defences branch on the first so many turns, and best play alone follows. stop
// is as for Run. If it ends the work, or the tree outgrows 100,000 moves, the tree
// branches less deeply and whole is false.
func (p *Prover) Solution(turns int, stop func(nodes uint64) bool) (root *pgn.Node, whole bool) {
	root = new(pgn.Node)
	for _, line := range p.proof.Keys {
		addLine(root, line)
	}
	p.resume(stop)
	whole = p.proof.Done
	for turn := 1; turn <= min(turns, p.proof.Mate) && whole; turn++ {
		w := writer{solver: p.solver}
		if deeper := w.tree(p, turn); w.failed() {
			whole = false
		} else {
			root = deeper
		}
	}
	if p.task.Defend {
		return root, whole
	}
	for _, key := range root.Children {
		key.Marks = []pgn.Mark{pgn.Good}
	}
	if n := cmp.Or(p.proof.Mate, p.proof.Settled); p.proof.Done && turns > 0 && n > 1 {
		for _, m := range p.open {
			p.addTry(root, m, n)
		}
	}
	return root, whole && !p.stopped
}

func addLine(node *pgn.Node, line []position.Move) {
	for _, m := range line {
		node = node.Add(m)
	}
}

// addTry adds m, which does not mate in n, if it has one refutation among several
// replies.
func (s *solver) addTry(root *pgn.Node, m position.Move, n int) {
	s.make(m)
	defer s.pos.Unmake(m)
	replies := position.LegalMoves(s.pos)
	if len(replies) < 2 || s.drawn() {
		return
	}
	refutation := s.findEscape(n-1, s.table.probe(s.key(2*n-2)).move)
	if slices.ContainsFunc(replies, func(reply position.Move) bool {
		return reply != refutation && (s.stopped || s.escapesWith(reply, n-1))
	}) {
		return
	}
	if comment := s.findThreat(n - 1).comment; !s.stopped {
		try := root.Add(m)
		try.Marks, try.Comment = []pgn.Mark{pgn.Mistake}, comment
		try.Add(refutation).Marks = []pgn.Mark{pgn.Good}
	}
}

// threat is how the attacker would mate if the defender could pass.
type threat struct {
	moves   []position.Move
	length  int
	comment string
}

// findThreat looks for the quickest threat within n moves. A check has none.
func (s *solver) findThreat(n int) (t threat) {
	if s.state.InCheck {
		return t
	}
	s.pos.MakeNull(&s.change)
	defer s.pos.UnmakeNull()
	if t.length = s.distance(n); t.length == 0 {
		return threat{comment: "zugzwang"}
	}
	t.moves = s.answers(t.length)
	names := make([]string, len(t.moves))
	for i, m := range t.moves {
		names[i] = position.FormatSAN(s.pos, m)
	}
	t.comment = "threat: " + strings.Join(names, " or ")
	if t.length > 1 {
		t.comment += ", mating in " + strconv.Itoa(t.length)
	}
	return t
}

// distance returns the moves of the mover's shortest mate, or 0 if it is beyond n.
func (s *solver) distance(n int) int {
	for length := 1; length <= n && !s.stopped; length++ {
		if s.mates(length) {
			return length
		}
	}
	return 0
}

// answers returns every move that mates within n.
func (s *solver) answers(n int) []position.Move {
	return slices.DeleteFunc(position.LegalMoves(s.pos), func(m position.Move) bool { return s.stopped || !s.matesWith(m, n) })
}

// writer builds one tree. If it has failed, the tree means nothing.
type writer struct {
	*solver
	size int
}

func (w *writer) failed() bool { return w.stopped || w.size > mostTreeMoves }

func (w *writer) tree(p *Prover, turns int) *pgn.Node {
	root := new(pgn.Node)
	if p.task.Defend {
		w.addDefences(root, p.firstMoves(), threat{}, p.proof.Mate, turns)
		return root
	}
	for _, line := range p.proof.Keys {
		w.addAttack(root, line[0], (len(line)+1)/2, turns)
	}
	return root
}

// addAttack adds a move that mates in exactly n, and the play after it.
func (w *writer) addAttack(parent *pgn.Node, m position.Move, n, turns int) {
	if turns == 0 || n == 1 {
		w.size += 2*n - 1
		addLine(parent, w.lineFrom(m, 2*n-1))
		return
	}
	w.size++
	w.make(m)
	defer w.pos.Unmake(m)
	node, t := parent.Add(m), w.findThreat(n-1)
	node.Comment = t.comment
	w.addDefences(node, position.LegalMoves(w.pos), t, n-1, turns)
}

// defence is a move, and the length of the mate that follows it.
type defence struct {
	move   position.Move
	length int
	idle   bool // whether the threat still works
}

// addDefences adds those of some moves, all mated within n, that are worth showing.
func (w *writer) addDefences(parent *pgn.Node, moves []position.Move, t threat, n, turns int) {
	for _, d := range w.worthShowing(moves, t, n) {
		if w.size++; w.failed() {
			return
		}
		node := parent.Add(d.move)
		if d.idle {
			node.Comment = "ignores the threat"
		}
		w.make(d.move)
		// Duals get only their best line.
		left := turns - 1
		for _, m := range w.answers(d.length) {
			w.addAttack(node, m, d.length, left)
			left = 0
		}
		w.pos.Unmake(d.move)
	}
}

func (w *writer) worthShowing(moves []position.Move, t threat, n int) []defence {
	var shown []defence
	var idle defence
	for _, m := range moves {
		w.make(m)
		d := defence{move: m, length: w.distance(n)}
		d.idle = slices.ContainsFunc(t.moves, func(threatened position.Move) bool {
			threatened = w.pos.Resolve(threatened)
			return threatened != position.NoMove && w.matesWith(threatened, t.length)
		})
		w.pos.Unmake(m)
		if !d.idle {
			shown = append(shown, d)
		} else if d.length > idle.length {
			idle = d
		}
	}
	// The comment tells all of a threat to mate at once, but a line must end in mate.
	if idle.length > 1 || idle.length == 1 && len(shown) == 0 {
		shown = append(shown, idle)
	}
	slices.SortStableFunc(shown, func(a, b defence) int { return b.length - a.length })
	return shown
}
