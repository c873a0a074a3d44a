package archive

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/pgn"
)

// Saved is a game found in the file.
type Saved struct {
	Number int
	referee.Verdict
	// TunePairs is how long a tune was to be when the game was played.
	TunePairs int
	// Moves is the same for games that repeat move for move, or 0 if they are unknown.
	Moves uint64
	// Builds are each colour's engine's, or empty if the game does not say.
	Builds [2]string
}

func newSaved(number int, verdict referee.Verdict, game *pgn.Game) Saved {
	moves := fnv.New64a()
	text := []byte(game.Start.FEN())
	for _, m := range game.Moves {
		text = binary.AppendUvarint(text, uint64(m.Move))
	}
	_, _ = moves.Write(text)
	saved := Saved{Number: number, Verdict: verdict, Moves: moves.Sum64()}
	saved.TunePairs, _ = strconv.Atoi(game.Tag(pairsTag))
	for side := range saved.Builds {
		saved.Builds[side] = strings.Clone(game.Tag(fmt.Sprintf(buildTag, position.Color(side))))
	}
	return saved
}

// History is what the file holds of a match.
type History struct {
	// Run has no meaning unless there are Games.
	Run Run
	// Games are in the order they finished, each once.
	Games []Saved
	// Warnings tell of damage. A damaged game is played again.
	Warnings []string
}

// Recover finds the latest run with the match's settings, and its seed if it
// names one. It changes nothing, and passes over a last game that was cut short.
func Recover(match *settings.Match, fingerprint string) (*History, error) {
	path := match.PGN.File
	end, err := readTail(path, tornSearch)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("nothing to resume: there is no %s; repeat the match's whole command line, or leave out -resume", path)
	} else if err != nil {
		return nil, err
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	whole := end.whole().size()
	r := recovery{match: match, fingerprint: fingerprint}
	if err := errors.Join(r.read(file, whole), file.Close()); err != nil {
		return nil, err
	}
	if len(r.Games) == 0 && r.others > 0 {
		return nil, fmt.Errorf("nothing to resume: the games in %s are of a match with other engines, limits, "+
			"openings, seed, adjudication or parameters; repeat its command line, or leave out -resume", path)
	}
	return &r.History, nil
}

type recovery struct {
	History
	match       *settings.Match
	fingerprint string
	seen        map[int]bool
	others      int
	faults      int
}

func (r *recovery) read(file io.ReaderAt, size int64) error {
	// Text that cannot be read hides every later game, which would be played twice.
	lines := textfile.NewScanner(io.NewSectionReader(file, 0, size), r.match.PGN.File)
	for lines.Scan() {
	}
	if err := lines.Err(); err != nil {
		return err
	}
	variant := r.match.Variant
	errOtherGame := errors.New("another variant")
	games := pgn.NewReader(io.NewSectionReader(file, 0, size), r.match.PGN.File, func(variantTag, fen string) (position.Position, error) {
		if !strings.EqualFold(cmp.Or(variantTag, "chess"), variant.Name) {
			return nil, errOtherGame
		}
		pos, _, err := variant.Parse(cmp.Or(fen, variant.Rules.StartFEN))
		return pos, err
	})
	for {
		game, err := games.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errOtherGame):
			r.others++
		case err != nil:
			r.others++
			r.damaged(err)
		default:
			r.add(game)
		}
	}
}

func (r *recovery) damaged(cause error) {
	const mostShown = 5
	if r.faults++; r.faults <= mostShown {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%v; that game is not counted", cause))
	}
}

func (r *recovery) add(game *pgn.Game) {
	run, isOurs := parseRun(game.Tag(runTag))
	if !isOurs || run.Fingerprint != r.fingerprint || r.match.Seed != nil && *r.match.Seed != run.Seed {
		r.others++
		return
	}
	if r.seen == nil || run.Started > r.Run.Started {
		r.Run, r.Games, r.seen = run, nil, map[int]bool{}
	}
	number, err := strconv.Atoi(game.Tag(numberTag))
	verdict, fits := referee.Recall(game.Result, game.Tag("Termination"), game.Final())
	switch saved := newSaved(number, verdict, game); {
	case run != r.Run || r.seen[number]:
	case err != nil || number < 1 || !fits || r.match.Tune != nil && saved.TunePairs < 1:
		r.damaged(&textfile.Error{Name: r.match.PGN.File, Line: game.Line, Err: errors.New("the tags do not fit the moves")})
	default:
		r.seen[number] = true
		r.Games = append(r.Games, saved)
	}
}
