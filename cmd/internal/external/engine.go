package external

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/search"
	"halftwist/uci/client"
	"halftwist/variants"
)

// uncountedTime stands in for a limit on nodes, for an engine that reports none.
const uncountedTime = time.Second

// Engine is one process of a Program, started when it is first needed. It takes
// one call at a time.
type Engine struct {
	program *Program
	offers  []Option
	process *client.Engine
	variant string
	// params turn the engine's centipawns into the variant's scores.
	params  search.Params
	newGame bool
}

// NewEngine returns an engine of its own for the caller. It takes those offers
// that it has options for, unless the program's own options say otherwise.
func (p *Program) NewEngine(offers ...Option) *Engine {
	return &Engine{program: p, offers: slices.DeleteFunc(slices.Clone(offers), func(offer Option) bool {
		return slices.ContainsFunc(p.config.Options, func(o Option) bool { return strings.EqualFold(o.Name, offer.Name) })
	})}
}

// NewGame has the engine forget its searches before it makes another.
func (e *Engine) NewGame() { e.newGame = true }

// Close ends the process. A later search starts another.
func (e *Engine) Close() {
	if e.process != nil {
		e.process.Close()
		e.process = nil
	}
}

func (e *Engine) fault(what string) error {
	e.Close()
	if err := e.program.life.Err(); err != nil {
		return err
	}
	return &FaultError{Name: e.program.name, What: what}
}

// ready has a process running for the variant.
func (e *Engine) ready(variant string) (err error) {
	if err := e.program.Plays(variant); err != nil {
		return err
	}
	if variant != e.variant {
		v, err := variants.Lookup(variant)
		if err != nil {
			return err
		}
		e.Close() // not every engine can change games
		e.variant, e.params = variant, v.Setup().Params
	}
	if e.process != nil {
		return nil
	}
	if e.process, err = e.program.start(); err == nil {
		e.newGame, err = true, e.configure()
	}
	if err != nil {
		return e.fault(describe(err))
	}
	return nil
}

func (e *Engine) configure() error {
	if err := e.process.SetVariant(e.variant); err != nil {
		return err
	}
	for _, offer := range e.offers {
		e.offer(offer.Name, offer.Value)
	}
	return setAll(e.process, e.program.config.Options)
}

// offer sets an option if the engine has it, as near to the value as it goes. If
// the engine has failed, its next use will tell.
func (e *Engine) offer(name, value string) {
	option, ok := e.process.Option(name)
	if !ok {
		return
	}
	asked, _ := strconv.Atoi(value)
	if most, err := strconv.Atoi(option.Max); err == nil && asked > most {
		value = option.Max
	}
	_ = setAll(e.process, []Option{{name, value}})
}

// Move asks only for a move, and so suits an engine that gives no scores.
func (e *Engine) Move(ctx context.Context, pos position.Position, limits search.Limits) (position.Move, error) {
	result := e.ask(ctx, pos, limits, nil)
	return result.Move, result.Err
}

// Search is like search.Engine's. An engine without the option MultiPV gives one
// line, and with no limit a search lasts until ctx ends. Of the limits, Mate,
// SoftNodes, PonderHit and Contempt are not passed on.
func (e *Engine) Search(ctx context.Context, pos position.Position, limits search.Limits, report func(search.Report)) search.Result {
	result := e.ask(ctx, pos, limits, report)
	// An engine may not know "searchmoves", and may play a forced move unscored.
	switch {
	case result.Err != nil:
	case len(limits.Moves) > 0 && result.Move != position.NoMove && !slices.Contains(limits.Moves, result.Move):
		result = e.scoreEach(ctx, pos, limits, limits.Moves)
	case len(result.Lines) == 0:
		result = e.scoreEach(ctx, pos, limits, []position.Move{result.Move})
	}
	if result.Err != nil {
		return search.Result{Err: result.Err}
	}
	if pv := result.Lines[0].PV; len(pv) > 0 {
		result.UCI, result.SAN = pos.FormatMove(pv[0]), position.FormatSAN(pos, pv[0])
		if len(pv) > 1 {
			result.Ponder = pv[1]
		}
	}
	if report != nil {
		report(result.Report)
	}
	return result
}

// scoreEach scores moves by searching the positions after them.
func (e *Engine) scoreEach(ctx context.Context, pos position.Position, limits search.Limits, moves []position.Move) (result search.Result) {
	wanted := max(limits.MultiPV, 1)
	limits.Moves, limits.MultiPV = nil, 1
	for _, m := range moves {
		after := pos.Clone()
		position.Play(after, m)
		reply := e.ask(ctx, after, limits, nil)
		if reply.Err == nil && len(reply.Lines) == 0 {
			reply.Err = cmp.Or(ctx.Err(), e.fault(`gives no "info ... score ... pv" lines, so it can play but not analyse`))
		}
		if reply.Err != nil {
			return reply
		}
		result.Lines = append(result.Lines, before(m, reply.Lines[0]))
		result.Nodes, result.Elapsed = result.Nodes+reply.Nodes, result.Elapsed+reply.Elapsed
	}
	slices.SortStableFunc(result.Lines, func(a, b search.Line) int { return cmp.Compare(b.Score, a.Score) })
	result.Lines = result.Lines[:min(wanted, len(result.Lines))]
	result.Move, result.Depth = result.Lines[0].PV[0], result.Lines[0].Depth
	return result
}

// ask makes one search, whose result may have no lines.
func (e *Engine) ask(ctx context.Context, pos position.Position, limits search.Limits, report func(search.Report)) search.Result {
	if err := e.ready(pos.Rules().Name); err != nil {
		return search.Result{Err: err}
	}
	legal := len(position.LegalMoves(pos))
	if legal == 0 {
		return search.Result{Report: search.Report{Lines: []search.Line{finalLine(pos, &e.params)}}}
	}
	e.offer("MultiPV", strconv.Itoa(max(limits.MultiPV, 1)))
	found := collector{pos: pos.Clone(), params: &e.params, report: report, latest: map[position.Move]scored{}}
	found.wanted = min(max(limits.MultiPV, 1), cmp.Or(len(limits.Moves), legal))
	answer, err := e.exchange(ctx, requestFor(pos, limits), &found)
	if err != nil {
		return search.Result{Err: e.fault(describe(err))}
	}
	move, err := pos.ParseMove(answer.Move)
	if err != nil {
		return search.Result{Err: e.fault(fmt.Sprintf("played the illegal move %.20q", answer.Move))}
	}
	return search.Result{Move: move, Report: found.finish(move, answer)}
}

// exchange runs a search, and stops an engine that does not heed its limits.
func (e *Engine) exchange(ctx context.Context, request client.Request, found *collector) (client.Answer, error) {
	process, patience := e.process, e.program.config.Timeouts.Scaled(1).Stop
	// Once ctx has ended, nobody wants to sit out the long waits for readyok.
	done := make(chan struct{})
	defer close(done)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(2 * patience):
			process.Abandon()
		}
	})()
	if e.newGame {
		if err := process.NewGame(); err != nil {
			return client.Answer{}, err
		}
		e.newGame = false
	}
	if request.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, request.Timeout+patience/5)
		defer cancel()
		request.Timeout += 2 * patience
	}
	request.Stop, request.OnAnyInfo = ctx.Done(), found.add
	request.Enough = func() bool {
		uncounted := found.nodes == 0 && found.elapsed > uncountedTime
		return request.Nodes > 0 && (found.nodes/2 > request.Nodes || uncounted) || found.depth > cmp.Or(request.Depth, search.MaxDepth-1)
	}
	return process.Search(request)
}

func requestFor(pos position.Position, limits search.Limits) client.Request {
	request := client.Request{Depth: limits.Depth, Nodes: limits.Nodes, MoveTime: limits.MoveTime}
	start, moves := position.History(pos)
	request.FEN = client.FEN(start)
	for _, m := range moves {
		request.Moves = append(request.Moves, start.FormatMove(m))
		position.Play(start, m)
	}
	for _, m := range limits.Moves {
		request.SearchMoves = append(request.SearchMoves, pos.FormatMove(m))
	}
	allowed := limits.MoveTime
	if limits.Clock != nil {
		// Some engines need both clocks, and none needs the other side's to be right.
		clock := &client.Clock{Remaining: max(limits.Clock.Remaining, time.Millisecond), Increment: limits.Clock.Increment}
		request.Clocks, request.MovesToGo = [2]*client.Clock{clock, clock}, limits.Clock.MovesToGo
		allowed = min(clock.Remaining, cmp.Or(allowed, clock.Remaining))
	}
	request.Timeout = allowed
	request.Infinite = allowed == 0 && limits.Depth <= 0 && limits.Nodes == 0
	return request
}
