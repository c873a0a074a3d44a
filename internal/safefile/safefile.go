package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var errNotPlain = errors.New("it is a folder, a pipe or a device, not a plain file")

// Open opens a plain file for reading. Its errors are an *fs.PathError.
func Open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: path, Err: errNotPlain}
	}
	return os.Open(path)
}

// Write replaces the file at path with what fill writes, or leaves it as it was.
// It follows links and keeps the old file's permissions. The writer is buffered.
//
// A path that cannot be written fails before fill is called, so fill may do long
// work. Nothing is on the disk until fill has written: a kill after that leaves a
// hidden draft, which the next Write to the path removes.
func Write(path string, fill func(io.Writer) error) error {
	d := draft{name: path, target: path}
	if err := d.prepare(); err != nil {
		return d.fault(err)
	}
	defer d.discard()
	buffered := bufio.NewWriterSize(&d, 1<<20)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return d.fault(d.commit())
}

// draft is a file that is created at its first write, beside the one it replaces.
type draft struct {
	name   string // as the caller gave it
	target string // with links followed
	old    fs.FileInfo
	file   *os.File
}

func (d *draft) prefix() string { return "." + filepath.Base(d.target) + ".halftwist-" }

func (d *draft) prepare() error {
	if target, err := filepath.EvalSymlinks(d.name); err == nil {
		d.target = target
	}
	if d.old, _ = os.Stat(d.target); d.old != nil && !d.old.Mode().IsRegular() {
		return errNotPlain
	}
	dir := filepath.Dir(d.target)
	entries, _ := os.ReadDir(dir) // tidying is no reason to fail
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), d.prefix()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	defer d.discard()
	return d.create()
}

func (d *draft) create() (err error) {
	if d.file != nil {
		return nil
	}
	path := filepath.Join(filepath.Dir(d.target), d.prefix()+rand.Text()[:8])
	if d.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil && d.old != nil {
		_ = d.file.Chmod(d.old.Mode()) // some file systems have no permissions
	}
	return err
}

func (d *draft) Write(data []byte) (int, error) {
	if err := d.create(); err != nil {
		return 0, d.fault(err)
	}
	n, err := d.file.Write(data)
	return n, d.fault(err)
}

func (d *draft) commit() error {
	if err := d.create(); err != nil {
		return err
	}
	if err := errors.Join(d.file.Sync(), d.file.Close()); err != nil {
		return err
	}
	return os.Rename(d.file.Name(), d.target)
}

// discard does no harm after commit, when the draft's name is gone.
func (d *draft) discard() {
	if d.file != nil {
		_, _ = d.file.Close(), os.Remove(d.file.Name())
		d.file = nil
	}
}

// fault puts the caller's path in an error, in place of the draft's.
func (d *draft) fault(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &fs.PathError{Op: "write", Path: d.name, Err: err}
}
