package label

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/position/textfile"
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

// scoreComment matches a match runner's "+0.31/12": the mover's pawns, and a depth.
var scoreComment = regexp.MustCompile(`^\s*([+-]?\d{1,3}\.\d+)/\d`)

// File stores the quiet positions of one file. Its shards are named after its
// contents, so importing it again adds nothing.
func (im *Import) File(ctx context.Context, path string) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	before := im.Positions
	if err := im.store(ctx, pgn.NewReader(file, path, setUpChess), fmt.Sprintf("games-%.8x", digest.Sum(nil))); err != nil {
		return err
	}
	if im.Positions == before {
		return fmt.Errorf("%s holds no chess moves with scores such as {+0.31/12}", path)
	}
	return nil
}

func setUpChess(variant, fen string) (position.Position, error) {
	if variant != "" {
		v, err := variants.Lookup(variant)
		if err != nil {
			return nil, err
		}
		if _, ok := v.Start().(*standard.Board); !ok {
			return nil, fmt.Errorf("the network plays chess, not %s", v.Name)
		}
	}
	if fen == "" {
		fen = standard.Rules(true).StartFEN
	}
	return parse(fen)
}

func (im *Import) store(ctx context.Context, reader *pgn.Reader, name string) error {
	var records []dataset.Record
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
			records = appendScored(records, game)
			im.Games++
		}
		if len(records) >= shardRecords || ended && len(records) > 0 {
			if err := im.write(name, shard, records); err != nil {
				return err
			}
			records, shard = records[:0], shard+1
		}
	}
	return nil
}

func (im *Import) write(name string, shard int, records []dataset.Record) error {
	if err := os.MkdirAll(im.Dir, 0o777); err != nil {
		return err
	}
	im.Positions += int64(len(records))
	path := filepath.Join(im.Dir, fmt.Sprintf("%s-%06d%s", name, shard, dataset.Extension))
	return dataset.WriteShard(path, records, rand.New(rand.NewPCG(0, uint64(shard))))
}

// appendScored keeps the scored positions that are not in check and whose move is quiet.
func appendScored(records []dataset.Record, game *pgn.Game) []dataset.Record {
	board, params := game.Start.Clone().(*standard.Board), search.DefaultParams()
	white, finished := map[string]position.Share{"1-0": position.Win, "1/2-1/2": position.Draw, "0-1": position.Loss}[game.Result]
	for _, played := range game.Moves {
		if match := scoreComment.FindStringSubmatch(played.Comment); match != nil && !board.State().InCheck && !played.Move.IsNoisy() {
			pawns, _ := strconv.ParseFloat(match[1], 64) // the pattern admits only numbers
			record := dataset.NewRecord(board, int(params.FromCentipawns(int(math.Round(100*pawns)))))
			if finished {
				record.SetResult(position.Outcome{White: white}.ShareOf(board.State().Turn))
			}
			records = append(records, record)
		}
		position.Play(board, played.Move)
	}
	return records
}
