package match

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/uci/client"
)

// A parameter is inert if it changes no search in probeGames games of up to probeMoves.
const probeGames, probeMoves = 2, 80

// findInert looks for parameters that have no effect at the tune's limits, such as
// those that act only at greater depths. The other parameters' results would move
// them at random.
func (w *worker) findInert() error {
	for i, param := range w.match.Tune.Params {
		w.console.progress("trying " + param.Name)
		inert := true
		for game := 0; inert && game < probeGames; game++ {
			start, err := w.openings(game)
			if err == nil {
				inert, err = w.playsAlike(i, start)
			}
			if _, isFault := errors.AsType[*client.FaultError](err); isFault {
				w.close()
				return nil // the games will tell of it
			} else if err != nil {
				return err
			}
		}
		if w.tuning.Inert[i] = inert; inert {
			low, high := w.tuning.Extremes(i)
			w.console.printf("%s has no effect in %d trial games with no clock: the engine searches alike at %s and at %s\n", param.Name, probeGames, low, high)
		}
	}
	return nil
}

// trialSearch returns limits under which an engine repeats itself. On a clock no two
// searches are alike, so nodes stand in for the time: about a tenth of what a move gets.
func trialSearch(limits *settings.Limits) client.Request {
	const movesLeft, nodesPerMillisecond, fewestNodes = 20, 100, 1000
	request := client.Request{Depth: limits.Depth, Nodes: limits.Nodes}
	if share := cmp.Or(limits.MoveTime, limits.Base/movesLeft+limits.Increment); share > 0 {
		nodes := max(uint64(share.Milliseconds())*nodesPerMillisecond, fewestNodes)
		request.Nodes = min(cmp.Or(limits.Nodes, nodes), nodes)
		request.MoveTime = share + time.Second // for an engine that is slow, or counts no nodes
	}
	return request
}

// playsAlike has both engines search every position of a game, with one parameter
// at its extremes, until they differ.
func (w *worker) playsAlike(tried int, start opening.Opening) (bool, error) {
	var engines [2]*client.Engine
	for index := range engines {
		engine, err := w.engine(index)
		if err != nil {
			return false, err
		}
		for i, param := range w.match.Tune.Params {
			value := param.Format(param.Start)
			if i == tried {
				low, high := w.tuning.Extremes(i)
				value = [2]string{low, high}[index]
			}
			err = cmp.Or(err, engine.SetOption(param.Name, value))
		}
		if err := cmp.Or(err, engine.NewGame()); err != nil {
			return false, err
		}
		engines[index] = engine
	}
	request, pos := trialSearch(&w.match.Engines[0].Limits), start.End()
	request.FEN = client.FEN(pos)
	for len(request.Moves) < 2*min(cmp.Or(w.match.Adjudication.MaxMoves, probeMoves), probeMoves) && !position.Judge(pos).Over() {
		var answers [2]client.Answer
		var results [2]string
		for i, engine := range engines {
			var err error
			if answers[i], err = engine.Search(request); err != nil {
				return false, err
			}
			info := &answers[i].Info
			results[i] = fmt.Sprint(answers[i].Move, info.Score, info.Depth, info.Nodes, info.PV)
		}
		m, err := pos.ParseMove(answers[0].Move)
		if err != nil || results[0] != results[1] {
			return false, nil //nolint:nilerr // an illegal move proves nothing
		}
		request.Moves = append(request.Moves, pos.FormatMove(m))
		position.Play(pos, m)
	}
	return len(request.Moves) > 0, nil
}
