package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/terminal"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

const playAbout = `Usage: halftwist play [FLAGS]

Play against the engine in the terminal. Type moves as E2E4, e2-e4 or Nf3, and
"help" for the commands. The board is plain when piped or under NO_COLOR.`

// drawnSeeds keeps a seed that nobody chose short enough to type again.
const drawnSeeds = 1_000_000

func runPlay(con console, args []string) error {
	flags := con.newFlags("play", playAbout,
		"halftwist play",
		"halftwist play --variant mobius --level easy",
		"halftwist play --elo 1200 --clock 5+3 --book openings.bin",
		"halftwist play --black --level max --movetime 5000 --timer",
		`halftwist play --engine stockfish --option "Skill Level=3"`,
		`halftwist play --fen "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"`)
	var options terminal.Options
	variant := variantFlag(flags)
	level := flags.String("level", "normal", "the engine's `level`: easy, normal, hard or max")
	elo := flags.Int("elo", 0, fmt.Sprintf("play at this `rating`, from %d to %d, instead of a level", search.MinElo, search.MaxElo))
	black := flags.Bool("black", false, "you play Black, and the engine White")
	flags.StringVar(&options.FEN, "fen", "", "start from this `position`")
	flags.BoolVar(&options.Timer, "timer", false, "show the time that each side has used")
	clock := flags.String("clock", "", "play on the clock: `minutes+seconds` of increment, as in 5+3")
	moveTime := flags.Uint32("movetime", 0, "level max or --engine thinks for this many `ms` (default: a million nodes, or a second)")
	seed := flags.Uint64("seed", 0, "repeat the game that had this `number` (default: a new one)")
	openProgram := engineFlags(flags, "play the UCI engine that this `command` runs, instead of a level")
	openLibrary := libraryFlags(flags)
	err := parseFlags(flags, args, 0)
	if err != nil {
		return err
	}
	if flags.Changed("elo") {
		if flags.Changed("level") {
			return errors.New("give --level or --elo, not both")
		}
		if *elo < search.MinElo || *elo > search.MaxElo {
			return fmt.Errorf("--elo takes a rating from %d to %d, not %d", search.MinElo, search.MaxElo, *elo)
		}
		*level = strconv.Itoa(*elo)
	}
	if options.Opponent, err = game.ParseOpponent(*level); err != nil {
		return err
	}
	if flags.Changed("movetime") && *moveTime == 0 {
		return errors.New("--movetime must be 1 ms or more")
	}
	if flags.Changed("clock") {
		if options.Clock, err = game.ParseTimeControl(*clock); err != nil {
			return fmt.Errorf("--clock: %w", err)
		}
	}
	options.Variant = *variant
	options.Opponent.Time = time.Duration(*moveTime) * time.Millisecond
	if options.Opponent.Seed = *seed; !flags.Changed("seed") {
		options.Opponent.Seed = rand.Uint64N(drawnSeeds)
	}
	if *black {
		options.Side = position.Black
	}
	if flags.Changed("engine") && (flags.Changed("level") || flags.Changed("elo")) {
		return errors.New("--level and --elo are for the built-in engine: weaken another by its own options, as in --option UCI_LimitStrength=true")
	}
	if options.Program, err = openProgram(); err != nil {
		return err
	}
	defer options.Program.Close()
	if options.Program != nil && !flags.Changed("variant") {
		names := variants.Names()
		options.Variant = names[max(slices.IndexFunc(names, func(name string) bool { return options.Program.Plays(name) == nil }), 0)]
	}
	if options.Library, err = openLibrary(con); err != nil {
		return err
	}
	defer func() { _ = options.Library.Close() }() // it was only read
	// Signals end the game by way of ctx, so that the terminal's mode is restored.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return terminal.Run(ctx, con.stdin, con.stdout, options)
}
