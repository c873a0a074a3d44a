package web

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"halftwist/cmd/internal/web/rooms"
)

// client talks to a server of its own, on loopback.
type client struct {
	*httptest.Server
	server *Server
	dir    string
}

func newServer(t testing.TB, config Config) *Server {
	t.Helper()
	config.Dir = cmp.Or(config.Dir, t.TempDir())
	server, err := New(config)
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	return server
}

func newClient(t testing.TB) client {
	t.Helper()
	config := Config{Dir: t.TempDir()}
	server := newServer(t, config)
	c := client{httptest.NewServer(server), server, config.Dir}
	t.Cleanup(c.Close)
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// post sends a body and decodes the reply, which must be 200 OK.
func (c client) post(path, token, body string, reply any) error {
	request, err := http.NewRequest(http.MethodPost, c.URL+"/api/"+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := c.Client().Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // only read from
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s: %s", path, response.Status, data)
	}
	return json.Unmarshal(data, reply)
}

// pair opens an online room, and returns the tickets of its two seats.
func (c client) pair(t testing.TB, variant, clock string) (tickets [2]rooms.Ticket) {
	t.Helper()
	must(t, c.post("rooms", "", `{"kind":"online","variant":"`+variant+`","clock":"`+clock+`"}`, &tickets[0]))
	must(t, c.post("rooms/"+tickets[0].ID+"/join", "", "", &tickets[1]))
	return tickets
}

// events yields a room's stream until ctx ends.
func (c client) events(ctx context.Context, t testing.TB, id string) iter.Seq[rooms.View] {
	return func(yield func(rooms.View) bool) {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/api/rooms/"+id+"/events", nil)
		response, err := c.Client().Do(request)
		if err != nil {
			t.Error(err)
			return
		}
		defer response.Body.Close() //nolint:errcheck // only read from
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			data, ok := strings.CutPrefix(lines.Text(), "data: ")
			if !ok {
				continue
			}
			var view rooms.View
			if err := json.Unmarshal([]byte(data), &view); err != nil && ctx.Err() == nil {
				t.Error(err)
			}
			if ctx.Err() != nil || !yield(view) {
				return
			}
		}
	}
}
