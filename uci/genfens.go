package uci

import (
	"context"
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
	// A book's sample has startsPerOpening positions for each opening ordered,
	// within these bounds.
	startsPerOpening, smallestSample, largestSample = 4, 1000, 50_000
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
	start, err := s.startsFor(order)
	if err != nil {
		return fmt.Errorf("genfens: %w", err)
	}
	judge := search.New(s.setup)
	defer judge.Close()
	hunt := opening.Hunt{
		Deal: func(random *rand.Rand) (position.Position, int, error) {
			return start(random), order.plies + random.IntN(2), nil
		},
		Fair: func(end position.Position, _ int) bool {
			line := judge.Search(context.Background(), end, search.Limits{Nodes: opening.JudgeNodes}, nil).Lines[0]
			return !line.Score.Decisive() && max(line.Centipawns, -line.Centipawns) <= fairCentipawns
		},
		Tries: maxOpeningTries,
	}
	random := rand.New(rand.NewPCG(order.seed, 0))
	for range order.count {
		found, err := hunt.Next(random)
		if errors.Is(err, opening.ErrNoneFair) {
			return fmt.Errorf("genfens: %d random openings in a row were already decided", maxOpeningTries)
		} else if err != nil {
			return err
		}
		s.out.note("genfens %s", found.End().FEN())
	}
	return nil
}

// startsFor returns a way to draw the position before an opening's random moves. A
// book is only skimmed, since OpenBench waits 15 s for the first opening and its
// books have millions of lines.
func (s *session) startsFor(order openingOrder) (func(*rand.Rand) position.Position, error) {
	if order.book == "" {
		return func(*rand.Rand) position.Position { return s.variant.Start() }, nil
	}
	book, err := opening.Load(context.Background(), s.variant, opening.Source{
		Path: order.book, Plies: -1, Random: true, Seed: order.seed, Skim: true,
		Needed: max(startsPerOpening*min(order.count, largestSample/startsPerOpening), smallestSample),
	})
	return func(random *rand.Rand) position.Position { return book.Opening(random.IntN(book.Len())).End() }, err
}
