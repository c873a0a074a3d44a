package safefile

import (
	"os"
	"time"

	"github.com/gofrs/flock"
)

// patience lets a writer that is only saving, or only starting, finish.
const patience = 2 * time.Second

// lock is held on a hidden file, because the target may not exist yet, is replaced
// by renaming, and on Windows could not be read while locked. The lock ends with the
// process, and its last holder removes the file.
type lock struct {
	file   *flock.Flock
	shared bool
}

func takeLock(path string, mayShare bool) (*lock, error) {
	l := &lock{file: flock.New(path, flock.SetPermissions(0o666))}
	return l, await(func() bool {
		if l.shared = false; l.try(l.file.TryLock) {
			return true
		}
		l.shared = true
		return mayShare && l.try(l.file.TryRLock)
	})
}

func await(taken func() bool) error {
	for deadline := time.Now().Add(patience); !taken(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			return ErrInUse
		}
	}
	return nil
}

// try trusts a folder in which nothing can be locked, since it cannot tell.
func (l *lock) try(take func() (bool, error)) bool {
	if taken, err := take(); !taken {
		return err != nil
	}
	// The last holder may have removed the file between our opening and locking it.
	held, heldErr := l.file.Stat()
	named, namedErr := os.Stat(l.file.Path())
	if heldErr == nil && namedErr == nil && os.SameFile(held, named) {
		return true
	}
	_ = l.file.Unlock()
	return false
}

func (l *lock) share() error {
	if l.shared {
		return nil
	}
	l.shared, _ = true, l.file.Unlock()
	return await(func() bool { return l.try(l.file.TryRLock) })
}

func (l *lock) release() {
	if l == nil || !l.file.Locked() && !l.file.RLocked() {
		return
	}
	if l.shared {
		if _ = l.file.Unlock(); !l.try(l.file.TryLock) {
			return
		}
	}
	// Windows removes a file only when nobody has it open, which is as safe.
	err := os.Remove(l.file.Path())
	if _ = l.file.Unlock(); err != nil {
		_ = os.Remove(l.file.Path())
	}
}
