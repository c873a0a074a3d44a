package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"halftwist/position"
	"halftwist/search/internal/handicap"
)

// Strength says how well Play plays.
type Strength struct {
	Level Level
	// Elo, unless 0, replaces Level with a rating from MinElo to MaxElo.
	Elo int
	// Seed decides every choice left to chance.
	Seed uint64
}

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
	if limits.Start.IsZero() {
		limits.Start = time.Now() // a second calculation shares the first one's time
	}
	state, c := pos.State(), calculations{engine: e, pos: pos, limits: limits}
	player := handicap.Player{
		Habits:       strength.Level.habits(int(state.Ply)),
		Pos:          pos.Clone(),
		Chance:       rand.New(rand.NewPCG(strength.Seed, state.Key+uint64(state.Ply))),
		Tables:       e.setup.Prober,
		Evaluator:    e.workers[0].evaluator,
		UnitsPerPawn: e.setup.Params.unitsPerPawn(),
		Pressed:      limits.Clock != nil && limits.Clock.Remaining < time.Second || limits.MoveTime != 0 && limits.MoveTime < time.Second/10,
		Calculate:    func(effort handicap.Effort) []handicap.Line { return c.calculate(ctx, effort) },
	}
	if strength.Elo != 0 {
		player.Habits = handicap.Rated(strength.Elo)
	}
	if !player.FullEngine {
		defer e.holdBack()()
	}
	if player.Thorough {
		e.setup.Params.tuned.stopPruning()
	}
	m, calculated := player.Choose(allowedMoves(pos, limits.Moves))
	if !calculated {
		// The search only supplies the move's score, and waits out any pondering.
		limits.Moves, limits.Depth = []position.Move{m}, 1
		c.results = []Result{e.Search(ctx, pos, limits, nil)}
	}
	result := c.resultFor(m).named(player.Pos)
	result.Lines = result.Lines[:min(len(result.Lines), max(limits.MultiPV, 1))]
	if report != nil {
		report(result.Report)
	}
	return result
}

// holdBack takes away the tables, which are perfect play, and the helper threads,
// which would spend the few nodes on repeating each other's work. Restoring also
// undoes any change to the Params.
func (e *Engine) holdBack() (restore func()) {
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

// calculations are the searches that a handicapped player makes for one move.
type calculations struct {
	engine  *Engine
	pos     position.Position
	limits  Limits
	results []Result
}

func (c *calculations) calculate(ctx context.Context, effort handicap.Effort) (lines []handicap.Line) {
	limits := c.limits
	if len(c.results) > 0 {
		if limits.Moves = effort.Moves; ctx.Err() != nil {
			return nil
		}
	}
	limits.Depth, limits.MultiPV = tighter(limits.Depth, effort.Depth), max(limits.MultiPV, effort.Lines)
	limits.SoftNodes, limits.Nodes = tighter(limits.SoftNodes, effort.SoftNodes), tighter(limits.Nodes, effort.Nodes)
	result := c.engine.Search(ctx, c.pos, limits, nil)
	for _, line := range result.Lines {
		moves, _ := line.Score.Mate()
		lines = append(lines, handicap.Line{Move: line.PV[0], Centipawns: line.Centipawns, Proven: line.Score.Decisive(), Mates: moves > 0})
	}
	c.results = append(c.results, result)
	return lines
}

// resultFor returns the last result that has a line for m, with that line first.
func (c *calculations) resultFor(m position.Move) (found Result) {
	var nodes uint64
	for _, result := range c.results {
		nodes += result.Nodes
		lines := result.Lines
		if i := slices.IndexFunc(lines, func(line Line) bool { return line.PV[0] == m }); i >= 0 {
			found = result
			found.Lines, found.Move, found.Ponder = slices.Concat(lines[i:i+1], lines[:i], lines[i+1:]), m, position.NoMove
			if pv := lines[i].PV; len(pv) > 1 {
				found.Ponder = pv[1]
			}
		}
	}
	found.Nodes = nodes
	return found
}

// tighter returns the lower of two limits, where 0 is no limit.
func tighter[T int | uint64](a, b T) T {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}
