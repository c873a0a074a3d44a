package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/mobiustune"
	"halftwist/eval"
	"halftwist/internal/textfile"
	"halftwist/variants/mobius"
)

const mobiusLabelAbout = `
Usage: trainer mobius-label --games FILE... --data DIR [FLAGS]

Turns games from mobius-play into positions for train, in a shard named after each
file. A position's label is what it led to in the game. With --teacher, positions
stray from the games, and are labelled with that evaluation's own scores.`

const defaultLambda = 0.85

func runMobiusLabel(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer mobius-label", mobiusLabelAbout,
		"trainer mobius-label --games round1.games --games round2.games --data searched",
		"trainer mobius-label --games round1.games --data copied --teacher round1.nnue")
	var copyist mobiustune.Copyist
	sources := flags.StringArray("games", nil, "a `file` of games; may be repeated")
	dir := flags.String("data", "", "the `folder` to write to")
	var force bool
	forceFlag(flags, &force)
	lambda := flags.Float64("lambda", defaultLambda, "0 takes the search's scores, and 1 the games' results")
	teacher := flags.String("teacher", "", "a `file` of weights whose scores to copy")
	flags.IntVar(&copyist.Least, "least", 0, "with --teacher, keep only scores this far from zero")
	seed := flags.Uint64("seed", 1, "for the strays and the order of positions")
	if err := parseFlags(flags, args, "games", "data"); err != nil {
		return err
	}
	if err := errors.Join(checkRange("lambda", *lambda, 0, 1), checkRange("least", copyist.Least, 0, eval.Limit)); err != nil {
		return err
	}
	copyist.Random = rand.New(rand.NewPCG(*seed, 0))
	add := func(records *dataset.Records, game *mobiustune.Game) { mobiustune.AddOutlooks(records, game, *lambda) }
	switch {
	case *teacher == "" && flags.Changed("least"):
		return errors.New("--least needs --teacher")
	case *teacher != "" && flags.Changed("lambda"):
		return errors.New("--teacher gives the labels, so --lambda cannot go with it")
	case *teacher != "":
		newEvaluator, err := mobius.LoadEvaluator(*teacher)
		if err != nil {
			return err
		}
		copyist.Teacher, add = newEvaluator(), copyist.AddStrays
	}
	paths, err := shardPaths(*dir, *sources)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(*dir, 0o777); err != nil {
		return err
	}
	for i, source := range *sources {
		path := paths[i]
		games, err := readMobiusGames(source)
		if err != nil {
			return err
		}
		count, err := writeMobiusShard(ctx, path, force, games, add, copyist.Random)
		if err != nil {
			return err
		}
		fmt.Fprintf(out.stdout, "wrote %s positions to %s\n", humanize.Comma(int64(count)), path)
	}
	return nil
}

func shardPaths(dir string, sources []string) (paths []string, err error) {
	for _, source := range sources {
		path := filepath.Join(dir, strings.TrimSuffix(filepath.Base(source), ".games")+dataset.Extension)
		if earlier := slices.Index(paths, path); earlier >= 0 {
			return nil, fmt.Errorf("%s and %s would both go to %s", sources[earlier], source, path)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func readMobiusGames(path string) ([]mobiustune.Game, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	games, err := mobiustune.Read(file, path)
	return games, errors.Join(err, file.Close())
}

// writeMobiusShard leaves the same shard as it is, so that a command can be run again.
func writeMobiusShard(ctx context.Context, path string, force bool, games []mobiustune.Game, add func(*dataset.Records, *mobiustune.Game), random *rand.Rand) (int, error) {
	var records dataset.Records
	for i := range games {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		add(&records, &games[i])
	}
	if records.Len() == 0 {
		return 0, fmt.Errorf("the games give no position for %s", path)
	}
	var shard bytes.Buffer
	if err := dataset.WriteShard(&shard, mobius.Rules().Name, &records, random); err != nil || holds(path, shard.Bytes()) {
		return records.Len(), err
	}
	return records.Len(), writeOutput(path, force, nil, func(w io.Writer) error {
		_, err := shard.WriteTo(w)
		return err
	})
}

func holds(path string, data []byte) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(data)) {
		return false
	}
	stored, err := os.ReadFile(path)
	return err == nil && bytes.Equal(stored, data)
}
