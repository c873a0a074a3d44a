package framing

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"unsafe"
)

const (
	magicBytes = 8
	// HeadBytes is the size of the magic word and the version.
	HeadBytes = magicBytes + 4
	// ChecksumBytes is the size of a checksum.
	ChecksumBytes = crc32.Size
)

var (
	// ErrForeign is wrapped in the error for a file that lacks the magic word.
	ErrForeign = errors.New("it is not")

	errVersion  = errors.New("it has format version")
	errCutShort = errors.New("it is damaged: it is cut short")
	errTooLong  = errors.New("it is damaged: it goes on past its end")
	errChecksum = errors.New("it is damaged: the checksum is wrong")
)

// Unknown reports whether an error tells of a file of another kind or version, which
// may be of worth to someone, and not of a damaged one.
func Unknown(err error) bool { return errors.Is(err, ErrForeign) || errors.Is(err, errVersion) }

// Format is one kind of file.
type Format struct {
	Magic string
	// Name completes "it is not", as "a Möbius book" does.
	Name string
	// Newest is the latest version. All from 1 up to it are read.
	Newest uint32
}

// Head returns the start of a file.
func (f Format) Head(version uint32) []byte {
	return binary.LittleEndian.AppendUint32([]byte(f.Magic), version)
}

// Write writes a whole file. Each part is bytes, or has a fixed size.
func (f Format) Write(w io.Writer, version uint32, parts ...any) error {
	return WriteBlock(w, append([]any{f.Head(version)}, parts...)...)
}

// WriteBlock writes some parts, and then their checksum.
func WriteBlock(w io.Writer, parts ...any) error {
	checksum := crc32.NewIEEE()
	summed := io.MultiWriter(w, checksum)
	for _, part := range parts {
		if err := binary.Write(summed, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, checksum.Sum32())
}

// CheckBlock returns what WriteBlock wrote without the checksum, if that is right.
func CheckBlock(block []byte) ([]byte, error) {
	end := len(block) - ChecksumBytes
	switch {
	case end < 0:
		return nil, errCutShort
	case crc32.ChecksumIEEE(block[:end]) != binary.LittleEndian.Uint32(block[end:]):
		return nil, errChecksum
	}
	return block[:end], nil
}

// Reader reads a file's parts in turn.
type Reader struct {
	Version uint32

	source   io.Reader
	checksum hash.Hash32
}

// NewReader reads the magic word and the version, and no more, so a huge file of
// another kind is refused at once.
func (f Format) NewReader(source io.Reader) (*Reader, error) {
	r := &Reader{source: source, checksum: crc32.NewIEEE()}
	var magic [magicBytes]byte
	switch err := r.Read(magic[:]); {
	case err != nil && !errors.Is(err, errCutShort):
		return nil, err
	case string(magic[:]) != f.Magic:
		return nil, fmt.Errorf("%w %s", ErrForeign, f.Name)
	}
	if err := r.Read(&r.Version); err != nil {
		return nil, err
	}
	if r.Version < 1 || r.Version > f.Newest {
		return nil, fmt.Errorf("%w %d, and this halftwist reads up to version %d", errVersion, r.Version, f.Newest)
	}
	return r, nil
}

// Read fills each part: bytes, or a pointer to or slice of values of a fixed size.
func (r *Reader) Read(parts ...any) (err error) {
	summed := io.TeeReader(r.source, r.checksum)
	for i := 0; i < len(parts) && err == nil; i++ {
		if data, isBytes := parts[i].([]byte); isBytes {
			_, err = io.ReadFull(summed, data) // binary.Read would take a copy of all the weights
		} else {
			err = binary.Read(summed, binary.LittleEndian, parts[i])
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}

// End checks that the right checksum follows, and nothing else.
func (r *Reader) End() error {
	_, err := r.Rest(0)
	return err
}

// Rest returns what lies before the checksum, if that is right, and if there are at
// most limit bytes.
func (r *Reader) Rest(limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r.source, int64(limit)+ChecksumBytes+1))
	end := len(data) - ChecksumBytes
	switch {
	case err != nil:
		return nil, err
	case end < 0:
		return nil, errCutShort
	case end > limit:
		return nil, errTooLong
	case crc32.Update(r.checksum.Sum32(), crc32.IEEETable, data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errChecksum
	}
	return data[:end], nil
}

// Bytes returns the memory of some numbers, which is little-endian on every machine
// that halftwist is built for.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}
