package train

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"halftwist/internal/framing"
	"halftwist/internal/safefile"
)

// A checkpoint frames a header, from version 2 a setName, and the model's floats as
// they lie in memory.
type checkpointHeader struct {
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
	// A checkpoint has the last version only if it has layer stacks.
	plainVersion, layeredVersion = 2, 3
)

var checkpointFormat = framing.Format{Magic: "HTWSCKPT", Name: "a halftwist checkpoint", Newest: layeredVersion}

func (m *model) memory() []any {
	parts := []any{framing.Bytes(m.biases[:]), framing.Bytes(m.biasMoments[:])}
	for _, s := range m.slabs {
		parts = append(parts, framing.Bytes(s.weights), framing.Bytes(s.moments),
			framing.Bytes(s.sharedSteps), framing.Bytes(s.sharedMoments), framing.Bytes(s.outputWeights), framing.Bytes(s.outputMoments))
	}
	for _, h := range m.layerStacks {
		for _, layer := range h.layers() {
			parts = append(parts, framing.Bytes(layer.weights.all), framing.Bytes(layer.moments))
		}
	}
	return parts
}

func (m *model) writeCheckpoint(w io.Writer, step int64) error {
	version := uint32(plainVersion)
	if m.layered {
		version = layeredVersion
	}
	headers := []any{checkpointHeader{uint32(m.Width), m.KingBuckets, step}, nameOf(m.name)}
	return checkpointFormat.Write(w, version, append(headers, m.memory()...)...)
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
	r, err := checkpointFormat.NewReader(file)
	if err != nil {
		return 0, err
	}
	var h checkpointHeader
	name := nameOf(firstFeatureSet)
	if err = r.Read(&h); err == nil && r.Version > 1 {
		err = r.Read(&name)
	}
	switch {
	case err != nil:
		return 0, err
	case name != nameOf(m.name):
		return 0, fmt.Errorf("it is for a network with other inputs, %q", bytes.TrimRight(name[:], "\x00"))
	case (r.Version == layeredVersion) != m.layered:
		return 0, errors.New("it is for a network with the other kind of output layers")
	case int(h.Width) != m.Width || h.KingBuckets != m.KingBuckets:
		return 0, fmt.Errorf("it is for a network of another shape, %d wide", h.Width)
	case h.Step < 0:
		return 0, errors.New("it is damaged: it has taken fewer than no steps")
	}
	if err := r.Read(m.memory()...); err != nil {
		return 0, err
	}
	return h.Step, r.End()
}
