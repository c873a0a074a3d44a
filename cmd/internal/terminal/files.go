package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// The names in a saved game, from which load knows the player's side.
const (
	engineName = "halftwist"
	playerName = "Player"
)

// filePath reads a file name as a shell would: quotes go, and ~ is the home folder.
func filePath(text string) string {
	path := strings.Trim(text, `"'`)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return filepath.Clean(path)
}

func (s *session) save(ctx context.Context, name string) error {
	path := filePath(name)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !s.saved[path] {
		s.say(`%s exists. Choose another name, or replace it with "save! %[1]s".`, printable(name))
		return nil
	}
	return s.saveOver(ctx, name)
}

func (s *session) saveOver(_ context.Context, name string) error {
	if name == "" {
		s.say(`Name the file, as in "save game.pgn".`)
		return nil
	}
	var names [2]string
	names[s.side], names[s.side.Other()] = playerName, fmt.Sprintf("%s (%v)", engineName, s.opponent)
	for side, name := range []*string{&s.game.White, &s.game.Black} {
		// The names in someone else's game stay.
		if !s.game.AsLoaded() && (*name == "" || *name == playerName || strings.HasPrefix(*name, engineName+" (")) {
			*name = names[side]
		}
	}

	path := filePath(name)
	saved := origin{path: path, text: s.game.PGN()}
	var games int
	if err := safefile.Write(path, func(w io.Writer) (err error) {
		saved.number, games, err = s.origin.copyWith(w, saved.text)
		return err
	}); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		s.refuse(fmt.Errorf("cannot save %s: %w", path, err))
		return nil
	}
	s.saved[path] = true
	if games == 1 {
		s.origin = origin{}
		s.say("Saved to %s.", printable(path))
		return nil
	}
	s.origin = saved
	s.say("Saved to %s, as game %d of %d.", printable(path), saved.number, games)
	return nil
}

// origin is a game's place in a file of several, and its text there.
type origin struct {
	path   string
	number int
	text   string
}

// copyWith writes the file's games, with text in place of this one. If that game
// has since been changed or moved, text comes last. It returns the number that
// text gets, and how many games there are.
func (o origin) copyWith(w io.Writer, text string) (number, games int, err error) {
	write := func(text string) error {
		games++
		_, err := io.WriteString(w, strings.TrimSpace(text)+"\n\n")
		return err
	}
	// A game with no file, or whose file is gone, is saved alone.
	if file, err := textfile.Open(o.path); err == nil {
		defer func() { _ = file.Close() }() // it was only read
		for source, err := range pgn.Split(file, o.path, variants.SetUp) {
			if games+1 == o.number && strings.TrimSpace(source.Text) == strings.TrimSpace(o.text) {
				number, source.Text = o.number, text
			}
			if err := errors.Join(err, write(source.Text)); err != nil {
				return 0, 0, err
			}
		}
	}
	if number == 0 {
		err = write(text)
		number = games
	}
	return number, games, err
}

func (s *session) load(ctx context.Context, argument string) error {
	if argument == "" {
		s.say(`Name the file, as in "load game.pgn".`)
		return nil
	}
	loaded, from, err := loadGame(argument)
	if err != nil {
		s.refuse(fmt.Errorf("cannot load %w", err))
		return nil
	}
	side := loaded.Turn()
	white, black := strings.HasPrefix(loaded.White, engineName), strings.HasPrefix(loaded.Black, engineName)
	if white && !black {
		side = position.Black
	} else if black && !white {
		side = position.White
	}
	err = s.begin(ctx, loaded, side)
	s.origin = from
	return err
}

// loadGame reads "FILE" or "FILE NUMBER". A file's own name may end in a number.
func loadGame(argument string) (*game.Game, origin, error) {
	path, number, numbered := filePath(argument), 1, false
	if _, err := os.Stat(path); err != nil {
		space := strings.LastIndexByte(argument, ' ')
		if n, err := strconv.Atoi(argument[space+1:]); err == nil && space > 0 {
			path, number, numbered = filePath(strings.TrimSpace(argument[:space])), n, true
		}
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, origin{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	loaded, text, more, err := game.Load(file, number)
	if err == nil && more && !numbered {
		err = errors.New("it holds several games, so follow its name with a number, such as 1")
	}
	if err != nil {
		return nil, origin{}, fmt.Errorf("%s: %w", path, err)
	}
	if number == 1 && !more {
		return loaded, origin{}, nil
	}
	return loaded, origin{path, number, text}, nil
}
