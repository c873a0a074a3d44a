package train

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"unsafe"

	"halftwist/internal/safefile"
)

// A checkpoint is a header, from version 2 a setName, the model's floats as they lie
// in memory, and the CRC-32 of all that. Like every machine that halftwist is built
// for, it is little-endian.
type checkpointHeader struct {
	Magic       [8]byte
	Version     uint32
	Width       uint32
	KingBuckets [32]uint8
	// Step is the number of steps taken.
	Step int64
}

// setName is the feature set's name, padded with zeros.
type setName [32]byte

func nameOf(featureSet string) (name setName) {
	copy(name[:], featureSet)
	return name
}

const (
	// firstFeatureSet is that of every checkpoint of version 1.
	firstFeatureSet = "chess-men"
	checkpointMagic = "HTWSCKPT"
	// A checkpoint has the last version only if its heads are layered.
	plainVersion, layeredVersion = 2, 3
)

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

func (m *model) memory() [][]byte {
	parts := [][]byte{bytesOf(m.biases[:]), bytesOf(m.biasMoments[:])}
	for _, s := range m.slabs {
		parts = append(parts, bytesOf(s.weights), bytesOf(s.moments),
			bytesOf(s.sharedSteps), bytesOf(s.sharedMoments), bytesOf(s.heads), bytesOf(s.headMoments))
	}
	for _, h := range m.layeredHeads {
		for _, layer := range h.layers() {
			parts = append(parts, bytesOf(layer.weights.all), bytesOf(layer.moments))
		}
	}
	return parts
}

func (m *model) save(path string, step int64) error {
	version := uint32(plainVersion)
	if m.layered {
		version = layeredVersion
	}
	return safefile.Write(path, func(file io.Writer) error {
		checksum := crc32.NewIEEE()
		w := io.MultiWriter(file, checksum)
		err := binary.Write(w, binary.LittleEndian,
			checkpointHeader{[8]byte([]byte(checkpointMagic)), version, uint32(m.Width), m.KingBuckets, step})
		name := nameOf(m.name)
		for _, part := range append([][]byte{name[:]}, m.memory()...) {
			if err == nil {
				_, err = w.Write(part)
			}
		}
		return errors.Join(err, binary.Write(file, binary.LittleEndian, checksum.Sum32()))
	})
}

// restore loads a checkpoint, if there is one, and returns the steps it has taken.
func (m *model) restore(path string) (step int64, err error) {
	file, err := safefile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	if step, err = m.readCheckpoint(bufio.NewReader(file)); err != nil {
		return 0, fmt.Errorf("cannot go on from %s: %w", path, err)
	}
	m.round()
	return step, nil
}

func (m *model) readCheckpoint(file io.Reader) (step int64, err error) {
	checksum := crc32.NewIEEE()
	r := io.TeeReader(file, checksum)
	var h checkpointHeader
	name := nameOf(firstFeatureSet)
	switch err := binary.Read(r, binary.LittleEndian, &h); {
	case err != nil || string(h.Magic[:]) != checkpointMagic:
		return 0, errors.New("it is not a halftwist checkpoint")
	case h.Version < 1 || h.Version > layeredVersion:
		return 0, fmt.Errorf("it has format version %d, and this trainer reads up to %d", h.Version, layeredVersion)
	case h.Version > 1 && binary.Read(r, binary.LittleEndian, &name) != nil:
		return 0, errors.New("it is cut short")
	case name != nameOf(m.name):
		return 0, fmt.Errorf("it is for a network with other inputs, %q", bytes.TrimRight(name[:], "\x00"))
	case (h.Version == layeredVersion) != m.layered:
		return 0, errors.New("it is for a network with the other kind of heads")
	case int(h.Width) != m.Width || h.KingBuckets != m.KingBuckets:
		return 0, fmt.Errorf("it is for a network of another shape, %d wide", h.Width)
	}
	for _, part := range m.memory() {
		if _, err := io.ReadFull(r, part); err != nil {
			return 0, errors.New("it is cut short")
		}
	}
	var stored uint32
	if binary.Read(file, binary.LittleEndian, &stored) != nil || stored != checksum.Sum32() || h.Step < 0 {
		return 0, errors.New("it is damaged: the checksum is wrong")
	}
	return h.Step, nil
}
