package match

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"halftwist/bench/match/internal/settings"
)

// console keeps the workers' lines, and the progress line, from mixing.
type console struct {
	mu      sync.Mutex
	options Options
	debug   bool
	logFile *os.File
	status  string
}

func newConsole(options Options, log settings.Log) (*console, error) {
	c := &console{options: options, debug: log.Console}
	if log.File == "" {
		return c, nil
	}
	mode := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !log.Append {
		mode |= os.O_TRUNC
	}
	var err error
	if c.logFile, err = os.OpenFile(log.File, mode, 0o666); err != nil {
		return nil, fmt.Errorf("-log: %w", err)
	}
	return c, nil
}

func (c *console) close() error {
	c.progress("")
	if c.logFile == nil {
		return nil
	}
	return c.logFile.Close()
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
		fmt.Fprint(out, strings.Map(func(r rune) rune {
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
	for _, warning := range warnings {
		c.write(c.options.Stderr, "Warning: "+warning+"\n")
	}
}

// engineLog returns the client.Config.Log of one worker's engine.
func (c *console) engineLog(name string, worker int) func(sent bool, line string) {
	if c.logFile == nil && !c.debug {
		return nil
	}
	return func(sent bool, line string) {
		arrow := "--->"
		if sent {
			arrow = "<---"
		}
		entry := fmt.Sprintf("%s %s(%d) %s %s\n", time.Now().Format("15:04:05.000000"), name, worker, arrow, line)
		if c.logFile != nil {
			fmt.Fprint(c.logFile, entry)
		}
		if c.debug {
			c.write(c.options.Stderr, entry)
		}
	}
}
