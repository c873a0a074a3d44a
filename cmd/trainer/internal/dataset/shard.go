package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"unsafe"

	"halftwist/position/safefile"
)

// A shard is the magic, a version and a count of records, then the records in
// blocks, each followed by its CRC-32. Numbers are little-endian uint32s.
const (
	// Extension ends the name of every shard.
	Extension = ".htd"
	// BlockRecords is the size of every block but a shard's last.
	BlockRecords = 512

	magic        = "HTWSDATA"
	version      = 1
	headerSize   = len(magic) + 8
	recordSize   = len(Record{})
	checksumSize = 4
	blockSize    = BlockRecords*recordSize + checksumSize
)

func bytesOf(records []Record) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*recordSize)
}

// WriteShard shuffles the records and writes them. The file appears whole or not at all.
func WriteShard(path string, records []Record, random *rand.Rand) error {
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	return safefile.Write(path, func(w io.Writer) error {
		data := binary.LittleEndian.AppendUint32([]byte(magic), version)
		_, err := w.Write(binary.LittleEndian.AppendUint32(data, uint32(len(records))))
		for start := 0; start < len(records) && err == nil; start += BlockRecords {
			data = append(data[:0], bytesOf(records[start:min(start+BlockRecords, len(records))])...)
			_, err = w.Write(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
		}
		return err
	})
}

type shard struct {
	path    string
	records int
}

func (s shard) blocks() int { return (s.records + BlockRecords - 1) / BlockRecords }

// ShardRecords returns how many records a shard holds.
func ShardRecords(path string) (int, error) {
	s, err := openShard(path)
	return s.records, err
}

func openShard(path string) (shard, error) {
	file, err := os.Open(path)
	if err != nil {
		return shard{}, err
	}
	defer func() { _ = file.Close() }()
	var header [headerSize]byte
	if _, err := io.ReadFull(file, header[:]); err != nil || string(header[:len(magic)]) != magic {
		return shard{}, fmt.Errorf("%s is not halftwist training data", path)
	}
	if found := binary.LittleEndian.Uint32(header[len(magic):]); found != version {
		return shard{}, fmt.Errorf("%s has format version %d, and this trainer reads %d", path, found, version)
	}
	s := shard{path, int(binary.LittleEndian.Uint32(header[len(magic)+4:]))}
	size, err := file.Seek(0, io.SeekEnd)
	if want := int64(headerSize + s.records*recordSize + s.blocks()*checksumSize); err == nil && size != want {
		err = fmt.Errorf("%s is damaged: it has %d bytes, and its header promises %d", path, size, want)
	}
	return s, err
}

// appendBlock opens the file each time, since a set may have more shards than
// a process may keep open.
func (s shard) appendBlock(records []Record, block int) ([]Record, error) {
	file, err := os.Open(s.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	start, count := len(records), min(BlockRecords, s.records-block*BlockRecords)
	// One more record makes room for the checksum.
	records = append(records, make([]Record, count+1)...)
	data := bytesOf(records[start:])[:count*recordSize+checksumSize]
	_, err = file.ReadAt(data, int64(headerSize)+int64(block)*int64(blockSize))
	if err == nil && crc32.ChecksumIEEE(data[:count*recordSize]) != binary.LittleEndian.Uint32(data[count*recordSize:]) {
		err = errors.New("wrong checksum")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged in block %d: %w", s.path, block, err)
	}
	return records[:start+count], nil
}
