package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/mobiustune"
	"halftwist/position/safefile"
	"halftwist/position/textfile"
)

const mobiusTuneAbout = `
Usage: trainer mobius-tune --games FILE... --out FILE [FLAGS]

Fits the Möbius evaluation to games from mobius-play. The engine loads the
result with the UCI option EvalFile.`

func runMobiusTune(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer mobius-tune", mobiusTuneAbout,
		"trainer mobius-tune --games round1.games --out round1.bin",
		"trainer mobius-tune --games round1.games --games round2.games --out variants/mobius/weights.bin")
	var tuning mobiustune.Tuning
	sources := flags.StringArray("games", nil, "a `file` of games; may be repeated")
	path := flags.String("out", "", "the `file` of weights to write")
	flags.IntVar(&tuning.Epochs, "epochs", 4, "passes over the games; 0 writes the handwritten weights")
	flags.Float64Var(&tuning.Lambda, "lambda", 0.97, "0 fits the search's scores, and 1 the games' results")
	flags.Float64Var(&tuning.Decay, "decay", 0.0005, "the pull back toward the handwritten weights")
	flags.BoolVar(&tuning.Linear, "linear", false, "leave the hidden layer out")
	flags.Uint64Var(&tuning.Seed, "seed", 1, "for the hidden layer and the order of positions")
	if err := parseFlags(flags, args, "games", "out"); err != nil {
		return err
	}
	err := errors.Join(checkRange("epochs", tuning.Epochs, 0, 1000), checkRange("lambda", tuning.Lambda, 0, 1), checkRange("decay", tuning.Decay, 0, 1))
	if err != nil {
		return err
	}
	var games []mobiustune.Game
	for _, source := range *sources {
		more, err := readMobiusGames(source)
		if err != nil {
			return err
		}
		games = append(games, more...)
	}
	for _, worth := range mobiustune.Worths(games) {
		fmt.Fprintf(out.stdout, "A %v is worth %.0f ± %.0f\n", worth.Kind, worth.Value, worth.Error)
	}
	tuning.Progress = func(e mobiustune.Errors) {
		if e.Epoch == 0 {
			fmt.Fprintf(out.stdout, "%s positions\nepoch   fitted  held out  results\n", humanize.Comma(int64(e.Positions)))
		}
		fmt.Fprintf(out.stdout, "%5d  %.5f   %.5f  %.5f\n", e.Epoch, e.Fitted, e.Target, e.Result)
	}
	return safefile.Write(*path, func(w io.Writer) error {
		weights, err := tuning.Fit(ctx, games)
		if err == nil {
			_, err = w.Write(weights.Encode())
		}
		return err
	})
}

func readMobiusGames(path string) ([]mobiustune.Game, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	games, err := mobiustune.Read(file, path)
	return games, errors.Join(err, file.Close())
}
