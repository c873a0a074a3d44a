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
	"halftwist/position"
	"halftwist/position/safefile"
	"halftwist/position/textfile"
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
		if *name == "" || *name == playerName || strings.HasPrefix(*name, engineName+" (") {
			*name = names[side]
		}
	}

	path := filePath(name)
	if err := safefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, s.game.PGN())
		return err
	}); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		s.refuse(fmt.Errorf("cannot save %s: %w", path, err))
		return nil
	}
	s.saved[path] = true
	s.say("Saved to %s.", printable(path))
	return nil
}

func (s *session) load(ctx context.Context, argument string) error {
	if argument == "" {
		s.say(`Name the file, as in "load game.pgn".`)
		return nil
	}
	loaded, err := loadGame(argument)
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
	return s.begin(ctx, loaded, side)
}

// loadGame reads "FILE" or "FILE NUMBER". A file's own name may end in a number.
func loadGame(argument string) (*game.Game, error) {
	path, number, numbered := filePath(argument), 1, false
	if _, err := os.Stat(path); err != nil {
		space := strings.LastIndexByte(argument, ' ')
		if n, err := strconv.Atoi(argument[space+1:]); err == nil && space > 0 {
			path, number, numbered = filePath(strings.TrimSpace(argument[:space])), n, true
		}
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	loaded, more, err := game.Load(file, number)
	if err == nil && more && !numbered {
		err = errors.New("it holds several games, so follow its name with a number, such as 1")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, nil
}
