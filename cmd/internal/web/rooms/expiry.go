package rooms

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"
)

const (
	// idleLimit is how long a room lasts without a change.
	idleLimit = 24 * time.Hour
	// adjournedLimit replaces it for a game left half played against the engine.
	adjournedLimit = 30 * 24 * time.Hour
	sweepInterval  = time.Minute
	archiveDir     = "expired"
)

// sweep expires idle rooms until ctx ends.
func (h *Hall) sweep(ctx context.Context) {
	for wait := time.Duration(0); sleep(ctx, wait); wait = sweepInterval {
		for _, r := range h.all() {
			if expired, err := r.expire(); err != nil {
				h.config.Log.Printf("cannot expire room %s: %v", r.id, err)
			} else if expired {
				h.mu.Lock()
				delete(h.rooms, r.id)
				h.mu.Unlock()
			}
		}
	}
}

// expire closes the room if it has been idle too long. Its games stay on disk
// as PGN.
func (r *Room) expire() (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	limit := idleLimit
	if r.terms.Kind == Engine && !r.over() && len(r.plies) > 2 {
		limit = adjournedLimit
	}
	// The wall clock is used, because it runs on while a computer sleeps.
	if r.closed || !r.deadline.IsZero() || time.Since(r.touched.Round(0)) < limit {
		return false, nil
	}
	if len(r.plies) > 1 || len(r.earlier) > 0 {
		dir := r.hall.path(archiveDir)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return false, err
		}
		if err := os.WriteFile(filepath.Join(dir, r.id+".pgn"), []byte(r.pgn()), 0o600); err != nil {
			return false, err
		}
	}
	if err := os.Remove(r.journal.path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return false, err
	}
	r.shut()
	return true, nil
}
