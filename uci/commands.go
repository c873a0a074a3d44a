package uci

import (
	"fmt"
	"strings"
	"unicode"
)

// handler obeys a command, given the rest of its line.
type handler func(s *session, args string) error

func handlerOf(word string) handler {
	switch strings.ToLower(word) {
	case "uci":
		return (*session).identify
	case "isready":
		return (*session).answerReady
	case "setoption":
		return (*session).setOption
	case "ucinewgame":
		return (*session).newGame
	case "position":
		return (*session).setPosition
	case "go":
		return (*session).think
	case "stop":
		return (*session).stop
	case "ponderhit":
		return (*session).ponderHit
	case "quit":
		return (*session).quit
	case "debug", "register":
		return func(*session, string) error { return nil }
	case "d":
		return (*session).display
	case "eval":
		return (*session).evaluate
	case "compiler":
		return (*session).describeBuild
	case "bench":
		return (*session).bench
	case "genfens":
		return (*session).generateOpenings
	case "spsa":
		return (*session).listTunables
	case "help":
		return (*session).help
	}
	return nil
}

// IsCommand reports whether a line starts with the name of a command.
func IsCommand(line string) bool {
	word, _ := cutWord(line)
	return handlerOf(word) != nil
}

// cutWord splits off the first word. What follows it keeps its inner spaces.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// obey carries out one line. As the protocol asks, it skips unknown words
// before the command.
func (s *session) obey(line string) {
	s.out.logInput(line)
	first, rest := cutWord(line)
	if first == "" || first[0] == '#' {
		return
	}
	for word := first; word != ""; word, rest = cutWord(rest) {
		if handle := handlerOf(word); handle != nil {
			if !strings.EqualFold(word, "stop") {
				s.awaitBlockingWork()
			}
			s.complain(handle(s, rest))
			return
		}
	}
	s.complain(fmt.Errorf(`unknown command %.40q; "help" lists the commands`, first))
}

// obeyCutLine refuses a line of which only the start is known, in a way that
// keeps the package's promises.
func (s *session) obeyCutLine(start string) {
	s.complain(errLineTooLong)
	switch word, _ := cutWord(start); strings.ToLower(word) {
	case "position":
		s.endSearch()
		s.board = board{}
	case "go":
		s.obey("go depth 1")
	}
}

func (s *session) identify(string) error {
	lines := []string{strings.TrimSpace("id name halftwist " + s.config.Version), "id author the halftwist developers", ""}
	for _, o := range s.options(s.config.ShowTunables) {
		lines = append(lines, "option name "+o.name+" type "+o.declaration)
	}
	s.out.send(append(lines, "uciok")...)
	return nil
}

func (s *session) answerReady(string) error {
	if s.idle() {
		s.engine.Prepare(s.variant.Rules)
	}
	s.out.send("readyok")
	return nil
}

func (s *session) newGame(string) error {
	s.endSearch()
	s.engine.NewGame()
	return nil
}

func (s *session) quit(string) error {
	s.quitting = true
	return nil
}

const helpText = `halftwist is a chess engine for a GUI to drive. These are its commands:
  uci                                   list the options
  setoption name NAME [value VALUE]
  position startpos|fen FEN [moves e2e4 e7e5 ...]
  go [depth N] [nodes N] [movetime MS] [mate N] [infinite] [ponder]
     [wtime MS btime MS winc MS binc MS movestogo N] [searchmoves e2e4 ...]
  stop, ponderhit, isready, ucinewgame, quit
  d                                     draw the board
  eval                                  evaluate it and each piece, without searching
  go perft N                            count its leaves
  bench [HASH [THREADS [DEPTH]]]        search the benchmark positions
  compiler                              name the build, and the kernels in use
To play a game yourself, quit and run "halftwist --help".`

func (s *session) help(string) error {
	s.out.send(helpText)
	return nil
}
