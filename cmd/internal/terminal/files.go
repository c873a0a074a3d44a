package terminal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
	"halftwist/position"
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

func (s *session) save(_ context.Context, name string) error {
	s.saveAs(name, false)
	return nil
}

func (s *session) saveOver(_ context.Context, name string) error {
	s.saveAs(name, true)
	return nil
}

// saveAs writes the game. In a file that it came from, or was saved to, it replaces
// only itself. It is added to another file of this run's, or to a collection that this run
// has read, and needs leave to replace any other.
func (s *session) saveAs(name string, replace bool) {
	if name == "" {
		s.say(`Name the file, as in "save game.pgn".`)
		return
	}
	path := filePath(name)
	same := func(other string) bool { return safefile.Same(other, path) }
	home := slices.IndexFunc(s.origin, func(p place) bool { return same(p.path) })
	ours, collection := slices.ContainsFunc(s.saved, same), slices.ContainsFunc(s.collections, same)
	mode := safefile.Create
	if replace || ours {
		mode = safefile.Replace
	}
	var from place
	switch {
	case home >= 0:
		from = s.origin[home]
	case ours && !replace, collection:
		from.path = path
	case s.origin.isLoaded():
		from = s.origin[0] // the other games of its file go with it
	}

	s.namePlayers()
	text := s.game.PGN
	if !s.origin.isLoaded() {
		text = s.game.NamedPGN
	}
	saved, games, err := from.saveTo(path, mode, text())
	switch {
	case errors.Is(err, safefile.ErrExists) && home >= 0:
		s.say(`%s exists. Choose another name, or update this game in it with "save! %[1]s".`, printable(name))
		return
	case errors.Is(err, safefile.ErrExists) && collection:
		s.say(`%s exists. Choose another name, or add this game to it with "save! %[1]s".`, printable(name))
		return
	case errors.Is(err, safefile.ErrExists):
		s.say(`%s exists. Choose another name, or replace all that it holds with "save! %[1]s".`, printable(name))
		return
	case err != nil:
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		s.refuse(fmt.Errorf("cannot save %s: %w", path, err))
		return
	case games == 1:
		s.say("Saved to %s.", printable(path))
	default:
		s.say("Saved to %s, as game %d of %d.", printable(path), saved.number, games)
	}
	if s.saved = append(s.saved, path); home >= 0 {
		saved.loaded = from.loaded
		s.origin[home] = saved
	} else {
		s.origin = append(s.origin, saved)
	}
}

// namePlayers leaves the names in someone else's game.
func (s *session) namePlayers() {
	var names [2]string
	names[s.side], names[s.side.Other()] = playerName, s.opponentName()
	for side, name := range []*string{&s.game.White, &s.game.Black} {
		if !s.game.AsLoaded() && (*name == "" || *name == playerName || strings.HasPrefix(*name, engineName+" (") || !s.origin.isLoaded()) {
			*name = names[side]
		}
	}
}

func (s *session) load(ctx context.Context, argument string) error {
	if argument == "" {
		s.say(`Name the file, as in "load game.pgn".`)
		return nil
	}
	loaded, from, several, err := loadGame(argument)
	if err != nil {
		s.refuse(fmt.Errorf("cannot load %w", err))
		return nil
	}
	if several {
		s.collections = append(s.collections, from.path)
	}
	side := loaded.Turn()
	white, black := strings.HasPrefix(loaded.White, engineName), strings.HasPrefix(loaded.Black, engineName)
	if (loaded.White == playerName) != (loaded.Black == playerName) {
		white, black = loaded.Black == playerName, loaded.White == playerName
	}
	if white && !black {
		side = position.Black
	} else if black && !white {
		side = position.White
	}
	err = s.begin(ctx, loaded, side)
	s.origin = origin{from}
	return err
}

// loadGame reads "FILE" or "FILE NUMBER". A file's own name may end in a number.
func loadGame(argument string) (loaded *game.Game, from place, several bool, err error) {
	path, number, numbered := filePath(argument), 1, false
	if _, err := os.Stat(path); err != nil {
		space := strings.LastIndexByte(argument, ' ')
		if n, err := strconv.Atoi(argument[space+1:]); err == nil && space > 0 {
			path, number, numbered = filePath(strings.TrimSpace(argument[:space])), n, true
		}
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, place{}, false, err
	}
	defer func() { _ = file.Close() }() // it was only read
	loaded, text, more, err := game.Load(file, number)
	if err == nil && more && !numbered {
		err = errors.New("it holds several games, so follow its name with a number, such as 1")
	}
	if err != nil {
		return nil, place{}, false, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, place{path: path, number: number, text: text, loaded: true}, more || number > 1, nil
}
