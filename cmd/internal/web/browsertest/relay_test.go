package browsertest

import (
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// fate is what becomes of some bytes on their way.
type fate struct {
	delay time.Duration
	// cut closes the connection. drop loses the bytes, and all that follows them on
	// the connection, without a word to either end.
	cut, drop bool
}

// weather decides a fate. last is the latest request on the connection, of which
// the bytes are a part, or else the reply.
type weather func(last string, isReply bool) fate

// relay is the network between the test's browser and its server.
type relay struct {
	mu      sync.Mutex
	weather weather
	links   []*link
}

type link struct {
	browser, server net.Conn
	request         string // guarded by the relay
	dead            atomic.Bool
}

// relayed returns the same server as seen through a relay, which at first loses nothing.
func (s *server) relayed() (*server, *relay) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.t, err)
	r, target := &relay{}, s.address
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", target)
			if err != nil {
				_ = near.Close()
				continue
			}
			l := &link{browser: near, server: far}
			r.mu.Lock()
			r.links = append(r.links, l)
			r.mu.Unlock()
			go r.carry(l, near, far)
			go r.carry(l, far, near)
		}
	}()
	s.t.Cleanup(func() {
		_ = listener.Close()
		r.each((*link).close)
	})
	return &server{t: s.t, address: listener.Addr().String()}, r
}

func (l *link) close() { _, _ = l.browser.Close(), l.server.Close() }

func (r *relay) each(do func(*link)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, l := range r.links {
		do(l)
	}
}

// freeze silently kills every connection that is open, as a change of network does.
func (r *relay) freeze() { r.each(func(l *link) { l.dead.Store(true) }) }

// set changes the weather; nil is fair. It is asked about one thing at a time.
func (r *relay) set(w weather) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.weather = w
}

func (r *relay) judge(l *link, data []byte, isReply bool) fate {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !isReply && len(data) > 0 && data[0] != '{' { // a body may follow its headers
		l.request = string(data)
	}
	if r.weather == nil {
		return fate{}
	}
	return r.weather(l.request, isReply)
}

func (r *relay) carry(l *link, from, to net.Conn) {
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		if l.dead.Load() {
			if err != nil {
				return
			}
			continue
		}
		switch f := r.judge(l, buffer[:n], from == l.server); {
		case err != nil || f.cut:
			l.close()
			return
		case f.drop:
			l.dead.Store(true)
		default:
			time.Sleep(f.delay)
			_, _ = to.Write(buffer[:n]) // the other direction will notice a failure
		}
	}
}
