package facts

import (
	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius/internal/layout"
)

// tracker keeps a sheet for each ply, and lists the facts in which two differ.
type tracker struct {
	reaches [2]layout.Reach
	pieces  *layout.Layout
	state   *position.State
	sheets  [eval.MaxLine + 1]sheet
}

// Reset implements eval.FeatureTracker. The refresh cache holds the last root's.
func (t *tracker) Reset(root position.Position, perspectives *[2]eval.Delta) {
	earlier := t.sheets[0]
	t.pieces, t.state, t.sheets[0] = root.(layout.Board).Layout(), root.State(), sheet{}
	perspectives[position.White].Start(0)
	perspectives[position.Black].Start(1)
	t.describe(&t.sheets[0], &earlier, perspectives)
}

// Advance implements eval.FeatureTracker. It goes to the end of the line in one step.
func (t *tracker) Advance(line []position.Change, known int, perspectives *[2]eval.Delta) int {
	s, earlier := &t.sheets[len(line)], &t.sheets[known]
	*s = *earlier
	perspectives[position.White].Start(eval.FromKnown)
	perspectives[position.Black].Start(eval.FromKnown)
	t.describe(s, earlier, perspectives)
	return len(line)
}

func (t *tracker) describe(s, earlier *sheet, perspectives *[2]eval.Delta) {
	s.update(t.pieces, t.state.Turn, t.state.PawnKey, &t.reaches)
	s.listChanges(earlier, perspectives)
	t.pieces.NoteThreats(t.state, &t.reaches)
}

// OutputBucket implements eval.FeatureTracker.
func (t *tracker) OutputBucket() int { return outputBucket(t.pieces, t.state.Turn) }
