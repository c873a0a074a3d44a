package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"

	"halftwist/bench/match/internal/referee"
	"halftwist/bench/match/internal/settings"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/position/textfile"
)

// tornSearch is how far back from a file's end the last whole game is sought.
const tornSearch = 16 << 20

// Saved is a game found in the file.
type Saved struct {
	Number int
	referee.Verdict
	// TunePairs is how long a tune was to be when the game was played.
	TunePairs int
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
// names one. It removes a last game whose writing was cut short.
func Recover(match *settings.Match, fingerprint string) (*History, error) {
	path := match.PGN.File
	whole, size, err := wholeLength(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("nothing to resume: there is no %s; repeat the match's whole command line, or leave out -resume", path)
	} else if err != nil {
		return nil, err
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	r := recovery{match: match, fingerprint: fingerprint}
	if err := errors.Join(r.read(file, whole), file.Close()); err != nil {
		return nil, err
	}
	if len(r.Games) == 0 && r.others > 0 {
		return nil, fmt.Errorf("nothing to resume: the games in %s are of a match with other engines, limits, "+
			"openings, seed, adjudication or parameters; repeat its command line, or leave out -resume", path)
	}
	if whole < size {
		r.Warnings = append(r.Warnings, path+": the last game was cut short, and will be played again")
		err = os.Truncate(path, whole)
	}
	return &r.History, err
}

// wholeLength returns the length of a file without a torn last game of ours.
func wholeLength(path string) (whole, size int64, err error) {
	tail, offset, err := readTail(path, tornSearch)
	size = offset + int64(len(tail))
	end := 0
	// A result that ends the file without a line end may itself be cut short, but
	// no result is the start of another.
	results := regexp.MustCompile(`\s(1-0|0-1|1/2-1/2|3/4-1/4|1/4-3/4|\*)[ \t]*([\r\n]+|$)`)
	from := max(strings.LastIndex(tail[:max(strings.LastIndex(tail, "\n[Event "), 0)], "\n[Event "), 0)
	if found := results.FindAllStringIndex(tail[from:], -1); found != nil {
		end = from + found[len(found)-1][1]
	}
	torn := strings.TrimLeft(strings.TrimRight(tail[end:], "\x00"), " \r\n") // a power cut can leave zeros
	const opening = "[Event "
	isGame := strings.HasPrefix(torn, opening) && !strings.Contains(torn, "\n"+opening) || strings.HasPrefix(opening, torn)
	isOurs := strings.Contains(torn, "["+runTag) || !strings.Contains(torn, "\n\n")
	if isGame && isOurs && strings.TrimSpace(tail[end:]) != "" {
		return offset + int64(end), size, err
	}
	return size, size, err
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
	pairs, _ := strconv.Atoi(game.Tag(pairsTag))
	verdict, fits := referee.Recall(game.Result, game.Tag("Termination"), game.Final())
	switch {
	case run != r.Run || r.seen[number]:
	case err != nil || number < 1 || !fits || r.match.Tune != nil && pairs < 1:
		r.damaged(&textfile.Error{Name: r.match.PGN.File, Line: game.Line, Err: errors.New("the tags do not fit the moves")})
	default:
		r.seen[number] = true
		r.Games = append(r.Games, Saved{number, verdict, pairs})
	}
}
