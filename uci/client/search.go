package client

import (
	"fmt"
	"strings"
	"time"

	"halftwist/position"
)

// A search with no time limit may be silent for the ping timeout, or for
// silenceFactor times as long as it has run, since each iteration outlasts the
// one before. It may run for untimedPings timeouts in all.
const (
	silenceFactor = 4
	untimedPings  = 1000
)

// Clock is one side's time, as "go" gives it.
type Clock struct {
	Remaining, Increment time.Duration
}

// Request is a position and the limits of a search on it. Zero limits are left out.
type Request struct {
	// FEN is where Moves start. Empty means "startpos".
	FEN   string
	Moves []string

	Depth    int
	Nodes    uint64
	MoveTime time.Duration
	// Clocks is indexed by colour, and nil for a side that has no clock.
	Clocks    [2]*Clock
	MovesToGo int
	// Infinite searches until Stop.
	Infinite bool
	// SearchMoves, if set, are the only first moves to search.
	SearchMoves []string

	// Timeout is the longest wait for the move. With none, the engine stalls only
	// by a long silence or by searching far past Nodes.
	Timeout time.Duration
	// OnInfo, if set, is shown each scored line of the first PV, and the time
	// since the search began.
	OnInfo func(info Info, elapsed time.Duration)
	// Enough, if set, is asked after each info line whether to send "stop".
	Enough func() bool
	// OnAnyInfo, if set, is shown every info line.
	OnAnyInfo func(info Info, elapsed time.Duration)
	// OnLine, if set, is shown every line, with single spaces between its words.
	OnLine func(line string)
	// Stop, if set, ends the search when it is closed.
	Stop <-chan struct{}
}

// Answer is the end of a search.
type Answer struct {
	// Move is the word after "bestmove", unchecked. It is empty if there was none.
	Move string
	// Ponder is the reply that the engine expects, unchecked, if it gave one.
	Ponder string
	// Info is the last line of the first PV that had an exact score, or failing
	// that a bound. Its Nodes is the highest of any line.
	Info Info
	// Elapsed runs from sending "go" or "ponderhit" to reading "bestmove".
	Elapsed time.Duration
}

// begin starts a search. The isready fences off whatever the engine printed since
// its last move. A timed search waits for the reply, so that setting up the
// position is free; any other saves that round trip.
func (e *Engine) begin(request *Request) error {
	if err := e.StopPondering(); err != nil {
		return err
	}
	commands := []string{request.positionCommand(), "isready", request.goCommand("go")}
	if request.Timeout <= 0 {
		if err := e.exchange(e.timeouts.Ping, "readyok", nil, commands...); err != nil {
			return err
		}
		e.conn.awaited = "info or bestmove"
		e.conn.allow(e.timeouts.Ping)
		return nil
	}
	if err := e.exchange(e.timeouts.Ping, "readyok", nil, commands[:2]...); err != nil {
		return err
	}
	return e.conn.send(request.Timeout, "bestmove", commands[2])
}

// Search sets up a position and waits for the engine's move.
func (e *Engine) Search(request Request) (Answer, error) {
	answer, isHit := e.hit(&request)
	if !isHit {
		if err := e.begin(&request); err != nil {
			return Answer{}, err
		}
	}
	if request.Stop != nil || request.Infinite {
		return e.searchWatched(request, answer)
	}
	answer, _, err := e.awaitMove(request, answer, func() { e.conn.interject("stop") })
	return answer, err
}

// awaitMove reads a search to its end, and counts the answers to pings.
func (e *Engine) awaitMove(request Request, answer Answer, stop func()) (_ Answer, pongs int, _ error) {
	for {
		words, err := e.conn.receive()
		answer.Elapsed = time.Since(e.conn.began)
		if err == nil && request.OnLine != nil {
			request.OnLine(strings.Join(words, " "))
		}
		switch {
		case err != nil:
			return answer, pongs, err
		case words[0] == "readyok" && request.Infinite:
			pongs++
			e.conn.allow(e.timeouts.Ping)
		case words[0] == "bestmove":
			answer.readMoves(words[1:])
			return answer, pongs, e.conn.rest()
		case words[0] == "info":
			info := parseInfo(words[1:])
			answer.note(info, request.OnInfo)
			if request.OnAnyInfo != nil {
				request.OnAnyInfo(info, answer.Elapsed)
			}
			if request.Enough != nil && request.Enough() {
				request.Enough = nil
				stop()
			}
			if request.Timeout <= 0 && (info.Depth > 0 || info.Nodes > 0) {
				if err := e.checkProgress(&request, &answer); err != nil {
					return answer, pongs, err
				}
			}
		}
	}
}

func (a *Answer) readMoves(words []string) {
	if len(words) > 0 {
		a.Move = words[0]
	}
	if len(words) > 2 && words[1] == "ponder" {
		a.Ponder = words[2]
	}
}

func (a *Answer) note(info Info, show func(Info, time.Duration)) {
	nodes := max(a.Info.Nodes, info.Nodes)
	if info.Score.Unit != NoScore && info.MultiPV <= 1 {
		if info.Exact() || !a.Info.Exact() {
			a.Info = info
		}
		if show != nil {
			show(info, a.Elapsed)
		}
	}
	a.Info.Nodes = nodes
}

// checkProgress gives an untimed search longer, unless it will clearly never end.
func (e *Engine) checkProgress(request *Request, answer *Answer) error {
	const slack = 10_000_000 // threads overshoot a small limit many times over
	if request.Nodes > 0 && answer.Info.Nodes/10 > request.Nodes && answer.Info.Nodes > slack {
		return e.conn.fail(Stalled, fmt.Sprintf("it searched %d nodes with a limit of %d", answer.Info.Nodes, request.Nodes))
	}
	if !request.Infinite && answer.Elapsed/untimedPings > e.timeouts.Ping {
		return e.conn.fail(Stalled, fmt.Sprintf("no bestmove within %v", answer.Elapsed.Round(time.Second)))
	}
	e.conn.allow(max(e.timeouts.Ping, silenceFactor*answer.Elapsed))
	return nil
}

func (r *Request) positionCommand() string {
	command := "position startpos"
	if r.FEN != "" {
		command = "position fen " + r.FEN
	}
	if len(r.Moves) > 0 {
		command += " moves " + strings.Join(r.Moves, " ")
	}
	return command
}

func (r *Request) goCommand(start string) string {
	command := []byte(start)
	if r.Nodes > 0 {
		command = fmt.Appendf(command, " nodes %d", r.Nodes)
	}
	if r.Depth > 0 {
		command = fmt.Appendf(command, " depth %d", r.Depth)
	}
	if r.MoveTime > 0 {
		command = fmt.Appendf(command, " movetime %d", max(r.MoveTime.Milliseconds(), 1))
	}
	letters := [2]string{position.White: "w", position.Black: "b"}
	for side, clock := range r.Clocks {
		if clock != nil {
			command = fmt.Appendf(command, " %stime %d", letters[side], clock.Remaining.Milliseconds())
		}
	}
	for side, clock := range r.Clocks {
		if clock != nil && clock.Increment > 0 {
			command = fmt.Appendf(command, " %sinc %d", letters[side], clock.Increment.Milliseconds())
		}
	}
	if r.MovesToGo > 0 {
		command = fmt.Appendf(command, " movestogo %d", r.MovesToGo)
	}
	if r.Infinite {
		command = append(command, " infinite"...)
	}
	if len(r.SearchMoves) > 0 {
		command = fmt.Appendf(command, " searchmoves %s", strings.Join(r.SearchMoves, " "))
	}
	return string(command)
}
