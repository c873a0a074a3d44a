package rooms

import (
	"errors"
	"strings"
	"testing"

	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/engines"
)

func openHall(t testing.TB, config Config) *Hall {
	t.Helper()
	if config.Dir == "" {
		config.Dir = t.TempDir()
	}
	if config.Engines == nil {
		config.Engines = engines.New(engines.Config{Size: 1})
	}
	h, err := Open(config)
	must(t, err)
	t.Cleanup(func() { must(t, h.Close()) })
	return h
}

// reopen stands for a restart. Close writes nothing, so it is as good as a kill.
func reopen(t testing.TB, h *Hall) *Hall {
	t.Helper()
	must(t, h.Close())
	return openHall(t, h.config)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t testing.TB, err error, status int, words string) {
	t.Helper()
	refusal, ok := errors.AsType[*api.Refusal](err)
	if !ok || refusal.Status != status || !strings.Contains(refusal.Reason, words) {
		t.Errorf("got %#v, want a refusal %d that says %q", err, status, words)
	}
}

// table is a room with the tokens of its seats.
type table struct {
	*Room
	tokens [2]Caller
}

func create(t testing.TB, h *Hall, request Request) table {
	t.Helper()
	ticket, err := h.Create(request)
	must(t, err)
	return table{tokens: [2]Caller{{Token: ticket.Token}}, Room: find(t, h, ticket.ID)}
}

func find(t testing.TB, h *Hall, id string) *Room {
	t.Helper()
	room, err := h.Room(id)
	must(t, err)
	return room
}

// pair seats Ann and Bob in an online room.
func pair(t testing.TB, h *Hall, variant, fen string) table {
	t.Helper()
	tb := create(t, h, Request{Kind: Online, Variant: variant, FEN: fen, Name: "Ann"})
	tb.join(t)
	return tb
}

func (tb table) view() View {
	v, _ := tb.View(0)
	return v
}

func (tb table) white() Caller { return tb.tokens[tb.view().WhiteSeat] }
func (tb table) black() Caller { return tb.tokens[1-tb.view().WhiteSeat] }

// moves plays for whichever side is to move.
func (tb table) moves(t testing.TB, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		token, plies := tb.white(), tb.view().Plies
		if strings.Contains(plies[len(plies)-1].FEN, " b ") {
			token = tb.black()
		}
		must(t, tb.Move(token, move, nil))
	}
}

func sans(v View) string {
	var moves []string
	for _, ply := range v.Plies {
		moves = append(moves, ply.SAN)
	}
	return strings.TrimSpace(strings.Join(moves, " "))
}

func (tb *table) join(t testing.TB) {
	t.Helper()
	guest, err := tb.Join("Bob", "")
	must(t, err)
	tb.tokens[1].Token = guest.Token
}

func (tb table) greetAs(t testing.TB, c Caller) {
	t.Helper()
	_, err := tb.Greet(c.Token)
	must(t, err)
}
