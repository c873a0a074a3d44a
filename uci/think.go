package uci

import (
	"context"
	"time"

	"halftwist/position"
	"halftwist/search"
)

// thought is one "go" on its way to "bestmove".
type thought struct {
	stop      context.CancelFunc
	ponderHit chan struct{} // nil unless pondering
	endless   bool          // only "stop" can end it
	blocking  bool          // every command but "stop" waits for it
	done      chan struct{} // closed once "bestmove" is out
}

func (s *session) think(args string) error {
	start := time.Now()
	s.endSearch()
	r := readRequest(args)
	if depth, isPerft := r.numbers["perft"]; isPerft {
		if len(r.faults) > 0 {
			return r.faults[0]
		}
		return s.perft(depth)
	}

	t := &thought{endless: r.infinite}
	if r.ponder {
		t.ponderHit = make(chan struct{})
	}
	limits := search.Limits{Infinite: r.infinite}
	if s.board.pos != nil {
		limits = r.limits(s.board.pos)
	} else {
		r.faults = append(r.faults, errNoPosition)
	}
	limits.Start, limits.PonderHit = start, t.ponderHit
	for _, fault := range r.faults {
		s.complain(fault)
	}

	answer := s.planAnswer(limits)
	s.begin(t, func(ctx context.Context) { s.out.send(answer(ctx)) })
	return nil
}

// begin starts the work of a thought in the background.
func (s *session) begin(t *thought, work func(context.Context)) {
	ctx, stop := context.WithCancel(context.Background())
	t.stop, t.done, s.running = stop, make(chan struct{}), t
	go func() {
		defer close(t.done)
		work(ctx)
	}()
}

func (s *session) awaitBlockingWork() {
	if s.running != nil && s.running.blocking {
		<-s.running.done
	}
}

// planAnswer returns the work that yields the "bestmove" line. That work runs
// beside later commands, so it shares nothing with them but the output.
func (s *session) planAnswer(limits search.Limits) func(context.Context) string {
	if s.board.pos == nil {
		return func(ctx context.Context) string {
			holdAnswer(ctx, limits)
			return noBestMove
		}
	}
	pos, engine, strength := s.board.pos.Clone(), s.engine, s.settings.strength
	s.settings.addTo(&limits)
	s.followBook(pos, &limits)
	printer := s.newInfoPrinter(pos)
	return func(ctx context.Context) string {
		if limits.Mate > 0 { // a question, which no level should answer wrongly
			result := engine.Search(ctx, pos, limits, printer.print)
			printer.printProof(limits, result)
			return bestMoveLine(pos, result.Move, result.Ponder)
		}
		result := strength.search(ctx, engine, pos, limits, printer.print)
		return bestMoveLine(pos, result.Move, result.Ponder)
	}
}

// holdAnswer waits for as long as the protocol forbids a "bestmove".
func holdAnswer(ctx context.Context, limits search.Limits) {
	switch {
	case limits.Infinite:
		<-ctx.Done()
	case limits.PonderHit != nil:
		select {
		case <-ctx.Done():
		case <-limits.PonderHit:
		}
	}
}

const noBestMove = "bestmove (none)"

func bestMoveLine(pos position.Position, best, ponder position.Move) string {
	switch {
	case best == position.NoMove:
		return noBestMove
	case ponder == position.NoMove:
		return "bestmove " + pos.FormatMove(best)
	}
	return "bestmove " + pos.FormatMove(best) + " ponder " + pos.FormatMove(ponder)
}

func (s *session) stop(string) error {
	s.endSearch()
	return nil
}

func (s *session) ponderHit(string) error {
	if t := s.running; t != nil && t.ponderHit != nil {
		close(t.ponderHit)
		t.ponderHit = nil
	}
	return nil
}

// endSearch stops the search, if any, and waits for its "bestmove". The engine
// is then free, so the options that waited for it take effect.
func (s *session) endSearch() {
	if s.running == nil {
		return
	}
	s.running.stop()
	<-s.running.done
	s.running = nil
	for _, apply := range s.deferred {
		s.complain(apply())
	}
	s.deferred = nil
}

// idle reports whether the engine is free.
func (s *session) idle() bool {
	if s.running == nil {
		return true
	}
	select {
	case <-s.running.done:
		s.endSearch()
		return true
	default:
		return false
	}
}

// awaitSearch gives a search that can end by itself until the deadline to do so.
func (s *session) awaitSearch(deadline <-chan time.Time) {
	s.awaitBlockingWork()
	if t := s.running; t != nil && !t.endless && t.ponderHit == nil {
		select {
		case <-t.done:
		case <-deadline:
		}
	}
	s.endSearch()
}
