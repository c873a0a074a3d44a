package client

import (
	"sync"
	"time"
)

// watcher talks to a searching engine while the caller's goroutine is reading.
type watcher struct {
	enough func()
	done   chan struct{}
	exited chan struct{}
	// pings counts the isready commands sent, and ignored is set if "stop" was.
	// Read them after end.
	pings   int
	ignored bool
}

// watch sends "stop" when the request wants it, and kills an engine that searches
// on. It pings an infinite search, which may rightly have nothing more to say.
func (e *Engine) watch(request *Request) *watcher {
	enough := make(chan struct{})
	w := &watcher{enough: sync.OnceFunc(func() { close(enough) }), done: make(chan struct{}), exited: make(chan struct{})}
	var ping <-chan time.Time
	if request.Infinite {
		ping = time.Tick(e.timeouts.Ping / 3)
	}
	go func() {
		defer close(w.exited)
		for stopped := false; !stopped; {
			select {
			case <-w.done:
				return
			case <-ping:
				w.pings++
				e.conn.interject("isready")
			case <-enough:
				stopped = true
			case <-request.Stop:
				stopped = true
			}
		}
		e.conn.interject("stop")
		select {
		case <-w.done:
		case <-time.After(e.timeouts.Stop):
			w.ignored = true
			e.conn.process.kill()
		}
	}()
	return w
}

func (w *watcher) end() {
	close(w.done)
	<-w.exited
}

// searchWatched is the rest of a search that another goroutine may stop.
func (e *Engine) searchWatched(request Request, answer Answer) (Answer, error) {
	w := e.watch(&request)
	answer, pongs, err := e.awaitMove(request, answer, w.enough)
	w.end()
	if w.ignored {
		return answer, e.conn.fail(Stalled, `no bestmove within `+e.timeouts.Stop.String()+` of "stop"`)
	}
	// A late readyok would be taken for the next search's.
	for ; err == nil && pongs < w.pings; pongs++ {
		err = e.exchange(e.timeouts.Ping, "readyok", nil)
	}
	return answer, err
}
