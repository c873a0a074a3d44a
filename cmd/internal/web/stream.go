package web

import (
	"context"
	"encoding/json"
	"net/http"
	"time"
)

// stream makes the messages of a long reply. send never waits, so a message that
// has not gone out when the next is ready is dropped. It is for one goroutine at a time.
type stream func(ctx context.Context, send func(message any)) error

// routeStream answers a pattern with a line of JSON for each message, and an empty
// one to show that it is alive. A failure on the way is a last line with "error".
func (s *Server) routeStream(pattern string, open func(*http.Request) (stream, error)) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		produce, err := open(r)
		if err != nil {
			s.refuse(w, r, err)
			return
		}
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		latest := make(chan any, 1)
		go func() {
			defer close(latest)
			send := func(message any) {
				select {
				case <-latest:
				default:
				}
				latest <- message
			}
			if err := produce(ctx, send); err != nil {
				send(map[string]string{"error": err.Error()})
			}
		}()

		w.Header().Set("Content-Type", "application/x-ndjson")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no")
		control := http.NewResponseController(w)
		// The loop outlasts a reader that has gone, so that no search outlasts the handler.
		for ping := time.Tick(pingInterval); ; {
			var line []byte
			select {
			case message, more := <-latest:
				if !more {
					return
				}
				line, _ = json.Marshal(message) // strings and finite numbers cannot fail
			case <-ping:
			}
			_ = control.SetWriteDeadline(time.Now().Add(streamPatience)) // a writer without deadlines still streams
			if _, err := w.Write(append(line, '\n')); err != nil || control.Flush() != nil {
				cancel()
			}
		}
	})
}
