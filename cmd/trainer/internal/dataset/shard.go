package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"halftwist/internal/framing"
	"halftwist/internal/safefile"
)

// A shard has the count of its records, from version 2 a kind, and then the records in
// blocks, each with a checksum of its own.
var format = framing.Format{Magic: "HTWSDATA", Name: "halftwist training data", Newest: 2}

// kind tells whose records a shard holds.
type kind struct {
	// Game is a variant's name, padded with zeros.
	Game       [28]byte
	RecordSize uint32
}

const (
	// Extension ends the name of every shard.
	Extension = ".htd"
	// BlockRecords is the size of every block but a shard's last.
	BlockRecords = 512

	maxRecordSize = 4096
)

func newKind(game string, recordSize int) (k kind) {
	copy(k.Game[:], game)
	k.RecordSize = uint32(recordSize)
	return k
}

func (k kind) game() string { return strings.TrimRight(string(k.Game[:]), "\x00") }

// firstKind is that of every shard of version 1.
var firstKind = newKind("chess", 28)

// WriteShard shuffles a game's records and writes them, in the oldest version that
// can hold them.
func WriteShard(w io.Writer, game string, records *Records, random *rand.Rand) error {
	records.shuffle(random)
	count := uint32(records.Len())
	header := binary.LittleEndian.AppendUint32(format.Head(1), count)
	if k := newKind(game, records.size); k != firstKind {
		header, _ = binary.Append(binary.LittleEndian.AppendUint32(format.Head(2), count), binary.LittleEndian, k) // it has a fixed size
	}
	_, err := w.Write(header)
	for block := range slices.Chunk(records.data, BlockRecords*records.size) {
		if err == nil {
			err = framing.WriteBlock(w, block)
		}
	}
	return err
}

// GrowShard writes a shard to a path that is named after its source, unless the one
// there has as many records. A file that is no shard is refused, and a damaged shard
// replaced. fill is called only if there is work to do, and no other writer.
func GrowShard(path string, records int, fill func(io.Writer) error) error {
	if held, err := openShard(path); err == nil && held.records >= records {
		return nil
	} else if framing.Unknown(err) {
		return fmt.Errorf("%w: move it away", err)
	}
	return safefile.Write(path, fill)
}

type shard struct {
	kind
	path    string
	records int
	// start is where the first block lies.
	start int64
}

func (s shard) blocks() int { return (s.records + BlockRecords - 1) / BlockRecords }

func openShard(path string) (shard, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return shard{}, err
	}
	defer func() { _ = file.Close() }()
	s := shard{kind: firstKind, path: path}
	if err := s.readHeader(file); err != nil {
		return shard{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	size, err := file.Seek(0, io.SeekEnd)
	if want := s.start + int64(s.records)*int64(s.RecordSize) + int64(s.blocks()*framing.ChecksumBytes); err == nil && size != want {
		err = fmt.Errorf("%s is damaged: it has %d bytes, and its header promises %d", path, size, want)
	}
	return s, err
}

func (s *shard) readHeader(file io.Reader) error {
	r, err := format.NewReader(file)
	if err != nil {
		return err
	}
	var records uint32
	err = r.Read(&records)
	s.records, s.start = int(records), int64(framing.HeadBytes+binary.Size(records))
	if err == nil && r.Version > 1 {
		err, s.start = r.Read(&s.kind), s.start+int64(binary.Size(s.kind))
	}
	if err == nil && (s.RecordSize <= labelSize || s.RecordSize > maxRecordSize) {
		return errors.New("it is damaged in its header")
	}
	return err
}

// appendBlock opens the file each time, since a set may have more shards than
// a process may keep open.
func (s shard) appendBlock(records *Records, block int) error {
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	records.size = int(s.RecordSize)
	length := min(BlockRecords, s.records-block*BlockRecords) * records.size
	records.data = slices.Grow(records.data, length+framing.ChecksumBytes)
	data := records.data[len(records.data):][:length+framing.ChecksumBytes]
	_, err = file.ReadAt(data, s.start+int64(block)*int64(BlockRecords*records.size+framing.ChecksumBytes))
	if err == nil {
		_, err = framing.CheckBlock(data)
	}
	if err != nil {
		return fmt.Errorf("cannot read block %d of %s: %w", block, s.path, err)
	}
	records.data = records.data[:len(records.data)+length]
	return nil
}
