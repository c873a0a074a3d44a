package search

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"halftwist/eval"
)

// job is one call of Search: what its threads share, apart from the TT.
type job struct {
	limits    Limits
	setup     *Setup
	budget    budget
	cancelled <-chan struct{}
	workers   []*worker

	// rootMoves is in order of rank, and does not change once the threads run.
	rootMoves []eval.RankedMove
	// ranked is whether endgame tables judged the root moves.
	ranked bool
	// Only the leader uses these two, and either may be nil.
	hunt       *mateHunt
	mateHelper *mateHelper

	stop atomic.Bool
	// satisfied is set when only pondering has kept the search going.
	satisfied atomic.Bool

	report func(Report)
	last   Report
}

func newJob(ctx context.Context, limits Limits, setup *Setup, report func(Report)) *job {
	if limits.Start.IsZero() {
		limits.Start = time.Now()
	}
	if limits.Depth <= 0 || limits.Depth > MaxDepth {
		limits.Depth = MaxDepth
	}
	return &job{
		limits: limits, setup: setup, report: report,
		budget: newBudget(&limits, &setup.Params.tuned), cancelled: ctx.Done(),
	}
}

// leader is the thread that reports, and that decides when to stop.
func (j *job) leader() *worker { return j.workers[0] }

func (j *job) elapsed() time.Duration { return time.Since(j.limits.Start) }

func (j *job) pondering() bool { return j.limits.PonderHit != nil && !closed(j.limits.PonderHit) }

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// mustStop applies the limits that cannot wait for the end of an iteration.
// Every thread asks, because any of them may be the only one running.
func (j *job) mustStop() bool {
	if j.stop.Load() {
		return true
	}
	outOfNodes := j.limits.Nodes > 0 && j.nodes() >= j.limits.Nodes
	outOfTime := j.budget.hard != unlimited && !j.pondering() && (j.satisfied.Load() || j.elapsed() >= j.budget.hard)
	if outOfNodes || outOfTime || closed(j.cancelled) {
		j.stop.Store(true)
		return true
	}
	return false
}

// holdResult waits for as long as the host has forbidden an answer.
func (j *job) holdResult() {
	switch {
	case j.limits.Infinite:
		<-j.cancelled
	case j.limits.PonderHit != nil:
		select {
		case <-j.cancelled:
		case <-j.limits.PonderHit:
		}
	}
}

func (j *job) nodes() (total uint64) {
	for _, w := range j.workers {
		total += w.published.nodes.Load()
	}
	return total
}

// vote picks the thread whose move to play: the one with the best score, once
// credited for its depth and for each thread that agrees. The strongest proof
// overrides that.
func (j *job) vote() *worker {
	chosen := j.leader()
	if len(j.workers) == 1 || len(chosen.findings) > 1 || j.limits.Depth < MaxDepth {
		return chosen
	}
	voters := slices.DeleteFunc(slices.Clone(j.workers), func(w *worker) bool { return w.completedDepth == 0 })
	merit := func(w *worker) int {
		// A second thread's word is worth about as much as another ply.
		const perPly, perSupporter = 24, 24
		found := &w.findings[0]
		if decisive(found.score) {
			return abs(found.score) + infinity
		}
		total := found.score + perPly*w.completedDepth
		for _, other := range voters {
			total += when(other.findings[0].pv[0] == found.pv[0], perSupporter)
		}
		return total
	}
	for _, w := range voters {
		if merit(w) > merit(chosen) {
			chosen = w
		}
	}
	return chosen
}

// send adds the totals to a report and passes it on. Only the leader calls it.
func (j *job) send(r Report) {
	j.leader().publish()
	r.Nodes, r.Elapsed, r.HashFull = j.nodes(), j.elapsed(), j.leader().tt.fullness()
	r.TableHits = uint64(when(j.ranked, len(j.rootMoves)))
	for _, w := range j.workers {
		r.TableHits += w.published.tableHits.Load()
	}
	j.last = r
	if j.report != nil {
		j.report(r)
	}
}

func (j *job) sendLines(lines []Line) { j.send(Report{Lines: lines, Depth: lines[0].Depth}) }

// finish gives the last report, unless it would repeat the one before.
func (j *job) finish(lines []Line) Result {
	sameLine := func(a, b Line) bool { return a.Score == b.Score && a.Bound == b.Bound && slices.Equal(a.PV, b.PV) }
	// Some hosts discard all that was reported before the ponder hit.
	if j.limits.PonderHit != nil || j.last.Nodes != j.nodes() || !slices.EqualFunc(lines, j.last.Lines, sameLine) {
		j.sendLines(lines)
	}
	result := Result{Report: j.last}
	if j.hunt != nil {
		result.MatesSettled = j.hunt.settled
	}
	pv := lines[0].PV
	if len(pv) > 0 {
		result.Move = pv[0]
	}
	if len(pv) > 1 {
		result.Ponder = pv[1]
	}
	return result.named(j.leader().pos)
}
