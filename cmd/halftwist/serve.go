package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web"
	"halftwist/cmd/internal/web/rooms"
)

const (
	defaultServeAddress = "127.0.0.1:8064"
	searchesLimit       = 256
)

const serveAbout = `Usage: halftwist serve [flags]

Serve the browser board: play the engine or a friend, watch the engine play
itself, and step through PGN, on the chess board or the Möbius strip. Games are
saved as they are played, and come back when the server starts again.`

func runServe(con console, args []string) error {
	flags := con.newFlags("serve", serveAbout,
		"halftwist serve",
		"halftwist serve --addr :8064 --data ./games   # open to your network",
		"halftwist serve --host chess.example.org      # behind a reverse proxy",
		"halftwist serve --threads 4 --hash 1024       # deeper analysis",
		`halftwist serve --engine stockfish --option "Skill Level=5" --engine ./my-engine`)
	config := web.Config{Log: log.New(con.stderr, "halftwist: ", 0)}
	address := flags.String("addr", defaultServeAddress, "`HOST:PORT` to listen on; port 0 picks a free one")
	flags.StringVar(&config.Dir, "data", defaultGamesDir(), "keep the games in `DIR`")
	flags.StringSliceVar(&config.Hosts, "host", nil, "another `NAME` that browsers may reach the server by")
	flags.DurationVar(&config.MoveTime, "move-time", rooms.DefaultMoveTime, "`TIME` for each move in an online room")
	flags.IntVar(&config.MaxRooms, "max-rooms", rooms.DefaultMaxRooms, "hold at most `N` rooms; unjoined and finished ones make way")
	flags.IntVar(&config.MaxSearches, "max-searches", web.DefaultMaxSearches(), "run at most `N` searches at once, and one quick one")
	flags.Uint64Var(&config.Seed, "seed", 0, "repeat the colours and engine moves of another run with the same `N`")
	flags.IntVar(&config.Threads, "threads", 0, "give each search `N` threads, except the quick ones (default 1)")
	flags.IntVar(&config.Hash, "hash", 0, "give each such search a hash table of `MB` megabytes (default: each engine's own)")
	openLibrary := libraryFlags(flags)
	programs := addEngineFlags(flags, "offer this UCI engine's `command` as an opponent and an analyst; may be repeated")
	if err := parseFlags(flags, args, 0); err != nil {
		return err
	}
	host, _, err := net.SplitHostPort(*address)
	switch {
	case err != nil:
		return fmt.Errorf("--addr %q is not HOST:PORT, such as %s", *address, defaultServeAddress)
	case config.Dir == "":
		return errors.New("--data must name a directory for the games")
	case config.MoveTime < time.Second:
		return errors.New("--move-time must be at least 1s")
	case config.MaxRooms < 1:
		return errors.New("--max-rooms must be at least 1")
	case config.MaxSearches < 1 || config.MaxSearches > searchesLimit:
		return fmt.Errorf("--max-searches must be from 1 to %d", searchesLimit)
	}
	if err := checkSearchSize(flags, config.EngineConfig); err != nil {
		return err
	}
	if host != "" {
		config.Hosts = append(config.Hosts, host)
	}
	if name, err := os.Hostname(); err == nil {
		config.Hosts = append(config.Hosts, name, name+".local")
	}
	if config.Library, err = openLibrary(con); err != nil {
		return err
	}
	defer func() { _ = config.Library.Close() }() // it was only read
	if config.Programs, err = openPrograms(*programs); err != nil {
		return err
	}
	defer closePrograms(config.Programs)
	for _, program := range config.Programs {
		if program.Name() == (game.EngineConfig{}).Name() {
			return fmt.Errorf("%q is the built-in engine: give --engine another --engine-name", program.Name())
		}
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return serve(ctx, con, *address, config)
}

// checkSearchSize tries --threads and --hash, so that no player is the first to learn that they are too large.
func checkSearchSize(flags *pflag.FlagSet, config web.EngineConfig) error {
	if flags.Changed("threads") && config.Threads < 1 || flags.Changed("hash") && config.Hash < 1 {
		return errors.New("--threads and --hash must be at least 1")
	}
	rules, err := game.RulesOf("")
	if err != nil || config.Threads == 0 && config.Hash == 0 {
		return err
	}
	engine := game.EngineConfig{Threads: config.Threads, Hash: config.Hash}.NewEngine()
	defer engine.Close()
	return engine.Use(rules, func(game.Searcher) error { return nil })
}

func serve(ctx context.Context, con console, address string, config web.Config) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w (choose another --addr)", err)
	}
	server, err := web.New(config)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	fmt.Fprintf(con.stdout, "Play at http://%s/\nGames are saved in %s. Stop with Ctrl-C.\n", browsable(listener.Addr()), config.Dir)
	for _, program := range config.Programs {
		fmt.Fprintf(con.stdout, "%s is on offer, to play and to analyse.\n", program.Name())
	}
	return errors.Join(server.Serve(ctx, listener), server.Close())
}

// browsable writes a listening address so that a browser on this machine reaches it.
func browsable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return "localhost:" + strconv.Itoa(tcp.Port)
	}
	return address.String()
}

// defaultGamesDir is empty for a user who has no home.
func defaultGamesDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "halftwist", "games")
}
