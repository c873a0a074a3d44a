package safefile

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// Mode is what the user asked to have done with a file that exists.
type Mode uint8

const (
	// Create refuses a file that holds anything.
	Create Mode = iota
	// Replace keeps the old contents until Commit or Rewrite.
	Replace
	// Append adds to the end.
	Append
	// Join is Append for a file that others may be adding to. See File.Share.
	Join
)

// The causes for which a file is refused. They come inside an *fs.PathError.
var (
	ErrExists   = errors.New("it exists already")
	ErrInUse    = errors.New("another halftwist is writing to it: let that one end, or choose another file")
	ErrReadOnly = errors.New("it is read-only")

	errNotPlain = errors.New("it is a folder, a pipe or a device, not a plain file")
	errFolder   = errors.New("it is a folder")
)

// Open opens a plain file for reading, so that no pipe keeps the reader waiting.
// Its errors are an *fs.PathError.
func Open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: path, Err: errNotPlain}
	}
	return os.Open(path)
}

// Write replaces the file at path with what fill writes, or leaves it as it was.
// The file is claimed before fill is called, so fill may do long work, and may read
// the old contents with no fear that another writer comes between.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Claim(path, Replace)
	if err != nil {
		return err
	}
	return errors.Join(f.Rewrite(fill), f.Close())
}

// File is a claimed output. It is safe for concurrent use.
type File struct {
	name   string // as the caller gave it
	target string // with links followed; empty for a pipe or a device
	lock   *lock

	mu       sync.Mutex
	mode     Mode
	out      *os.File // opened at the first write
	drafting bool     // out is the draft
}

// Claim checks that path can be written as mode asks, and keeps other writers out
// until Close. It changes nothing: even a new file is made only by Write, Commit or
// Rewrite. Links are followed. A pipe or a device is written to as it is, by anyone.
func Claim(path string, mode Mode) (*File, error) {
	f := &File{name: path, mode: mode}
	info, err := os.Stat(path)
	switch {
	case path == "":
		return nil, f.fault(errors.New("the file has no name"))
	case err == nil && info.IsDir():
		return nil, f.fault(errFolder)
	case err == nil && isStream(path, info):
		f.mode = Append
		return f, nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, f.fault(err)
	}
	f.target = resolve(path)
	if f.lock, err = takeLock(beside(f.target, "lock"), mode == Join); err != nil {
		return nil, f.fault(err)
	}
	if err := f.check(); err != nil {
		f.lock.release()
		return nil, f.fault(err)
	}
	return f, nil
}

// isStream includes /dev/stdout when the shell has sent that to a file.
func isStream(path string, info fs.FileInfo) bool {
	return !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
}

// check tries all that writing will need.
func (f *File) check() error {
	info, err := os.Stat(f.target)
	if err == nil {
		if err := mayWrite(f.target, info); err != nil {
			return err
		}
		if f.mode == Create && info.Size() > 0 {
			return ErrExists
		}
		if f.mode != Replace {
			return nil
		}
	}
	if !f.Alone() {
		return nil
	}
	draft, err := newDraft(f.target)
	if err == nil {
		discard(draft)
	}
	return err
}

// mayWrite heeds the permissions even for root, and although a rename would not.
func mayWrite(path string, info fs.FileInfo) error {
	if info.Mode().Perm()&0o222 == 0 {
		return ErrReadOnly
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return ErrReadOnly
	} else if err != nil {
		return err
	}
	return file.Close()
}

// Plain reports whether this is a file on a disk, and not a pipe or a device.
func (f *File) Plain() bool { return f.target != "" }

// Alone reports whether no other writer has the file. Only Join and Share allow one.
func (f *File) Alone() bool { return f.lock == nil || !f.lock.shared }

// Share lets in writers that Join. Until then, this one may mend the file's end.
func (f *File) Share() error {
	if !f.Plain() {
		return nil
	}
	return f.fault(f.lock.share())
}

// Write adds a record, such as a game, whole or not at all. It is not buffered. If
// old contents are to be replaced, records wait in a hidden draft until Commit.
func (f *File) Write(record []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.open(); err != nil {
		return 0, f.fault(err)
	}
	n, err := f.out.Write(record)
	if err != nil && n > 0 {
		// The failed write is the fault to report.
		if end, seekErr := f.out.Seek(0, io.SeekCurrent); seekErr == nil && os.Truncate(f.out.Name(), end-int64(n)) == nil {
			n = 0
		}
	}
	return n, f.fault(err)
}

func (f *File) open() (err error) {
	if f.out != nil {
		return nil
	}
	f.drafting = f.mode == Replace && f.holdsAnything()
	switch {
	case f.mode == Create && f.holdsAnything():
		return ErrExists // another program has made it since the claim
	case f.drafting:
		f.out, err = newDraft(f.target)
	case f.Plain():
		f.out, err = os.OpenFile(f.target, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	default:
		f.out, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

func (f *File) holdsAnything() bool {
	info, err := os.Stat(f.target)
	return err == nil && info.Size() > 0
}

// Commit puts on the disk all that has been written, even nothing: under Replace,
// in place of the old contents. Later records are added to it.
func (f *File) Commit() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.open(); err != nil {
		return f.fault(err)
	}
	if f.drafting {
		if err := install(f.out, f.target); err != nil {
			return f.fault(err)
		}
		f.out, f.drafting = nil, false
	} else {
		_ = f.out.Sync() // pipes and devices cannot
	}
	f.mode = Append
	return nil
}

// Rewrite replaces the contents with what fill writes, or leaves them as they were.
// It may be called again and again. The writer is buffered, and permissions are kept.
func (f *File) Rewrite(fill func(io.Writer) error) error {
	switch {
	case !f.Plain():
		return f.fault(errNotPlain)
	case !f.Alone():
		return f.fault(ErrInUse)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.drop(); err != nil {
		return f.fault(err)
	}
	draft := &lazyDraft{of: f}
	defer func() { discard(draft.file) }()
	buffered := bufio.NewWriterSize(draft, 1<<20)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := cmp.Or(buffered.Flush(), draft.open()); err != nil {
		return err
	}
	if f.mode == Create && f.holdsAnything() {
		return f.fault(ErrExists)
	}
	if err := install(draft.file, f.target); err != nil {
		return f.fault(err)
	}
	f.mode = Append
	return nil
}

// Truncate cuts off the end of a file that no other writer has.
func (f *File) Truncate(size int64) error {
	if !f.Alone() {
		return f.fault(ErrInUse)
	}
	return f.fault(os.Truncate(f.target, size))
}

// Close ends the claim. A draft that was not committed is thrown away. Closing
// twice does no harm.
func (f *File) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer f.lock.release()
	return f.fault(f.drop())
}

func (f *File) drop() error {
	out, drafting := f.out, f.drafting
	f.out, f.drafting = nil, false
	if out == nil || drafting {
		discard(out)
		return nil
	}
	f.mode = Append
	return out.Close()
}

// fault puts the caller's path in an error, in place of a hidden file's.
func (f *File) fault(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &fs.PathError{Op: "cannot write", Path: f.name, Err: err}
}
