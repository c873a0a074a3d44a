package client

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	errNoPerft = errors.New(`the engine answered "go perft" with a search, so it does not know that command`)

	// Stockfish writes "e2e4: 600" and then "Nodes searched: 8902". Others differ a little.
	perftBranch = regexp.MustCompile(`(?i)^([a-z]\d{1,3}[a-z]\d{1,3}[a-z]?|[o0]-[o0](?:-[o0])?)[ :=-]+(\d[\d,]*)$`)
	perftTotal  = regexp.MustCompile(`(?i)^(?:(?:total|nodes)(?: nodes| searched)?[ :=]+(\d[\d,]*)\b.*|(\d+))$`)
)

// Perft sends "go perft" with a request's FEN, Moves and Depth. It shows branch
// each first move, unchecked, with its count, and returns the engine's total. The
// engine has the request's Timeout on top of the usual wait.
func (e *Engine) Perft(request Request, branch func(move string, nodes uint64)) (total uint64, err error) {
	if err := e.exchange(e.timeouts.Ping, "readyok", nil, request.positionCommand(), "isready"); err != nil {
		return 0, err
	}
	if err := e.conn.send(e.timeouts.Ping+request.Timeout, `"Nodes searched" line`, fmt.Sprint("go perft ", request.Depth)); err != nil {
		return 0, err
	}
	for {
		words, err := e.conn.receive()
		if err != nil {
			return 0, err
		}
		line := strings.TrimPrefix(strings.Join(words, " "), "info string ")
		if parts := perftBranch.FindStringSubmatch(line); parts != nil {
			branch(parts[1], parseCount(parts[2]))
		} else if parts := perftTotal.FindStringSubmatch(line); parts != nil {
			return parseCount(parts[1] + parts[2]), e.conn.rest()
		} else if words[0] == "bestmove" || words[0] == "info" && parseInfo(words[1:]).Score.Unit != NoScore {
			return 0, errors.Join(errNoPerft, e.conn.rest())
		}
	}
}

// parseCount gives the largest count for one that is too large, which is as wrong.
func parseCount(digits string) uint64 {
	count, _ := strconv.ParseUint(strings.ReplaceAll(digits, ",", ""), 10, 64)
	return count
}
