package rooms

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
)

// MaxNameLength is the most characters in a player's name.
const MaxNameLength = 40

const (
	// A token that a guest chooses is at least as long as one that we would.
	minTokenLength, maxTokenLength = 26, 128
	// keptReceipts is far more requests than one page has on their way.
	keptReceipts = 32
)

// Ticket is the proof that a seat is yours.
type Ticket struct {
	ID    string `json:"id"`
	Seat  int    `json:"seat"`
	Token string `json:"token"`
}

// person is whoever holds a seat's token, of which only a hash is kept.
type person struct {
	Name string `json:"name"`
	Key  string `json:"key"`
}

// seat is one of a room's two. Whoever opens the room holds seat 0, and keeps
// its token even when an engine plays from it.
type seat struct {
	person
	engine   bool
	opponent game.Opponent
	// program names the outside engine that plays, if it is not the built-in one.
	program string
	// declined is its last offer, if that was turned down and it has not moved since.
	offer, declined offer
	// offered is the version of the room that brought its offer.
	offered  int
	receipts []string
	// disowned is set once its player has deleted the room.
	disowned bool

	// away is set from the start of a game until the seat next acts or is heard.
	away bool

	// The rest is not in the journal. Only a player who has ever been heard can be
	// missed, and any may have been before a restart.
	heard    time.Time
	missable bool
}

func isSeat(n int) bool { return n == 0 || n == 1 }

func (s *seat) taken() bool { return s.engine || s.Key != "" }

func (s *seat) present() bool { return time.Since(s.heard) < absence }

func (s *seat) keep(receipt string) {
	if receipt != "" {
		s.receipts = append(s.receipts[max(len(s.receipts)+1-keptReceipts, 0):], receipt)
	}
}

func (s *seat) title() string {
	if s.engine {
		return cmp.Or(s.program, "halftwist "+s.opponent.String())
	}
	return s.Name
}

func (s *seat) heldBy(token string) bool {
	return subtle.ConstantTimeCompare([]byte(s.Key), []byte(keyOf(token))) == 1
}

func keyOf(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// newPerson also returns the person's token, which it draws unless one is given.
func newPerson(name, token string) (*person, string, error) {
	name = strings.Join(strings.Fields(name), " ")
	if utf8.RuneCountInString(name) > MaxNameLength {
		return nil, "", api.Refuse(http.StatusBadRequest, "a name may have at most %d characters", MaxNameLength)
	}
	if strings.ContainsFunc(name, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) }) {
		return nil, "", api.Refuse(http.StatusBadRequest, "a name may not contain control characters")
	}
	token = cmp.Or(token, rand.Text())
	if len(token) < minTokenLength || len(token) > maxTokenLength || strings.ContainsFunc(token, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return nil, "", api.Refuse(http.StatusBadRequest, "a token must be %d to %d random letters and digits", minTokenLength, maxTokenLength)
	}
	return &person{Name: cmp.Or(name, "Anonymous"), Key: keyOf(token)}, token, nil
}
