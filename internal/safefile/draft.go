package safefile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// beside names a hidden file that serves the target.
func beside(target, purpose string) string {
	const longest = 200 // file systems allow 255 bytes
	dir, name := filepath.Split(target)
	if len(name) > longest {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return dir + "." + name + ".halftwist-" + purpose
}

// newDraft opens the file that will replace the target, with the same permissions.
// The caller holds the lock, so a draft that is there was left by a killed writer.
func newDraft(target string) (*os.File, error) {
	path := beside(target, "draft")
	_ = os.Remove(path) // the next step tells if this mattered
	draft, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
	if old, statErr := os.Stat(target); err == nil && statErr == nil {
		_ = draft.Chmod(old.Mode()) // some file systems have no permissions
	}
	return draft, err
}

func install(draft *os.File, target string) error {
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), target)
}

// discard does no harm after install, when the draft's name is gone.
func discard(draft *os.File) {
	if draft != nil {
		_, _ = draft.Close(), os.Remove(draft.Name())
	}
}

// lazyDraft is made at its first write, so that a kill during long work leaves none.
type lazyDraft struct {
	of   *File
	file *os.File
}

func (d *lazyDraft) open() (err error) {
	if d.file == nil {
		d.file, err = newDraft(d.of.target)
	}
	return d.of.fault(err)
}

func (d *lazyDraft) Write(data []byte) (int, error) {
	if err := d.open(); err != nil {
		return 0, err
	}
	n, err := d.file.Write(data)
	return n, d.of.fault(err)
}
