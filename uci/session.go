package uci

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"halftwist/search"
	"halftwist/variants"
)

// Config describes the program to its host.
type Config struct {
	// Version follows the engine's name in "id name".
	Version string
	// ShowTunables advertises the search's parameters as options. They can be
	// set either way, but match runners send only what is advertised.
	ShowTunables bool
}

// session is the state of one conversation with a host.
type session struct {
	config   Config
	out      *output
	engine   *search.Engine
	variant  *variants.Variant
	setup    search.Setup // the variant's, as the options have changed it
	library  *variants.Library
	settings settings
	board    board

	running  *thought       // the latest search, until it is known to have ended
	deferred []func() error // options that wait for it
	refused  int            // commands that drew an error
	quitting bool
}

func newSession(out io.Writer, config Config) (*session, error) {
	s := &session{config: config, out: &output{to: out}, settings: defaultSettings()}
	variant, err := variants.Lookup(s.settings.variantName())
	if err != nil {
		return nil, err
	}
	s.variant, s.setup, s.board = variant, variant.Setup(), startBoard(variant)
	s.engine = search.New(s.setup)
	s.library = variants.NewLibrary(func(text string) { s.out.note("%s", text) })
	return s, nil
}

// lastSearchGrace is how long a search may outlive the input: enough for a
// short one piped in from a shell, and no burden after a host has died.
const lastSearchGrace = 500 * time.Millisecond

// Serve speaks UCI until "quit" or the end of the input. It returns an error
// only if the input fails.
func Serve(in io.Reader, out io.Writer, config Config) error {
	s, err := newSession(out, config)
	if err != nil {
		return err
	}
	defer s.close()
	keepSpareProcessors(s.settings.threads)
	lines := newLineReader(in)
	for !s.quitting {
		line, err := lines.next()
		switch {
		case errors.Is(err, io.EOF):
			s.awaitSearch(time.After(lastSearchGrace))
			return nil
		case errors.Is(err, errLineTooLong):
			s.obeyCutLine(line)
		case err != nil:
			return fmt.Errorf("reading commands: %w", err)
		default:
			s.obey(line)
		}
	}
	return nil
}

// RunScript obeys the commands in order, each to its end, and stops with an
// error at the first that is refused. Words that start with no command's name
// continue the command before them, so they may come one by one from a shell.
func RunScript(script []string, out io.Writer, config Config) error {
	s, err := newSession(out, config)
	if err != nil {
		return err
	}
	defer s.close()
	for len(script) > 0 && !s.quitting {
		end := 1
		for end < len(script) && !IsCommand(script[end]) {
			end++
		}
		line := strings.Join(script[:end], " ")
		s.obey(line)
		s.awaitSearch(nil)
		if s.refused > 0 {
			return fmt.Errorf("the command %.60q was refused", line)
		}
		script = script[end:]
	}
	return nil
}

func (s *session) close() {
	s.deferred = nil
	s.endSearch()
	s.engine.Close()
	s.complain(s.library.Close())
	s.complain(s.out.setLog(""))
}

// complain tells the host of an error, if there is one.
func (s *session) complain(err error) {
	if err != nil {
		s.refused++
		s.out.note("error: %v", err)
	}
}
