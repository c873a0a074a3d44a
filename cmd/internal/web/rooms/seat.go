package rooms

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
)

// MaxNameLength is the most characters in a player's name.
const MaxNameLength = 40

// Ticket is the proof that a seat is yours. It is handed out once.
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
	engine       bool
	level        game.Level
	wantsRematch bool
}

func isSeat(n int) bool { return n == 0 || n == 1 }

func (s *seat) taken() bool { return s.engine || s.Key != "" }

func (s *seat) title() string {
	if s.engine {
		return "halftwist " + s.level.String()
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

func newPerson(name string) (p *person, token string, err error) {
	name = strings.Join(strings.Fields(name), " ")
	if utf8.RuneCountInString(name) > MaxNameLength {
		return nil, "", api.Refuse(http.StatusBadRequest, "a name may have at most %d characters", MaxNameLength)
	}
	if strings.ContainsFunc(name, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) }) {
		return nil, "", api.Refuse(http.StatusBadRequest, "a name may not contain control characters")
	}
	token = rand.Text()
	return &person{Name: cmp.Or(name, "Anonymous"), Key: keyOf(token)}, token, nil
}
