package nnue

import (
	"unsafe"

	"halftwist/eval"
	"halftwist/internal/memory"
	"halftwist/position"
)

// frame is both sides' accumulators at one ply.
type frame struct {
	known bool
	// Each of accumulators is own, or if no row changed an earlier frame's.
	accumulators, own [2]*int16
}

// evaluator brings its accumulators up to date only when a score is asked for.
type evaluator struct {
	network *Network
	kernels kernels
	// tracker and refreshCache wait for the first board, which supplies the feature set.
	tracker      eval.FeatureTracker
	refreshCache []int16
	state        *position.State
	frames       [eval.MaxLine + 1]frame
	deltas       [2]eval.Delta
	work         *layerWork
}

// NewEvaluator returns an evaluator for one thread. It follows only boards for
// which FeatureSet gives no error.
func (n *Network) NewEvaluator() eval.Evaluator { return n.newEvaluator(fastestKernels(n.Width)) }

func (n *Network) newEvaluator(k kernels) *evaluator {
	e := &evaluator{network: n, kernels: k}
	if n.Layered() {
		e.work = &memory.Aligned[layerWork](1)[0]
	}
	memory := memory.Aligned[int16](2 * len(e.frames) * n.Width)
	for i := range 2 * len(e.frames) {
		e.frames[i/2].own[i%2] = &memory[i*n.Width]
	}
	return e
}

// Knows implements eval.Specialist.
func (e *evaluator) Knows(pos position.Position) bool {
	_, err := e.network.FeatureSet(pos)
	return err == nil
}

// Reset implements eval.Evaluator.
func (e *evaluator) Reset(root position.Position) {
	if e.tracker == nil {
		set, err := e.network.FeatureSet(root)
		if err != nil {
			panic("the network does not suit this board: " + err.Error())
		}
		e.tracker, e.refreshCache = set.NewTracker(), memory.Aligned[int16](set.Layout().CacheEntries*e.network.Width)
	}
	e.state = root.State()
	e.tracker.Reset(root, &e.deltas)
	e.build(&e.frames[0], nil)
}

// Evaluate implements eval.Evaluator.
func (e *evaluator) Evaluate(line []position.Change) int {
	for known := e.lastKnown(line); known < len(line); {
		ply := e.tracker.Advance(line, known, &e.deltas)
		e.build(&e.frames[ply], &e.frames[known])
		known = ply
	}
	accumulators, mover := &e.frames[len(line)].accumulators, e.state.Turn&1
	return int(min(max(e.weigh(accumulators[mover], accumulators[mover^1], e.tracker.OutputBucket()), -eval.Limit), eval.Limit))
}

func (e *evaluator) weigh(ours, theirs *int16, bucket int) int64 {
	n := e.network
	if n.Layered() {
		total := e.kernels.layers(ours, theirs, &n.first[bucket*2*n.Width/4], &n.later[bucket], e.work, n.Width)
		return (int64(total) + int64(n.biases[bucket])) * eval.Scale / laterSumUnit
	}
	total := e.kernels.output(ours, theirs, &n.outputs[bucket*2*n.Width], n.Width)
	return (int64(total) + int64(n.biases[bucket])*InputUnit) * eval.Scale / (InputUnit * InputUnit * OutputUnit)
}

// lastKnown forgets the accumulators of the plies that have been played anew, and returns
// the last ply of the line that has any.
func (e *evaluator) lastKnown(line []position.Change) (ply int) {
	for ply = len(line); ply > 0 && !line[ply-1].Seen; ply-- {
		line[ply-1].Seen, e.frames[ply].known = true, false
	}
	for !e.frames[ply].known {
		ply--
	}
	return ply
}

// build fills a frame as e.deltas says.
func (e *evaluator) build(f, earlier *frame) {
	n := e.network
	bucketed, common := unsafe.SliceData(n.bucketed), unsafe.SliceData(n.common)
	f.known, f.accumulators = true, f.own
	if e.kernels.updateBoth != nil && alike(&e.deltas[0], &e.deltas[1]) {
		e.kernels.updateBoth(&f.own, &earlier.accumulators, bucketed, common, (*[2]delta)(unsafe.Pointer(&e.deltas)), n.Width)
		return
	}
	for side := range f.accumulators {
		switch rows := (*delta)(&e.deltas[side]); {
		case rows.CacheEntry != eval.FromKnown:
			cached := e.refreshCache[rows.CacheEntry*n.Width:][:n.Width]
			e.kernels.update(&cached[0], &cached[0], bucketed, common, rows, n.Width)
			copy(unsafe.Slice(f.accumulators[side], n.Width), cached)
		case rows.Bucketed.Added.Count|rows.Bucketed.Removed.Count|rows.Common.Added.Count|rows.Common.Removed.Count == 0:
			f.accumulators[side] = earlier.accumulators[side]
		default:
			e.kernels.update(f.accumulators[side], earlier.accumulators[side], bucketed, common, rows, n.Width)
		}
	}
}

// alike reports whether two deltas both follow a move, by lists of equal lengths.
func alike(a, b *eval.Delta) bool {
	return (a.CacheEntry^eval.FromKnown)|(b.CacheEntry^eval.FromKnown)|
		(a.Bucketed.Added.Count^b.Bucketed.Added.Count)|(a.Bucketed.Removed.Count^b.Bucketed.Removed.Count)|
		(a.Common.Added.Count^b.Common.Added.Count)|(a.Common.Removed.Count^b.Common.Removed.Count) == 0 && a.Bucketed.Added.Count != 0
}
