package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"halftwist/eval"
	"halftwist/position"
)

// Strength says how well Play plays.
type Strength struct {
	Level Level
	// Elo, unless 0, replaces Level with a rating from MinElo to MaxElo.
	Elo int
	// Seed decides every choice left to chance.
	Seed uint64
}

// habits are the ways in which a player falls short of the full engine. They
// are a person's: moving without looking at the reply, not calculating far, and
// misjudging which of several sensible moves is best. None is a random move.
type habits struct {
	// haste is the chance of playing the move that looks best at a glance.
	haste float64
	// recklessness is the most that a hasty move may lose in the exchange on its
	// own square, in centipawns.
	recklessness int
	// depth and nodes end the calculation; 0 is no limit.
	depth int
	nodes uint64
	// thorough looks at every move. Pruning pays in a deep search, but in a
	// shallow one it overlooks simple tactics.
	thorough bool
	// candidates is how many moves are compared, and tolerance how many
	// centipawns below the best one the chosen one may be.
	candidates, tolerance int
	// keepsWins avoids earlier positions while the game is won.
	keepsWins bool
	// drillMoves is how many of its own moves the player looks ahead when it mates
	// a bare king by technique, or 0 if it has not learned that.
	drillMoves int
	// fullEngine allows endgame tables and more than one thread.
	fullEngine bool
}

const (
	// wonGame is the advantage, in centipawns, that is not worth repeating moves in.
	wonGame = 150
	// moppingUp is the advantage past which the best move is always chosen: the
	// steps toward mate are smaller than any tolerance, and would be lost in it.
	moppingUp = 700
	// overrun is how many times its nodes a calculation may take to finish a depth.
	overrun = 6
)

// Play is Search for an opponent that people can beat, and that varies its play
// with strength.Seed. The limits still hold, but below Max the strength's own
// node count usually ends the search first, so it plays alike on any machine.
//
// report is called once, with the chosen move's line first. An Infinite search
// is analysis, and runs as Search does.
func (e *Engine) Play(ctx context.Context, pos position.Position, limits Limits, strength Strength, report func(Report)) Result {
	if err := e.admit(pos); err != nil {
		return Result{Err: err}
	}
	if limits.Infinite || !pos.HasMoves() {
		return e.Search(ctx, pos, limits, report)
	}
	state := pos.State()
	p := player{
		engine: e,
		pos:    pos.Clone(),
		tables: e.setup.Prober,
		habits: strength.Level.habits(int(state.Ply)),
		chance: rand.New(rand.NewPCG(strength.Seed, state.Key+uint64(state.Ply))),
	}
	if strength.Elo != 0 {
		p.habits = ratedHabits(strength.Elo)
	}
	if !p.fullEngine {
		defer e.handicap(pos.Rules())()
	}
	if p.thorough {
		e.setup.Params.tuned.stopPruning()
	}
	result := p.choose(ctx, limits).named(p.pos)
	result.Lines = result.Lines[:min(len(result.Lines), max(limits.MultiPV, 1))]
	if report != nil {
		report(result.Report)
	}
	return result
}

// handicap takes away the tables, which are perfect play, and the helper threads,
// which would spend the few nodes on repeating each other's work. Restoring also
// undoes any change to the Params.
func (e *Engine) handicap(rules *position.Rules) (restore func()) {
	e.allocate(rules)
	setup, threads, workers := e.setup, e.threads, e.workers
	e.setup.Prober, e.setup.NewMateEvaluator, e.threads, e.workers = nil, nil, 1, workers[:1]
	return func() { e.setup, e.threads, e.workers = setup, threads, workers }
}

// stopPruning puts the heuristics that skip or shorten moves out of reach.
func (p *tunables) stopPruning() {
	const never = 30_000
	p.RFPDepth, p.FutilityDepth = 0, 0
	p.NullDepth, p.LMRDepth, p.LMPBase, p.QuiescenceMoves = never, never, never, never
	p.RazorBase, p.LosingBase, p.HistoryPrune, p.QuietSEE, p.NoisySEE = never, never, never, never, never
}

// player chooses one move.
type player struct {
	habits
	engine *Engine
	pos    position.Position
	chance *rand.Rand
	tables eval.Prober
}

func (p *player) choose(ctx context.Context, limits Limits) Result {
	if limits.Start.IsZero() {
		limits.Start = time.Now() // a second calculation shares the first one's time
	}
	moves := p.allowed(limits.Moves)
	drilled := p.drillMoves > 0 && facesBareKing(p.pos)
	if !drilled && p.chance.Float64() < p.haste {
		return p.settleOn(ctx, p.glance(moves), limits)
	}
	result := p.calculate(ctx, limits)
	if mate, seen := result.Lines[0].Score.Mate(); drilled && (!seen || mate < 0 || p.repeats(result.Move)) {
		if isPressed(limits) {
			p.drillMoves = min(p.drillMoves, hurriedDrill)
		}
		return p.settleOn(ctx, p.technique(moves), limits)
	}
	if !p.keepsWins || !isWon(result.Lines[0]) || !p.repeats(result.Move) {
		return result
	}
	if limits.Moves = slices.DeleteFunc(moves, p.repeats); len(limits.Moves) == 0 || ctx.Err() != nil {
		return result
	}
	fresh := p.calculate(ctx, limits)
	if !isWon(fresh.Lines[0]) {
		return result
	}
	fresh.Nodes += result.Nodes
	return fresh
}

// settleOn plays a move chosen without the search, which only supplies its score
// and waits out any pondering.
func (p *player) settleOn(ctx context.Context, m position.Move, limits Limits) Result {
	limits.Moves, limits.Depth = []position.Move{m}, 1
	return p.engine.Search(ctx, p.pos, limits, nil)
}

// allowed returns the legal moves that Limits.Moves leaves.
func (p *player) allowed(only []position.Move) []position.Move {
	legal := position.LegalMoves(p.pos)
	listed := slices.DeleteFunc(slices.Clone(legal), func(m position.Move) bool { return !slices.Contains(only, m) })
	if len(listed) == 0 {
		return legal
	}
	return listed
}

// calculate searches the candidates and settles on one of them.
func (p *player) calculate(ctx context.Context, limits Limits) Result {
	limits.Depth = tighter(limits.Depth, p.depth)
	limits.SoftNodes = tighter(limits.SoftNodes, p.nodes)
	limits.Nodes = tighter(limits.Nodes, p.nodes*overrun)
	limits.MultiPV = max(limits.MultiPV, p.candidates)
	result := p.engine.Search(ctx, p.pos, limits, nil)

	lines := result.Lines
	if chosen := p.misjudge(lines[:min(len(lines), max(p.candidates, 1))]); chosen > 0 {
		result.Lines = slices.Concat(lines[chosen:chosen+1], lines[:chosen], lines[chosen+1:])
		pv := lines[chosen].PV
		result.Move, result.Ponder = pv[0], position.NoMove
		if len(pv) > 1 {
			result.Ponder = pv[1]
		}
	}
	return result
}

// misjudge returns the index of the line that seems best once each score is
// blurred by up to the tolerance. A mate that was seen is never misjudged.
func (p *player) misjudge(lines []Line) int {
	if lines[0].Score.Decisive() || lines[0].Centipawns >= moppingUp {
		return 0
	}
	chosen, highest := 0, 0
	for i, line := range lines {
		if line.Score.Decisive() {
			break
		}
		if seems := line.Centipawns + p.chance.IntN(p.tolerance+1); i == 0 || seems > highest {
			chosen, highest = i, seems
		}
	}
	return chosen
}

// repeats reports whether a move returns to an earlier position of the game.
func (p *player) repeats(m position.Move) bool {
	position.Play(p.pos, m)
	defer p.pos.Unmake(m)
	return p.pos.Occurrences() > 1
}

func isWon(line Line) bool {
	if line.Score.Decisive() {
		return line.Score > 0
	}
	return line.Centipawns >= wonGame
}

// tighter returns the lower of two limits, where 0 is no limit.
func tighter[T int | uint64](a, b T) T {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}
