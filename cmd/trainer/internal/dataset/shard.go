package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"halftwist/internal/safefile"
)

// A shard is a header, from version 2 a kind, and then the records in blocks, each
// followed by its CRC-32. Numbers are little-endian.
type header struct {
	Magic            [8]byte
	Version, Records uint32
}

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

	magic         = "HTWSDATA"
	version       = 2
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
// can hold them. The file appears whole or not at all.
func WriteShard(path, game string, records *Records, random *rand.Rand) error {
	records.shuffle(random)
	return safefile.Write(path, func(w io.Writer) (err error) {
		h := header{[8]byte([]byte(magic)), 1, uint32(records.Len())}
		parts := []any{&h}
		if k := newKind(game, records.size); k != firstKind {
			h.Version, parts = version, append(parts, k)
		}
		for block := range slices.Chunk(records.data, BlockRecords*records.size) {
			parts = append(parts, block, crc32.ChecksumIEEE(block))
		}
		for i := 0; i < len(parts) && err == nil; i++ {
			err = binary.Write(w, binary.LittleEndian, parts[i])
		}
		return err
	})
}

type shard struct {
	kind
	path    string
	records int
	// start is where the first block lies.
	start int64
}

func (s shard) blocks() int { return (s.records + BlockRecords - 1) / BlockRecords }

// ShardRecords returns how many records a shard holds.
func ShardRecords(path string) (int, error) {
	s, err := openShard(path)
	return s.records, err
}

func openShard(path string) (shard, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return shard{}, err
	}
	defer func() { _ = file.Close() }()
	var h header
	if binary.Read(file, binary.LittleEndian, &h) != nil || string(h.Magic[:]) != magic {
		return shard{}, fmt.Errorf("%s is not halftwist training data", path)
	}
	s := shard{firstKind, path, int(h.Records), int64(binary.Size(h))}
	switch {
	case h.Version == 1:
	case h.Version != version:
		return shard{}, fmt.Errorf("%s has format version %d, and this trainer reads up to %d", path, h.Version, version)
	case binary.Read(file, binary.LittleEndian, &s.kind) != nil || s.RecordSize <= labelSize || s.RecordSize > maxRecordSize:
		return shard{}, fmt.Errorf("%s is damaged in its header", path)
	default:
		s.start += int64(binary.Size(s.kind))
	}
	size, err := file.Seek(0, io.SeekEnd)
	if want := s.start + int64(s.records)*int64(s.RecordSize) + int64(s.blocks()*crc32.Size); err == nil && size != want {
		err = fmt.Errorf("%s is damaged: it has %d bytes, and its header promises %d", path, size, want)
	}
	return s, err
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
	records.data = slices.Grow(records.data, length+crc32.Size)
	data := records.data[len(records.data):][:length+crc32.Size]
	_, err = file.ReadAt(data, s.start+int64(block)*int64(BlockRecords*records.size+crc32.Size))
	if err == nil && crc32.ChecksumIEEE(data[:length]) != binary.LittleEndian.Uint32(data[length:]) {
		err = errors.New("wrong checksum")
	}
	if err != nil {
		return fmt.Errorf("%s is damaged in block %d: %w", s.path, block, err)
	}
	records.data = records.data[:len(records.data)+length]
	return nil
}
