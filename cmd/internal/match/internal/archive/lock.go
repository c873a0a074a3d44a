package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// Claim is a hold on a PGN file, which ends with the process. New matches may
// share a file, as their games do not mix; one that resumes, empties or repairs it
// must be alone.
type Claim struct{ lock *flock.Flock }

// NewClaim holds nothing yet.
func NewClaim(path string) *Claim {
	if runtime.GOOS == "windows" {
		path += ".lock" // a lock there would bar our own reads and writes
	}
	return &Claim{flock.New(path)}
}

// alone reports whether no other match has the file, and keeps them out if so. A
// file system without locks cannot tell, and is trusted.
func (c *Claim) alone() bool {
	locked, err := c.lock.TryLock()
	return locked || err != nil
}

// share lets other new matches in. It waits a moment for one that is starting.
func (c *Claim) share() bool {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	c.Release()
	_, err := c.lock.TryRLockContext(ctx, time.Second/20)
	return !errors.Is(err, context.DeadlineExceeded)
}

// Release ends the hold.
func (c *Claim) Release() { _ = c.lock.Unlock() }

func errInUse(path string) error {
	return fmt.Errorf("another match or tune is saving its games in %s: let it end, or stop it", path)
}

// isRegular tells a file from a device or a pipe, which are neither locked nor read.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
