package label

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
	"halftwist/variants/standard"
)

// Import turns the scored games of PGN files into training data.
type Import struct {
	Dir string
	// Skipped is told of each game that cannot be read.
	Skipped func(error)
	// Games and Positions count what has been stored.
	Games, Positions int64
}

// File stores the quiet positions of one file. Its shards are named after the
// file and its first game, so importing it again adds only the games that are new.
func (im *Import) File(ctx context.Context, path string) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	before := im.Positions
	if err := im.store(ctx, pgn.NewReader(file, path, setUpChess), filepath.Base(path)); err != nil {
		return err
	}
	if im.Positions == before {
		return fmt.Errorf("%s holds no chess moves with scores such as {+0.31/12}", path)
	}
	return nil
}

func setUpChess(name, fen string) (position.Position, error) {
	start, err := variants.SetUp(name, fen)
	if _, isChess := start.(*standard.Board); err == nil && !isChess {
		return nil, fmt.Errorf("the network plays chess, not %s", start.Rules().Name)
	}
	return start, err
}

func (im *Import) store(ctx context.Context, reader *pgn.Reader, file string) error {
	var name string
	var records dataset.Records
	for shard, ended := 0, false; !ended; {
		game, err := reader.Read()
		var fault *textfile.Error
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, io.EOF):
			ended = true
		case errors.As(err, &fault) && fault.Line > 0:
			im.Skipped(err)
		case err != nil:
			return err
		default:
			if name == "" {
				name = fmt.Sprintf("games-%.8x", sha256.Sum256(fmt.Append(nil, file, game.Tags, game.Moves)))
			}
			addScored(&records, game)
			im.Games++
		}
		if records.Len() >= shardRecords || ended && records.Len() > 0 {
			if err := im.write(name, shard, &records); err != nil {
				return err
			}
			records.Truncate(0)
			shard++
		}
	}
	return nil
}

func (im *Import) write(name string, shard int, records *dataset.Records) error {
	if err := os.MkdirAll(im.Dir, 0o777); err != nil {
		return err
	}
	im.Positions += int64(records.Len())
	path := filepath.Join(im.Dir, fmt.Sprintf("%s-%06d%s", name, shard, dataset.Extension))
	return dataset.GrowShard(path, records.Len(), func(w io.Writer) error {
		return dataset.WriteShard(w, variant, records, rand.New(rand.NewPCG(0, uint64(shard))))
	})
}

// addScored keeps the scored positions that are not in check and whose move is quiet.
func addScored(records *dataset.Records, game *pgn.Game) {
	board, params := game.Start.Clone().(*standard.Board), search.DefaultParams()
	white, finished := earnedResult(game)
	for _, played := range game.Moves {
		if centipawns, scored := played.Centipawns(); scored && !board.State().InCheck && !played.Move.IsNoisy() {
			record := records.Add(board.AppendPacked(nil), int(params.FromCentipawns(centipawns)))
			if finished {
				record.SetResult(position.Outcome{White: white}.ShareOf(board.State().Turn))
			}
		}
		position.Play(board, played.Move)
	}
}
