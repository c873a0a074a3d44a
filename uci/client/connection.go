package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// An answer floods if it has a longer line than maxLine, or more than floodBytes
// plus floodBytesPerSecond for the time that it has taken.
const (
	maxLine             = 1 << 20
	floodBytes          = 16 << 20
	floodBytesPerSecond = 256 << 10
)

// connection exchanges lines with a process. It reads on the caller's goroutine,
// so a move is timed with no hand-over, and an idle engine's chatter is held
// back by the pipe.
type connection struct {
	ctx     context.Context
	process *process
	lines   *bufio.Scanner
	log     func(sent bool, line string)
	release func() bool

	alarm   *time.Timer
	expired atomic.Bool
	awaited string
	limit   time.Duration
	began   time.Time
	read    int64
	flooded string   // how, if the engine has
	held    []string // a line that was scanned, and is yet to be received
	err     error
}

func connect(ctx context.Context, config Config) (*connection, error) {
	p, err := startProcess(config)
	if err != nil {
		return nil, err
	}
	c := &connection{ctx: ctx, process: p, lines: bufio.NewScanner(p.output), log: config.Log}
	c.lines.Buffer(make([]byte, 16<<10), maxLine)
	c.release = context.AfterFunc(ctx, p.kill)
	c.alarm = time.AfterFunc(time.Hour, func() {
		c.expired.Store(true)
		p.kill()
	})
	c.alarm.Stop()
	return c, nil
}

// send writes commands. The engine is killed unless rest is called within the
// limit; awaited names what it then failed to do.
func (c *connection) send(limit time.Duration, awaited string, commands ...string) error {
	if c.err != nil {
		return c.err
	}
	for _, command := range commands {
		if strings.ContainsAny(command, "\r\n\x00") {
			return fmt.Errorf("the command %.60q has more than one line", command)
		}
		if c.log != nil {
			c.log(true, command)
		}
	}
	text := strings.Join(append(slices.Clip(commands), ""), "\n")
	c.awaited, c.read = awaited, 0
	c.allow(limit)
	c.began = time.Now()
	if _, err := c.process.input.WriteString(text); err != nil {
		return c.broken()
	}
	return nil
}

// interject writes a command during an exchange. If that fails, so will the next read.
func (c *connection) interject(command string) {
	if c.log != nil {
		c.log(true, command)
	}
	_, _ = c.process.input.WriteString(command + "\n")
}

// allow restarts the alarm.
func (c *connection) allow(limit time.Duration) {
	c.limit = limit
	c.alarm.Reset(limit)
}

// rest ends an exchange. An alarm that has just gone off makes it a stall.
func (c *connection) rest() error {
	if !c.alarm.Stop() && c.err == nil {
		c.expired.Store(true)
		return c.broken()
	}
	return c.err
}

// receive returns the words of the next line that has any.
func (c *connection) receive() (words []string, err error) {
	if words, c.held = c.held, nil; words == nil {
		words = c.scan()
	}
	switch {
	case words != nil:
		return words, nil
	case c.flooded != "":
		return nil, c.fail(Flooded, c.flooded)
	}
	return nil, c.broken()
}

// scan is the part of receive that another goroutine may do. It returns nil when
// there is no more to read.
func (c *connection) scan() []string {
	for c.flooded == "" && c.lines.Scan() {
		line := c.lines.Text()
		if c.log != nil {
			c.log(false, line)
		}
		c.read += int64(len(line)) + 1
		if c.read > floodBytes && float64(c.read) > floodBytes+floodBytesPerSecond*time.Since(c.began).Seconds() {
			c.flooded = fmt.Sprintf("%d MiB and no %s", c.read>>20, c.awaited)
		} else if words := strings.Fields(strings.TrimPrefix(line, "\ufeff")); len(words) > 0 {
			return words
		}
	}
	if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
		c.flooded = fmt.Sprintf("a line of over %d MiB", maxLine>>20)
	}
	return nil
}

// broken works out why a pipe failed.
func (c *connection) broken() error {
	switch {
	case c.expired.Load():
		return c.fail(Stalled, fmt.Sprintf("no %s within %v", c.awaited, c.limit.Round(time.Millisecond)))
	case c.process.awaitExit():
		return c.fail(Crashed, c.process.cmd.ProcessState.String())
	}
	return c.fail(Crashed, "it closed its input or output")
}

func (c *connection) fail(kind FaultKind, detail string) error {
	c.close()
	if c.err = c.ctx.Err(); c.err == nil {
		c.err = &FaultError{Kind: kind, Detail: detail, Stderr: c.process.stderr.String()}
	}
	return c.err
}

func (c *connection) close() {
	c.alarm.Stop()
	c.release()
	c.process.kill()
}
