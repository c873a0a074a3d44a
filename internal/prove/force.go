package prove

import "halftwist/position"

// pollInterval is the number of nodes between calls of the stop function.
const pollInterval = 256

// solver decides whether mate can be forced. Throughout, n counts the moves that
// the attacker has left. Once stopped is set, answers mean nothing.
type solver struct {
	pos   position.Position
	state *position.State
	rules *position.Rules
	table table
	// stale holds the positions that the game has seen twice. A shortest mate
	// visits no position twice, so no other repetition can matter.
	stale map[uint64]bool

	nodes   uint64
	stop    func(nodes uint64) bool
	stopped bool

	// A line meets each n once for either side, so n indexes their lists.
	attacks, defences [MaxMoves + 1]moveList
	replies           moveList
	history           history
	change            position.Change
}

func newSolver(pos position.Position, megabytes int) *solver {
	s := &solver{pos: pos.Clone(), rules: pos.Rules(), table: newTable(megabytes), stale: map[uint64]bool{}}
	s.state = s.pos.State()
	past := s.pos.(interface{ KeyAgo(plies int) uint64 }) // every board has it from position.Base
	seen := map[uint64]bool{s.state.Key: true}
	for ago := 1; ago <= int(s.state.Reversible); ago++ {
		if key := past.KeyAgo(ago); seen[key] {
			s.stale[key] = true
		} else {
			seen[key] = true
		}
	}
	return s
}

func (s *solver) make(m position.Move) {
	if s.nodes++; s.nodes%pollInterval == 0 && !s.poll() && s.table.crowded() {
		s.table.grow(s.poll)
	}
	s.pos.Make(m, &s.change)
}

func (s *solver) poll() bool {
	s.stopped = s.stopped || s.stop(s.nodes)
	return s.stopped
}

// drawn reports a draw by rule, which only a mate on the board outranks.
func (s *solver) drawn() bool {
	return s.state.Dead || int(s.state.HalfmoveClock) >= s.rules.NoProgressPlies || len(s.stale) > 0 && s.stale[s.state.Key]
}

func (s *solver) checkmated() bool { return s.state.InCheck && !s.pos.HasMoves() }

// key names the question whether mate follows within so many plies. It tells a
// defender to move from an attacker, and holds the clock if that could run out.
func (s *solver) key(plies int) uint64 {
	const defenderSalt, clockSalt = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	key := s.state.Key
	if plies%2 == 0 {
		key ^= defenderSalt
	}
	if int(s.state.HalfmoveClock)+plies > s.rules.NoProgressPlies {
		key ^= clockSalt * uint64(s.state.HalfmoveClock+1)
	}
	return key
}

// matesWith reports whether the attacker's move m, as the first of n, forces mate.
func (s *solver) matesWith(m position.Move, n int) bool {
	s.make(m)
	mates := s.checkmated() || n > 1 && !s.drawn() && s.isMated(n-1)
	s.pos.Unmake(m)
	return mates
}

// escapesWith reports whether the defender's move m holds out for n moves.
func (s *solver) escapesWith(m position.Move, n int) bool {
	s.make(m)
	escapes := s.drawn() || !s.mates(n)
	s.pos.Unmake(m)
	return escapes
}

// mates reports whether the mover can force mate within n moves.
func (s *solver) mates(n int) bool {
	if n <= 1 {
		return n == 1 && s.mateInOne() != position.NoMove
	}
	known := s.table.probe(s.key(2*n - 1))
	// A shorter mate is so much cheaper to find that it pays to look first.
	for known.mate == 0 && int(known.safe) < n {
		length := known.safe + 1
		if known.move = s.findMate(int(length)); s.stopped {
			return false
		}
		if known.move != position.NoMove {
			known.mate = length
		} else {
			known.safe = length
		}
		s.table.store(known)
	}
	return known.mate != 0 && int(known.mate) <= n
}

// findMate returns a move that mates within n moves, or NoMove.
func (s *solver) findMate(n int) position.Move {
	if n == 1 {
		return s.mateInOne()
	}
	if !s.pos.CanMate(s.state.Turn) {
		return position.NoMove
	}
	list := &s.attacks[n]
	s.listAttacks(list, n)
	for m := list.next(); m != position.NoMove && !s.stopped; m = list.next() {
		if s.matesWith(m, n) {
			s.credit(list, m)
			return m
		}
	}
	return position.NoMove
}

// mateInOne is where nearly all the time goes. Only a check can mate.
func (s *solver) mateInOne() position.Move {
	list := &s.attacks[1]
	for _, m := range s.generate(list) {
		if s.pos.GivesCheck(m) && s.matesWith(m, 1) {
			return m
		}
	}
	return position.NoMove
}

// isMated reports whether the mover has moves, and all allow mate within n.
func (s *solver) isMated(n int) bool {
	known := s.table.probe(s.key(2 * n))
	switch {
	case int(known.safe) >= n:
		return false
	case known.mate != 0 && int(known.mate) <= n:
		return true
	}
	escape := s.findEscape(n, known.move)
	mated := escape == position.NoMove && s.pos.HasMoves()
	if s.stopped {
		return false
	}
	if mated {
		known.mate = uint8(n)
	} else {
		known.safe, known.move = uint8(n), escape
	}
	s.table.store(known)
	return mated
}

// findEscape returns a move that holds out for n moves, or NoMove.
func (s *solver) findEscape(n int, hint position.Move) position.Move {
	list, tried := &s.defences[n], position.NoMove
	// Against the last move, the latest escape works so often that listing the
	// others would be most of the cost.
	if n == 1 {
		if tried = s.pos.Resolve(list.killer); tried != position.NoMove && s.escapesWith(tried, n) {
			return tried
		}
	}
	s.listDefences(list, n, hint)
	for m := list.next(); m != position.NoMove && !s.stopped; m = list.next() {
		if m != tried && s.escapesWith(m, n) {
			s.credit(list, m)
			return m
		}
	}
	return position.NoMove
}
