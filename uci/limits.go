package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/search"
)

// request is a "go" command as it was written. Absent is not the same as zero.
type request struct {
	numbers          map[string]int64
	infinite, ponder bool
	moves            map[string][]string // after searchmoves and excludemoves
	faults           []error
}

func takesNumber(word string) bool {
	switch word {
	case "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft":
		return true
	}
	return false
}

func takesMoves(word string) bool { return word == "searchmoves" || word == "excludemoves" }

func isGoKeyword(word string) bool {
	word = strings.ToLower(word)
	return takesNumber(word) || word == "infinite" || word == "ponder" || takesMoves(word)
}

// readRequest reads the words after "go". A number that cannot be read counts
// as 0, so that a slip shortens the search and never leaves it without an end.
func readRequest(args string) request {
	r := request{numbers: map[string]int64{}, moves: map[string][]string{}}
	for words := strings.Fields(args); len(words) > 0; {
		end := 1
		for end < len(words) && !isGoKeyword(words[end]) {
			end++
		}
		keyword, values := strings.ToLower(words[0]), words[1:end]
		switch {
		case takesMoves(keyword):
			r.moves[keyword], values = append(r.moves[keyword], values...), nil
		case keyword == "infinite":
			r.infinite = true
		case keyword == "ponder":
			r.ponder = true
		case takesNumber(keyword):
			values = r.takeNumber(keyword, values)
		default:
			values = words[:end]
		}
		if len(values) > 0 {
			r.faults = append(r.faults, fmt.Errorf("go: unknown word %.20q is ignored", values[0]))
		}
		words = words[end:]
	}
	return r
}

// largestNumber is 35 years of milliseconds, and leaves a Duration room for sums.
const largestNumber = 1 << 40

func (r *request) takeNumber(keyword string, values []string) (rest []string) {
	r.numbers[keyword] = 0
	if len(values) == 0 {
		r.faults = append(r.faults, fmt.Errorf("go: %s needs a number", keyword))
		return nil
	}
	number, err := strconv.ParseFloat(values[0], 64)
	if errors.Is(err, strconv.ErrSyntax) || math.IsNaN(number) {
		r.faults = append(r.faults, fmt.Errorf("go: %s needs a number, not %.20q", keyword, values[0]))
	} else {
		r.numbers[keyword] = int64(max(-largestNumber, min(number, largestNumber)))
	}
	return values[1:]
}

// count returns a limit of at least 1, or 0 if it is absent.
func (r *request) count(keyword string, most int64) int64 {
	if n, given := r.numbers[keyword]; given {
		return max(1, min(n, most))
	}
	return 0
}

func (r *request) duration(keyword string) (d time.Duration, given bool) {
	n, given := r.numbers[keyword]
	return time.Duration(n) * time.Millisecond, given
}

// limits returns what the request asks of a search of pos.
func (r *request) limits(pos position.Position) search.Limits {
	limits := search.Limits{
		Depth:    int(r.count("depth", search.MaxDepth)),
		Mate:     int(r.count("mate", search.MaxDepth)),
		Nodes:    uint64(r.count("nodes", largestNumber)),
		Infinite: r.infinite,
		Moves:    r.rootMoves(pos),
	}
	if moveTime, given := r.duration("movetime"); given {
		limits.MoveTime = max(moveTime, time.Nanosecond)
	}
	turn := pos.State().Turn
	limits.Clock = r.clock(turn)
	if !r.infinite && !isBounded(limits) {
		r.boundAnyway(&limits, turn)
	}
	return limits
}

func isBounded(l search.Limits) bool {
	return l.Clock != nil || l.MoveTime > 0 || l.Depth > 0 || l.Mate > 0 || l.Nodes > 0
}

// unclearMoveTime is spent on a "go" that asks for a limit but gives none.
const unclearMoveTime = 100 * time.Millisecond

// boundAnyway ends a search whose host meant to limit it, and will send no "stop".
func (r *request) boundAnyway(limits *search.Limits, turn position.Color) {
	limits.Clock = r.clock(turn.Other())
	if limits.Clock == nil && (len(r.numbers) > 0 || len(r.faults) > 0) {
		limits.MoveTime = unclearMoveTime
	}
}

func (r *request) clock(side position.Color) *search.Clock {
	prefix := [...]string{position.White: "w", position.Black: "b"}[side]
	remaining, given := r.duration(prefix + "time")
	if !given {
		return nil
	}
	increment, _ := r.duration(prefix + "inc")
	movesToGo := max(0, min(r.numbers["movestogo"], math.MaxInt16))
	return &search.Clock{Remaining: remaining, Increment: max(increment, 0), MovesToGo: int(movesToGo)}
}

// rootMoves returns the moves to search, or nil for all.
func (r *request) rootMoves(pos position.Position) []position.Move {
	allowed, excluded := r.legalMoves(pos, "searchmoves"), r.legalMoves(pos, "excludemoves")
	if len(excluded) == 0 {
		return allowed
	}
	left := slices.Clone(allowed)
	if len(left) == 0 {
		left = position.LegalMoves(pos)
	}
	if left = slices.DeleteFunc(left, func(m position.Move) bool { return slices.Contains(excluded, m) }); len(left) > 0 {
		return left
	}
	r.faults = append(r.faults, errors.New("excludemoves leaves no move, and is ignored"))
	return allowed
}

func (r *request) legalMoves(pos position.Position, keyword string) (moves []position.Move) {
	var faults []error
	for _, text := range r.moves[keyword] {
		if text == nullMove {
			continue // python-chess's way to write an empty list
		}
		m, err := pos.ParseMove(text)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: illegal move %.20q is ignored: %w", keyword, text, err))
		} else if !slices.Contains(moves, m) {
			moves = append(moves, m)
		}
	}
	const mostNamed = 8
	r.faults = append(r.faults, faults[:min(len(faults), mostNamed)]...)
	return moves
}
