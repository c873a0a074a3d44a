package rooms

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"fmt"
	"io"
	"log"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/engines"
)

// The defaults of Config.
const (
	DefaultMoveTime = 90 * time.Second
	DefaultMaxRooms = 1000
)

const idLength = 12 // 60 random bits

// Config sets up a Hall. Only Dir and Engines are needed.
type Config struct {
	// Dir holds the saved rooms.
	Dir     string
	Engines *engines.Pool
	// MoveTime is what a player in an online room has for each move.
	MoveTime time.Duration
	MaxRooms int
	// Pace is the least time that the engine takes over a move, so that the eye can
	// follow. It takes twice as long against itself.
	Pace time.Duration
	// Seed, unless 0, repeats the colours drawn and the engine's choices.
	Seed uint64
	// Log is told of files that cannot be read or written.
	Log *log.Logger
}

// Hall holds every room. It is safe for concurrent use.
type Hall struct {
	config Config
	lock   *flock.Flock
	tasks  sync.WaitGroup
	stop   context.CancelFunc

	mu    sync.Mutex
	rooms map[string]*Room // nil once closed

	// deleting keeps two seats from writing to an expired room's journal at once.
	deleting sync.Mutex

	chanceMu sync.Mutex
	chance   *rand.Rand
}

// Open brings back the rooms saved in a directory, which it makes if need be and
// keeps to itself until Close. A file that it cannot read is logged and left alone.
func Open(config Config) (*Hall, error) {
	config.MoveTime = cmp.Or(config.MoveTime, DefaultMoveTime)
	config.MaxRooms = cmp.Or(config.MaxRooms, DefaultMaxRooms)
	config.Log = cmp.Or(config.Log, log.New(io.Discard, "", 0))
	h := &Hall{config: config, rooms: map[string]*Room{}, chance: rand.New(rand.NewPCG(cmp.Or(config.Seed, rand.Uint64()), 0))}

	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep games in %s: %w", config.Dir, err)
	}
	files, err := h.claim()
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if id, ok := strings.CutSuffix(file.Name(), journalSuffix); ok {
			h.restore(id)
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	h.stop = stop
	h.tasks.Go(func() { h.sweep(ctx) })
	return h, nil
}

// claim locks the directory and lists it. The lock ends with the process, so a
// crash leaves nothing to clear up. It is the file "lock" itself, so that servers
// of every version exclude each other.
func (h *Hall) claim() ([]os.DirEntry, error) {
	h.lock = flock.New(h.path("lock"))
	locked, err := h.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot keep games in %s: %w", h.config.Dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("another halftwist server keeps its games in %s: stop it, or choose another --data", h.config.Dir)
	}
	files, err := os.ReadDir(h.config.Dir)
	if err != nil {
		_ = h.lock.Unlock() // the first error is the one to report
	}
	return files, err
}

func (h *Hall) restore(id string) {
	r := h.newRoom(id)
	r.seats[0].missable, r.seats[1].missable = true, true
	if err := r.journal.load(r.apply); err != nil {
		h.config.Log.Printf("skipping %v", err)
		return
	}
	r.dormant = true
	h.admit(r)
}

func (h *Hall) admit(r *Room) {
	r.mu.Lock()
	defer r.mu.Unlock()
	h.rooms[r.id] = r
	r.proceed()
}

// Close stops every clock and search. The rooms stay saved.
func (h *Hall) Close() error {
	h.stop()
	h.mu.Lock()
	rooms := h.rooms
	h.rooms = nil
	h.mu.Unlock()
	for _, r := range rooms {
		r.mu.Lock()
		r.shut()
		r.mu.Unlock()
	}
	h.tasks.Wait()
	return h.lock.Unlock()
}

// MoveTime returns what a player in an online room has for each move.
func (h *Hall) MoveTime() time.Duration { return h.config.MoveTime }

// Create opens a room, and returns the ticket of its first seat.
func (h *Hall) Create(request Request) (Ticket, error) {
	host, token, err := newPerson(request.Name, "")
	if err != nil {
		return Ticket{}, err
	}
	r := h.newRoom(strings.ToLower(cryptorand.Text()[:idLength]))
	first, err := h.opening(request, host)
	if err == nil {
		err = r.apply(first)
	}
	if err != nil {
		return Ticket{}, api.Refuse(http.StatusBadRequest, "%v", err)
	}

	for {
		switch added, err := h.add(r, first); {
		case err != nil:
			return Ticket{}, err
		case added:
			return Ticket{ID: r.id, Token: token}, nil
		case !h.makeWay():
			return Ticket{}, api.Refuse(http.StatusServiceUnavailable, "the server is full (limit %s rooms): try again when a game has ended", humanize.Comma(int64(h.config.MaxRooms)))
		}
	}
}

// add saves and admits a new room, unless the hall is full.
func (h *Hall) add(r *Room, first event) (added bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms == nil {
		return false, errStopping()
	}
	if len(h.rooms) >= h.config.MaxRooms {
		return false, nil
	}
	if err := r.save(first); err != nil {
		return false, err
	}
	h.admit(r)
	return true, nil
}

func (h *Hall) opening(request Request, host *person) (event, error) {
	terms, whiteSeat, err := request.terms(h.toss(), h.config.Engines)
	if err != nil {
		return event{}, err
	}
	deal, err := terms.deal(whiteSeat, h.draw())
	return event{Type: opened, At: time.Now(), Terms: &terms, Person: host, Deal: deal}, err
}

// Room finds a room by its id.
func (h *Hall) Room(id string) (*Room, error) {
	found, err := h.find(id)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errNoRoom()
	}
	found[0].wake()
	return found[0], nil
}

// find returns those of the rooms that exist.
func (h *Hall) find(ids ...string) (found []*Room, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms == nil {
		return nil, errStopping()
	}
	for _, id := range ids {
		if r := h.rooms[strings.ToLower(id)]; r != nil {
			found = append(found, r)
		}
	}
	return found, nil
}

func errStopping() error { return api.Refuse(http.StatusServiceUnavailable, "the server is stopping") }

func (h *Hall) all() []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.rooms))
}

func (h *Hall) path(name string) string { return filepath.Join(h.config.Dir, name) }

func (h *Hall) draw() uint64 {
	h.chanceMu.Lock()
	defer h.chanceMu.Unlock()
	return h.chance.Uint64()
}

func (h *Hall) toss() int { return int(h.draw() % 2) }
