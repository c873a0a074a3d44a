package rooms

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/internal/safefile"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// archiveDir holds the games of each expired room as PGN. Its journal lies beside
// them, to tell who may delete them.
const archiveDir = "expired"

// plainID keeps an id from naming any other file.
var plainID = regexp.MustCompile(`^[a-z0-9]{12}$`)

func (h *Hall) archived(id, suffix string) string {
	return filepath.Join(h.config.Dir, archiveDir, id+suffix)
}

// archive moves the room's games, if any was played and is wanted, out of the hall.
func (r *Room) archive() error {
	if len(r.plies) == 1 && len(r.earlier) == 0 || r.ownerless() {
		return remove(r.journal.path)
	}
	if err := os.MkdirAll(r.hall.path(archiveDir), 0o700); err != nil {
		return err
	}
	games := r.hall.archived(r.id, ".pgn")
	if err := safefile.Write(games, func(w io.Writer) error {
		_, err := io.WriteString(w, r.pgn())
		return err
	}); err != nil {
		return err
	}
	_ = os.Chtimes(games, r.touched, r.touched) // else a list dates the games by their expiry
	return unlessMissing(os.Rename(r.journal.path, r.hall.archived(r.id, journalSuffix)))
}

func remove(path string) error { return unlessMissing(os.Remove(path)) }

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// PGN writes every game of a room, which may have expired. Like a listing, it
// starts no restored room's clock.
func (h *Hall) PGN(id string) (string, error) {
	id = strings.ToLower(id)
	found, err := h.find(id)
	switch {
	case err != nil:
		return "", err
	case len(found) > 0:
		return found[0].PGN(), nil
	case !plainID.MatchString(id):
		return "", errNoRoom()
	}
	text, err := os.ReadFile(h.archived(id, ".pgn"))
	if errors.Is(err, fs.ErrNotExist) {
		err = errNoRoom()
	}
	return string(text), err
}

// Expired describes those of the rooms that have expired and left games. Seat 0
// stands for the last game's White.
func (h *Hall) Expired(ids []string) (summaries []Summary) {
	for _, id := range ids {
		if id = strings.ToLower(id); !plainID.MatchString(id) {
			continue
		}
		if summary, err := h.readArchive(id); err == nil {
			summaries = append(summaries, summary)
		} else if unlessMissing(err) != nil {
			h.config.Log.Printf("cannot list expired room %s: %v", id, err)
		}
	}
	return summaries
}

func (h *Hall) readArchive(id string) (Summary, error) {
	file, err := os.Open(h.archived(id, ".pgn"))
	if err != nil {
		return Summary{}, err
	}
	defer file.Close() //nolint:errcheck // only read from
	info, err := file.Stat()
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{ID: id, Expired: true, Changed: info.ModTime()}
	for reader := pgn.NewReader(file, file.Name(), variants.SetUp); ; {
		read, err := reader.Skim()
		if errors.Is(err, io.EOF) {
			return summary, nil
		} else if err != nil {
			return summary, err
		}
		if rules, err := game.RulesOf(read.Tag("Variant")); err == nil {
			summary.Title = api.VariantOf(rules).Title
		}
		summary.Seats = [2]SeatView{{Name: read.Tag("White"), Taken: true}, {Name: read.Tag("Black"), Taken: true}}
		summary.Results = append(summary.Results, read.Result)
	}
}

// Delete gives up a seat's claim to a room, which may have expired. Its files go
// once no person has a claim left, so nobody can delete a friend's copy.
func (h *Hall) Delete(id string, c Caller) error {
	h.deleting.Lock()
	defer h.deleting.Unlock()
	id = strings.ToLower(id)
	found, err := h.find(id)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return h.deleteExpired(id, c)
	}
	r := found[0]
	if err := r.act(c, func(int) (event, error) {
		if r.terms.Kind == Online && !r.waiting() && !r.over() {
			return event{}, conflict("finish this game first")
		}
		return event{Type: disowned}, nil
	}); err != nil {
		return err
	}
	h.retireIf(r, (*Room).ownerless)
	return nil
}

func (h *Hall) deleteExpired(id string, c Caller) error {
	if !plainID.MatchString(id) {
		return errNoRoom()
	}
	r := h.newRoom(id)
	r.journal.path = h.archived(id, journalSuffix)
	if err := r.journal.load(r.apply); errors.Is(err, fs.ErrNotExist) {
		return errNoRoom()
	} else if err != nil {
		return err
	}
	seat, err := r.greet(c.Token)
	if err != nil {
		return err
	}
	if r.seats[seat].disowned = true; !r.ownerless() {
		return r.save(event{Type: disowned, At: r.touched, Seat: seat})
	}
	if err := remove(h.archived(id, ".pgn")); err != nil {
		return err
	}
	return remove(r.journal.path)
}

func (r *Room) ownerless() bool {
	return r.seats[0].disowned && (r.seats[1].disowned || r.seats[1].Key == "")
}

func errNoRoom() error {
	return api.Refuse(http.StatusNotFound, "there is no such room: its link is wrong, or it stood idle and expired")
}
