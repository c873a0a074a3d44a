package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
)

// console keeps the workers' lines, and the progress line, from mixing. Output that
// cannot be written stops the match, as does a warning under -strict.
type console struct {
	mu      sync.Mutex
	options Options
	match   *settings.Match
	stop    context.CancelCauseFunc
	status  string
	// files holds the log and the engines' stderr= files, by path.
	files   map[string]*logFile
	failure atomic.Pointer[error]
}

func (c *console) claimFiles() error {
	c.files = map[string]*logFile{}
	if err := c.claim(c.match.Log); err != nil {
		return fmt.Errorf("-log: %w", err)
	}
	for _, engine := range c.match.Engines {
		if err := c.claim(settings.Log{File: engine.Stderr, Append: true}); err != nil {
			return fmt.Errorf("stderr= of %s: %w", engine.Name, err)
		}
	}
	return nil
}

func (c *console) claim(log settings.Log) error {
	if log.File == "" || c.files[log.File] != nil {
		return nil
	}
	file, err := claimLog(log)
	if file != nil {
		c.files[log.File] = file
	}
	return err
}

func (c *console) beginFiles() (err error) {
	for _, file := range c.files {
		err = errors.Join(err, file.begin())
	}
	return err
}

func (c *console) close() (err error) {
	c.progress("")
	for _, file := range c.files {
		err = errors.Join(err, file.close())
	}
	return err
}

func (c *console) fail(cause error) {
	c.failure.CompareAndSwap(nil, &cause)
	c.stop(cause)
}

// err returns the first reason that the console had to stop the match.
func (c *console) err() error {
	if cause := c.failure.Load(); cause != nil {
		return *cause
	}
	return nil
}

// watched is a writer whose failure stops the match, and not its caller.
type watched struct {
	io.Writer
	console *console
}

func (w watched) Write(data []byte) (int, error) {
	if _, err := w.Writer.Write(data); err != nil {
		w.console.fail(err)
	}
	return len(data), nil
}

// file returns the writer of an opened path, or nil.
func (c *console) file(path string) io.Writer {
	if c.files[path] == nil {
		return nil
	}
	return watched{c.files[path], c}
}

func (c *console) progress(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.status = line; c.options.Progress != nil {
		c.options.Progress(line)
	}
}

// write drops control characters, since much of the text comes from engines.
func (c *console) write(out io.Writer, text string) {
	if text == "" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.options.Progress != nil {
		c.options.Progress("")
		defer c.options.Progress(c.status)
	}
	if out != nil {
		fmt.Fprint(watched{out, c}, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' && r != '\t' {
				return -1
			}
			return r
		}, text))
	}
}

func (c *console) printf(format string, args ...any) {
	c.write(c.options.Stdout, fmt.Sprintf(format, args...))
}

func (c *console) warn(warnings ...string) {
	heading := "Warning: "
	if c.match.ForFramework {
		heading = "Warning; "
	}
	for _, warning := range warnings {
		c.write(c.options.Stderr, heading+warning+"\n")
	}
	if c.match.Strict && len(warnings) > 0 {
		c.fail(fmt.Errorf("%w: -strict stops it at a warning", ErrStopped))
	}
}

// showLatency writes to the log, as fastchess does, or else with the results.
func (c *console) showLatency(name string, turn *referee.Turn) {
	elapsed, reported := turn.Elapsed.Milliseconds(), turn.Info.Time.Milliseconds()
	line := fmt.Sprintf("Engine %s latency: %dms (elapsed: %d, reported: %d)\n", name, elapsed-reported, elapsed, reported)
	if log := c.file(c.match.Log.File); log != nil {
		fmt.Fprint(log, line)
	} else {
		c.printf("%s", line)
	}
}

// engineLog returns the client.Config.Log of one worker's engine.
func (c *console) engineLog(name string, worker int) func(sent bool, line string) {
	file := c.file(c.match.Log.File)
	if file == nil && !c.match.Log.Console {
		return nil
	}
	return func(sent bool, line string) {
		arrow := "--->"
		if sent {
			arrow = "<---"
		}
		entry := fmt.Sprintf("%s %s(%d) %s %s\n", time.Now().Format("15:04:05.000000"), name, worker, arrow, line)
		if file != nil {
			fmt.Fprint(file, entry)
		}
		if c.match.Log.Console {
			c.write(c.options.Stderr, entry)
		}
	}
}
