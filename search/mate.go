package search

import (
	"slices"

	"halftwist/internal/prove"
	"halftwist/position"
)

const (
	// A mate that the search has found is still proved the shortest, and given its
	// other keys, if that looks to take no more than so many nodes.
	shortestNodes, keysNodes = 20e6, 200e6
	// leastSearchNodes gives a fair score to the moves that no proof scores.
	leastSearchNodes = 20_000
	// lostSearchNodes bounds the search for the opponent's mate, once the mover is
	// known to have none. It may also take lostSearchRatio times what that took.
	lostSearchNodes, lostSearchRatio = 10e6, 10
	// mostProofMegabytes bounds the prover's table, which comes on top of the hash.
	mostProofMegabytes = 1024
)

// mateHunt answers Limits.Mate. The exact prover takes turns with the iterations
// of the search: only it can rule a mate out, but only they reach a long one.
type mateHunt struct {
	job    *job
	pos    position.Position
	task   prove.Task
	prover *prove.Prover
	proof  prove.Proof
	// settled is Result.MatesSettled.
	settled int
	// nodes counts those of the leader's that went on proofs, and since is the
	// leader's count when the present task began.
	nodes, since uint64
}

func newMateHunt(j *job, pos position.Position, megabytes int) *mateHunt {
	h := &mateHunt{job: j, pos: pos, task: prove.Task{
		Within: min(j.limits.Mate, prove.MaxMoves), Keys: max(j.limits.MultiPV, 1), Megabytes: min(megabytes, mostProofMegabytes),
	}}
	for _, m := range j.rootMoves {
		h.task.Moves = append(h.task.Moves, m.Move)
	}
	switch {
	case len(j.rootMoves) == 0, j.ranked && j.rootMoves[0].Verdict.Exact:
		h.settled, h.proof.Done = j.limits.Mate, true
	case j.ranked && j.rootMoves[0].Verdict.Share != position.Win && j.rootMoves[0].Verdict.Edge <= 0:
		h.settled = j.limits.Mate
		h.begin(true, 0)
	default:
		h.begin(false, 0)
	}
	return h
}

func (h *mateHunt) begin(defend bool, nodes uint64) {
	h.task.Defend, h.since = defend, nodes
	h.prover, h.proof = prove.New(h.pos, h.task), prove.Proof{}
}

// takeTurn runs the prover after an iteration, and reports whether the hunt is over.
func (h *mateHunt) takeTurn(w *worker) bool {
	score := w.shownScore(&w.findings[0])
	moves, _ := Score(score).Mate()
	seen := when(abs(moves) <= h.task.Within, abs(moves))
	searched := w.nodes-h.nodes >= leastSearchNodes || w.rootDepth == MaxDepth

	if h.prover != nil && !h.task.Defend {
		h.prove(w, seen)
		h.settled = h.proof.Settled
		if h.proof.Mate == 0 && (h.proof.Done || moves < 0 && seen > 0) {
			h.begin(true, w.nodes)
		}
	}
	if h.task.Defend { // whatever the score: a sacrifice can hide a mate from the search
		h.prove(w, seen)
	}
	switch {
	case seen > 0 || len(h.proof.Keys) >= len(w.findings):
		return searched || len(w.findings) == 1 || len(h.proof.Keys) >= len(w.findings)
	case h.task.Defend && !h.proof.Done:
		return searched && w.nodes-h.since > max(lostSearchNodes, lostSearchRatio*h.since)
	}
	return searched && (h.proof.Done || h.proof.Mate != 0)
}

// prove gives the prover its turn. seen is the length of a mate that the search
// has found, or 0.
func (h *mateHunt) prove(w *worker, seen int) {
	if h.proof.Done {
		return
	}
	before, start := h.proof.Nodes, w.nodes
	overTurn := func(nodes uint64) bool {
		if seen > 0 || h.proof.Mate != 0 {
			return h.tooCostly(nodes, seen)
		}
		return w.rootDepth < MaxDepth && h.hasHadShare(h.nodes+nodes-before, start-h.nodes)
	}
	run := func() {
		h.proof = h.prover.Run(func(nodes uint64) bool {
			w.nodes = start + nodes - before
			w.publish()
			return overTurn(nodes) || w.job.mustStop()
		})
	}
	if run(); seen == 0 && h.proof.Mate != 0 && !w.job.mustStop() {
		run() // a first key lengthens the turn
	}
	w.nodes = start + h.proof.Nodes - before
	h.nodes += h.proof.Nodes - before
}

// tooCostly reports that finishing the proof of a known mate is not worth the wait.
func (h *mateHunt) tooCostly(nodes uint64, seen int) bool {
	if h.task.Keys == 1 {
		return max(float64(nodes), h.prover.Forecast(seen-1)) > shortestNodes
	}
	return max(float64(nodes), h.prover.Forecast(seen)) > keysNodes
}

// hasHadShare gives the prover most of the nodes while its end is in sight, and
// otherwise few.
func (h *mateHunt) hasHadShare(proved, searched uint64) bool {
	const ratio, horizon = 4, 50
	if h.prover.Forecast(h.task.Within) <= keysNodes+horizon*float64(searched) {
		return proved > ratio*searched+leastSearchNodes
	}
	return proved > searched/ratio
}

// putKeysFirst replaces the search's lines with the proved ones, as far as they go.
func (h *mateHunt) putKeysFirst(searched []Line, p *Params) []Line {
	lines := make([]Line, 0, len(searched))
	for _, pv := range h.proof.Keys {
		score := Score(mate - len(pv))
		if h.task.Defend {
			score = -score
		}
		lines = append(lines, Line{
			Depth: searched[0].Depth, SelDepth: len(pv), Score: score, Centipawns: p.Centipawns(score), Bound: Exact, PV: slices.Clone(pv),
			DTZ: h.job.rankedMove(&finding{pv: pv}).DTZ,
		})
	}
	keys := lines
	for _, line := range searched {
		if slices.ContainsFunc(keys, func(key Line) bool { return key.PV[0] == line.PV[0] }) {
			continue
		}
		// Keys are found best first, so no other move can beat the last.
		if len(keys) > 0 && line.Score > keys[len(keys)-1].Score {
			line.Score, line.Centipawns, line.Bound = keys[len(keys)-1].Score, keys[len(keys)-1].Centipawns, Upper
		}
		lines = append(lines, line)
	}
	return lines[:len(searched)]
}
