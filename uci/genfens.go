package uci

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/search"
)

const (
	// An opening is this many random plies or one more, so that either side moves first.
	pliesFromStart = 8
	pliesFromBook  = 4
	maxRandomPlies = 200
	// A short search must find an opening within fairCentipawns of level.
	fairCentipawns = 400
	// maxOpeningTries ends the hunt in a book whose positions are all decided.
	maxOpeningTries = 500
)

var (
	errGenfensUsage = errors.New(`genfens: invalid arguments: write "genfens N seed S book None|FILE [plies N]"`)

	genfensShape = regexp.MustCompile(`(?i)^(\d+)(?:\s+seed\s+(\d+))?(?:\s+book\s+("[^"]*"|\S+))?(?:\s+plies\s+(\d+))?(\s.*)?$`)
	// shuffledBookName is the rule by which OpenBench plays a book as Chess960.
	shuffledBookName = regexp.MustCompile(`(?i)FRC|960|FISCHER`)
)

// openingOrder is a "genfens" command.
type openingOrder struct {
	count, plies int
	seed         uint64
	book         string
	unknown      string // what is left of OpenBench's free-form extra arguments
}

func readOpeningOrder(args string) (order openingOrder, err error) {
	parts := genfensShape.FindStringSubmatch(args)
	if parts == nil {
		return order, errGenfensUsage
	}
	order.plies, order.unknown = pliesFromStart, strings.TrimSpace(parts[5])
	if word, _ := cutWord(strings.ToLower(order.unknown)); word == "seed" || word == "book" || word == "plies" {
		return order, errGenfensUsage
	}
	if parts[3] != "" && !strings.EqualFold(parts[3], "None") {
		order.book, order.plies = strings.Trim(parts[3], `"`), pliesFromBook
	}
	var countErr, seedErr, pliesErr error
	order.count, countErr = strconv.Atoi(parts[1])
	order.seed, seedErr = strconv.ParseUint("0"+parts[2], 10, 64)
	if parts[4] != "" {
		order.plies, pliesErr = strconv.Atoi(parts[4])
	}
	if errors.Join(countErr, seedErr, pliesErr) != nil || order.plies > maxRandomPlies {
		return order, errGenfensUsage
	}
	return order, nil
}

// generateOpenings obeys "genfens", with which OpenBench starts data generation.
// The openings depend only on the command, the book and the build.
func (s *session) generateOpenings(args string) error {
	s.endSearch()
	order, err := readOpeningOrder(args)
	if err != nil {
		return err
	}
	if order.unknown != "" {
		s.out.note("ignoring the arguments %.40q", order.unknown)
	}
	if shuffledBookName.MatchString(filepath.Base(order.book)) {
		s.complain(s.setChess960(true))
	}
	starts := []string{s.variant.Rules.StartFEN}
	if order.book != "" {
		if starts, err = s.sampleBook(order); err != nil {
			return fmt.Errorf("genfens: %w", err)
		}
	}
	judge := search.New(s.setup)
	defer judge.Close()
	hunt := opening.Hunt{Judge: judge, Fair: isOpen, Tries: maxOpeningTries, Deal: func(random *rand.Rand) (position.Position, int, error) {
		pos, err := s.parseFEN(starts[random.IntN(len(starts))])
		return pos, order.plies + random.IntN(2), err
	}}
	random := rand.New(rand.NewPCG(order.seed, 0))
	for range order.count {
		found, err := hunt.Next(random)
		if errors.Is(err, opening.ErrNoneFair) {
			return fmt.Errorf("genfens: %d random openings in a row were already decided", maxOpeningTries)
		} else if err != nil {
			return err
		}
		s.out.note("genfens %s", found.End.FEN())
	}
	return nil
}

func (s *session) parseFEN(fen string) (position.Position, error) {
	pos, _, err := s.variant.Parse(fen)
	return pos, err
}

// isOpen reports whether a game is still worth playing.
func isOpen(line search.Line, _ int) bool {
	return !line.Score.Decisive() && max(line.Centipawns, -line.Centipawns) <= fairCentipawns
}
