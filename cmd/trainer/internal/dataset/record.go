// Package dataset stores labelled positions of any game: a folder of shards, each
// shuffled as it is written, so that blocks drawn at random from all of them
// make a well-mixed batch without the set ever being in memory.
package dataset

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"halftwist/position"
)

// Record is a position as its board packs it, then the mover's score (16 bits),
// the game's result, and a spare zero byte.
type Record []byte

const labelSize = 4

// Packed returns the position.
func (r Record) Packed() []byte { return r[:len(r)-labelSize] }

// Score returns the label, in eval.Scale's units.
func (r Record) Score() int { return int(int16(binary.LittleEndian.Uint16(r[len(r)-labelSize:]))) }

// SetResult records what the mover went on to score in the game.
func (r Record) SetResult(share position.Share) { r[len(r)-2] = byte(share) + 1 }

// Result returns what the mover went on to score, if that is known.
func (r Record) Result() (share position.Share, known bool) {
	share = position.Share(r[len(r)-2] - 1)
	return share, share <= position.Win
}

// Records is a list of one game's records, which all have one size. Its zero
// value is empty.
type Records struct {
	size int
	data []byte
}

// Add appends a packed position with the mover's score, and returns its record.
func (r *Records) Add(packed []byte, score int) Record {
	r.size = len(packed) + labelSize
	r.data = binary.LittleEndian.AppendUint16(append(r.data, packed...), uint16(min(max(score, -math.MaxInt16), math.MaxInt16)))
	r.data = append(r.data, 0, 0)
	return r.data[len(r.data)-r.size:]
}

// Len returns the number of records.
func (r *Records) Len() int { return len(r.data) / max(r.size, 1) }

// At returns a record, which is valid until the list grows.
func (r *Records) At(i int) Record { return r.data[i*r.size:][:r.size] }

// Truncate keeps only the first records.
func (r *Records) Truncate(count int) { r.data = r.data[:count*r.size] }

func (r *Records) shuffle(random *rand.Rand) {
	spare := make(Record, r.size)
	random.Shuffle(r.Len(), func(i, j int) {
		copy(spare, r.At(i))
		copy(r.At(i), r.At(j))
		copy(r.At(j), spare)
	})
}
