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

	"halftwist/position"
	"halftwist/search"
)

const (
	// An opening is this many random plies or one more, so that either side moves first.
	pliesFromStart = 8
	pliesFromBook  = 4
	maxRandomPlies = 200
	// A search of judgingNodes must find an opening within fairCentipawns of level.
	judgingNodes   = 2000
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
	random := rand.New(rand.NewPCG(order.seed, 0))
	for made, tries := 0, 0; made < order.count; tries++ {
		if tries == maxOpeningTries {
			return fmt.Errorf("genfens: %d random openings in a row were already decided", tries)
		}
		pos, err := s.parseFEN(starts[random.IntN(len(starts))])
		if err != nil {
			return err
		}
		playAtRandom(pos, order.plies+random.IntN(2), random)
		if isOpen(judge, pos) {
			s.out.note("genfens %s", pos.FEN())
			made, tries = made+1, 0
		}
	}
	return nil
}

func (s *session) parseFEN(fen string) (position.Position, error) {
	pos, _, err := s.variant.Parse(fen)
	return pos, err
}

func playAtRandom(pos position.Position, plies int, random *rand.Rand) {
	for range plies {
		if moves := position.LegalMoves(pos); len(moves) > 0 {
			position.Play(pos, moves[random.IntN(len(moves))])
		}
	}
}

// isOpen reports whether a game from pos is still worth playing.
func isOpen(judge *search.Engine, pos position.Position) bool {
	if position.Judge(pos).Over() {
		return false
	}
	line := judge.Search(context.Background(), pos, search.Limits{Nodes: judgingNodes}, nil).Lines[0]
	return !line.Score.Decisive() && max(line.Centipawns, -line.Centipawns) <= fairCentipawns
}
