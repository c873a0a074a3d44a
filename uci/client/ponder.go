package client

import (
	"cmp"
	"sync/atomic"
	"time"
)

// pondering is a search on the opponent's time. A goroutine reads its lines
// meanwhile, since a full pipe would halt the engine.
type pondering struct {
	position string
	answer   Answer
	// wanted asks the goroutine to give the connection back, which it does by
	// sending the last line that it read: nil if it could read none.
	wanted atomic.Bool
	last   chan []string
}

// Ponder starts a search of the position that the engine expects, and returns at
// once. The next call must be to Search, StopPondering or Close. Search sends
// "ponderhit" if it is asked for the same position, and "stop" first if not.
func (e *Engine) Ponder(request Request) error {
	if err := e.StopPondering(); err != nil {
		return err
	}
	p := &pondering{position: request.positionCommand(), last: make(chan []string, 1)}
	if err := e.exchange(e.timeouts.Ping, "readyok", nil, p.position, "isready"); err != nil {
		return err
	}
	if err := e.Send(request.goCommand("go ponder")); err != nil {
		return err
	}
	e.pondering, e.conn.awaited = p, "bestmove"
	go func() {
		words := e.conn.scan()
		for ; words != nil && words[0] != "bestmove" && !p.wanted.Load(); words = e.conn.scan() {
			if words[0] == "info" {
				p.answer.note(parseInfo(words[1:]), nil)
			}
		}
		p.last <- words
	}()
	return nil
}

// StopPondering ends the search that Ponder began, if there is one.
func (e *Engine) StopPondering() error {
	if e.pondering == nil {
		return nil
	}
	e.takeBack("stop", e.timeouts.Ping, "bestmove after stop")
	for {
		words, err := e.conn.receive()
		if err != nil {
			return err
		}
		if words[0] == "bestmove" {
			return e.conn.rest()
		}
	}
}

// hit turns pondering into the requested search, and returns what it has found so
// far. It does nothing for another position, or if the engine has moved too soon.
func (e *Engine) hit(request *Request) (Answer, bool) {
	p := e.pondering
	if p == nil || len(p.last) > 0 || p.position != request.positionCommand() {
		return Answer{}, false
	}
	e.takeBack("ponderhit", cmp.Or(max(request.Timeout, 0), e.timeouts.Ping), "bestmove")
	return p.answer, true
}

// takeBack sends a command to a pondering engine, and leaves the reply to be received.
func (e *Engine) takeBack(command string, limit time.Duration, awaited string) {
	p, began := e.pondering, time.Now()
	// Ask this first: once it is wanted, any line ends the goroutine, and not only a move.
	searching := len(p.last) == 0
	p.wanted.Store(true)
	e.conn.allow(limit)
	if searching {
		e.conn.interject(command)
	}
	e.pondering, e.conn.held = nil, <-p.last
	e.conn.awaited, e.conn.began, e.conn.read = awaited, began, 0
}
