package prove

import (
	"cmp"
	"math"
	"slices"

	"halftwist/position"
)

const (
	// MaxMoves is the longest mate that can be asked for.
	MaxMoves = 250

	defaultMegabytes = 64
)

// Task says what to prove.
type Task struct {
	// Within is the longest mate to look for, in moves. 0 means MaxMoves.
	Within int
	// Defend asks whether the mover is mated, and not whether it mates.
	Defend bool
	// Keys, if positive, asks for so many keys, of any length up to Within.
	// Otherwise the task is to find every key of the shortest mate.
	Keys int
	// Moves, unless empty, restricts the first move to the legal ones among them.
	Moves []position.Move
	// Megabytes bounds the table. 0 means 64.
	Megabytes int
}

// Proof is what has been proved so far.
type Proof struct {
	// Mate is the length of the shortest mate in moves, or 0 if none is known.
	Mate int
	// Keys holds a line for each first move that mates, shortest first; or with
	// Task.Defend, for each that holds out longest. In a line both sides play
	// their best, and the last move mates.
	Keys [][]position.Move
	// Settled is the length up to which every mate has been found.
	Settled int
	// Done is whether the task is finished.
	Done bool
	// Nodes counts the moves made.
	Nodes uint64
}

// Prover works on one task. It is not safe for concurrent use.
type Prover struct {
	*solver
	task  Task
	proof Proof
	// open holds the first moves that have not been shown to end in mate. Those
	// before next are known not to within proof.Settled+1 moves.
	open []position.Move
	next int
	// lost holds a defender's first moves that are mated in proof.Settled+1.
	lost []position.Move
	// costs holds the nodes spent by the time that each length was settled.
	costs []uint64
}

// New returns a prover for a copy of pos. The moves that led to pos count toward
// repetition.
func New(pos position.Position, task Task) *Prover {
	if task.Within <= 0 || task.Within > MaxMoves {
		task.Within = MaxMoves
	}
	p := &Prover{solver: newSolver(pos, cmp.Or(max(task.Megabytes, 0), defaultMegabytes)), task: task}
	p.open = p.firstMoves()
	if len(p.open) == 0 {
		p.proof.Settled, p.proof.Done = task.Within, true
	}
	return p
}

func (p *Prover) firstMoves() []position.Move {
	return slices.DeleteFunc(position.LegalMoves(p.pos), func(m position.Move) bool {
		return len(p.task.Moves) > 0 && !slices.Contains(p.task.Moves, m)
	})
}

// Run works until the task is done, or until stop returns true. stop is given
// the nodes so far every few hundred nodes, and may be nil. A later call goes on
// from where this one stopped.
func (p *Prover) Run(stop func(nodes uint64) bool) Proof {
	p.resume(stop)
	for !p.proof.Done && !p.stopped {
		if p.task.Defend {
			p.stepDefence()
		} else {
			p.stepAttack()
		}
	}
	proof := p.proof
	proof.Keys, proof.Nodes = slices.Clone(proof.Keys), p.nodes
	return proof
}

func (s *solver) resume(stop func(nodes uint64) bool) {
	if stop == nil {
		stop = func(uint64) bool { return false }
	}
	s.stop, s.stopped = stop, false
}

// stepAttack decides whether one more first move is a key of the next length.
func (p *Prover) stepAttack() {
	n := p.proof.Settled + 1
	if p.next == len(p.open) {
		p.settle()
		if len(p.open) == 0 {
			p.proof.Settled = p.task.Within
		}
		p.proof.Done = p.proof.Settled == p.task.Within || p.task.Keys <= 0 && p.proof.Mate != 0
		return
	}
	var line []position.Move
	if m := p.open[p.next]; p.matesWith(m, n) {
		line = p.lineFrom(m, 2*n-1)
	}
	switch {
	case p.stopped:
	case line == nil:
		p.next++
	default:
		p.open = slices.Delete(p.open, p.next, p.next+1)
		p.proof.Mate, p.proof.Keys = cmp.Or(p.proof.Mate, n), append(p.proof.Keys, line)
		p.proof.Done = len(p.proof.Keys) == p.task.Keys
	}
}

// stepDefence decides whether one more first move holds out for the next length.
// The first that does settles that length.
func (p *Prover) stepDefence() {
	n := p.proof.Settled + 1
	if len(p.open) == 0 {
		p.listLongestDefences(n)
		return
	}
	m := p.open[0]
	escapes := p.escapesWith(m, n)
	switch {
	case p.stopped:
	case escapes:
		p.settle()
		p.lost, p.proof.Done = nil, n == p.task.Within
	default:
		p.open, p.lost = p.open[1:], append(p.lost, m)
	}
}

func (p *Prover) listLongestDefences(n int) {
	for p.proof.Mate = n; len(p.lost) > 0 && (p.task.Keys <= 0 || len(p.proof.Keys) < p.task.Keys); p.lost = p.lost[1:] {
		var line []position.Move
		if p.escapesWith(p.lost[0], n-1) {
			line = p.lineFrom(p.lost[0], 2*n)
		}
		if p.stopped {
			return
		}
		if line != nil {
			p.proof.Keys = append(p.proof.Keys, line)
		}
	}
	p.proof.Settled, p.proof.Done = n, true
}

func (p *Prover) settle() {
	p.proof.Settled++
	p.next, p.costs = 0, append(p.costs, p.nodes)
}

// Forecast guesses the nodes that it takes, in all, to settle a length, or the
// one under way if that is longer. The stop function may call it.
func (p *Prover) Forecast(moves int) float64 {
	settled := len(p.costs)
	if settled < 2 {
		return 0
	}
	last, before := float64(p.costs[settled-1]), float64(p.costs[settled-2])
	return last * math.Pow(last/before, float64(max(moves-settled, 1)))
}

// lineFrom returns m and the best play after it, given that the mate takes
// exactly so many plies, m included.
func (s *solver) lineFrom(m position.Move, plies int) []position.Move {
	line := make([]position.Move, 0, plies)
	for m != position.NoMove {
		s.make(m)
		line = append(line, m)
		m = s.bestMove(plies - len(line))
	}
	for _, m := range slices.Backward(line) {
		s.pos.Unmake(m)
	}
	return line
}

// bestMove returns the mover's best move when mate is exactly so many plies away.
func (s *solver) bestMove(plies int) position.Move {
	n := (plies + 1) / 2
	switch {
	case plies == 0 || s.stopped:
		return position.NoMove
	case plies%2 == 1:
		if known := s.table.probe(s.key(plies)); int(known.mate) == n {
			return known.move
		}
		return s.findMate(n)
	case n == 1:
		return s.generate(&s.defences[1])[0]
	}
	return s.findEscape(n-1, s.table.probe(s.key(plies)).move)
}
