package eval

import "halftwist/position"

// A game shows itself to a network as the rows of weights that each side's
// accumulator sums. Each perspective lies in one king bucket, which has bucketed
// rows of its own. Common rows serve all buckets. Their weights are small, which
// suits facts that are many and change often.

// OutputBuckets is the number of output layers, of which a FeatureSet picks one for each position.
const OutputBuckets = 8

// FeatureBoard is a position that a network can judge.
type FeatureBoard interface {
	position.Position
	// FeatureSet returns the set of that name, or an error if the game has none.
	// kingBuckets numbers the king bucket of each of 32 cases, which the set defines.
	FeatureSet(name string, kingBuckets [32]uint8) (FeatureSet, error)
	// AppendPacked appends the position as training data keeps it, turned so that
	// White is to move. All positions of a game take the same number of bytes.
	AppendPacked(data []byte) []byte
}

// FeatureSet is one way to see a game. It is safe for concurrent use. A name always
// stands for the same rows, since files keep it.
type FeatureSet interface {
	Layout() FeatureLayout
	NewTracker() FeatureTracker
	// Describe lists all rows of a packed position as Added, the mover's
	// perspective first. Each has a bucketed row. ok is false if the position is impossible.
	Describe(packed []byte, perspectives *[2]Delta) (outputBucket int, ok bool)
}

// FeatureLayout gives the sizes of a FeatureSet.
type FeatureLayout struct {
	// BucketRows is the number of rows in each king bucket. Bucket b's start at b*BucketRows.
	BucketRows int
	CommonRows int
	// CacheEntries is the number of accumulators in the refresh cache.
	CacheEntries int
}

// FeatureTracker follows one thread's board, and lists only the rows that change. It
// gives White's perspective first.
type FeatureTracker interface {
	// Reset makes the board's position the root, and describes it from the refresh cache.
	Reset(root position.Position, perspectives *[2]Delta)
	// Advance describes the position after line[:ply], for a ply of its choice
	// beyond known. The position after line[:known] has been described before.
	Advance(line []position.Change, known int, perspectives *[2]Delta) (ply int)
	// OutputBucket returns the output bucket of the board's present position.
	OutputBucket() int
}

// Delta tells how to get one side's accumulator from an earlier one.
type Delta struct {
	// CacheEntry is FromKnown, or names the entry of the refresh cache to start
	// from, which then keeps the result. Entries start at zero.
	CacheEntry       int
	Bucketed, Common RowChanges
}

// FromKnown is the CacheEntry of a Delta that starts from the side's accumulator at the known ply.
const FromKnown = -1

// Start empties the lists, and sets the CacheEntry.
func (d *Delta) Start(cacheEntry int) {
	d.CacheEntry = cacheEntry
	d.Bucketed.Added.Count, d.Bucketed.Removed.Count, d.Common.Added.Count, d.Common.Removed.Count = 0, 0, 0, 0
}

// RowChanges lists rows to add and rows to subtract.
type RowChanges struct{ Added, Removed RowList }

// RowList holds more rows than any perspective has.
type RowList struct {
	Count int
	Rows  [512]uint16
}

// Add appends a row.
func (l *RowList) Add(row uint16) {
	l.Rows[uint(l.Count)%uint(len(l.Rows))] = row
	l.Count++
}

// All returns the rows.
func (l *RowList) All() []uint16 { return l.Rows[:l.Count] }
