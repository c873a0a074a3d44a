package eval

import "halftwist/position"

// OutputBuckets is the number of output layers, of which a FeatureSet picks one for each position.
const OutputBuckets = 8

// FeatureBoard is a position that a network can judge.
type FeatureBoard interface {
	position.Position
	// FeatureSet returns the set of that name, or an error if the game has none.
	// zones numbers the zone of each of 32 cases, which the set defines.
	FeatureSet(name string, zones [32]uint8) (FeatureSet, error)
	// AppendPacked appends the position as training data keeps it, turned so that
	// White is to move. All positions of a game take the same number of bytes.
	AppendPacked(data []byte) []byte
}

// FeatureSet is one way to see a game. It is safe for concurrent use. A name always
// stands for the same rows, since files keep it.
type FeatureSet interface {
	Layout() FeatureLayout
	NewTracker() FeatureTracker
	// Describe lists all rows of a packed position as Added, the mover's view
	// first. Each view has a zoned row. ok is false if the position is impossible.
	Describe(packed []byte, views *[2]Delta) (head int, ok bool)
}

// FeatureLayout gives the sizes of a FeatureSet.
type FeatureLayout struct {
	// ZoneRows is the number of rows in each zone. Zone z's start at z*ZoneRows.
	ZoneRows   int
	CommonRows int
	// Slots is the number of spare sums that a FeatureTracker may name.
	Slots int
}

// FeatureTracker follows one thread's board, and lists only the rows that change. It
// gives White's view first.
type FeatureTracker interface {
	// Reset makes the board's position the root, and describes it from slots.
	Reset(root position.Position, views *[2]Delta)
	// Advance describes the position after line[:ply], for a ply of its choice
	// beyond known. The position after line[:known] has been described before.
	Advance(line []position.Change, known int, views *[2]Delta) (ply int)
	// Head returns the head of the board's present position.
	Head() int
}

// Delta tells how to get one side's sum from an earlier one.
type Delta struct {
	// Slot is FromKnown, or names the spare sum to start from, which then keeps
	// the result. Spare sums start at zero.
	Slot          int
	Zoned, Common RowChanges
}

// FromKnown is the Slot of a Delta that starts from the side's sum at the known ply.
const FromKnown = -1

// Start empties the lists, and sets the Slot.
func (d *Delta) Start(slot int) {
	d.Slot = slot
	d.Zoned.Added.Count, d.Zoned.Removed.Count, d.Common.Added.Count, d.Common.Removed.Count = 0, 0, 0, 0
}

// RowChanges lists rows to add and rows to subtract.
type RowChanges struct{ Added, Removed RowList }

// RowList holds more rows than any view has.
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
