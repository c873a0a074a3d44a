package terminal

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
)

const (
	usualLines, mostLines = 3, 9
	shownPlies            = 8
	// unwatchedNodes ends an analysis that nobody is there to stop.
	unwatchedNodes = 300_000
)

// analyse shows the best lines as they deepen, until the player enters a line.
func (s *session) analyse(ctx context.Context, argument string) error {
	lines, _ := strconv.Atoi(cmp.Or(argument, strconv.Itoa(usualLines)))
	if lines < 1 || lines > mostLines {
		s.say(`Type "analyse" by itself, or with a number of lines from 1 to %d.`, mostLines)
		return nil
	}
	if s.refuseIfOver() {
		return nil
	}
	a := &analysis{engine: s.engine(), pos: s.game.Position(), limits: search.Limits{MultiPV: lines}}
	screen, watched := s.console.(*tty)
	if !watched {
		if a.limits.MoveTime = s.opponent.Time; a.limits.MoveTime == 0 {
			a.limits.Nodes = cmp.Or(s.opponent.Nodes, unwatchedNodes)
		}
		a.run(ctx)
		s.say("%s", strings.Join(a.frame(), "\n"))
		return nil
	}
	searching, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { a.run(searching) })
	line, err := screen.watch(ctx, "Enter, a move or a command ends the analysis> ", a.frame)
	stop()
	running.Wait()
	if line = strings.TrimSpace(line); err != nil || line == "" {
		return err
	}
	return s.obey(ctx, line)
}

// analysis is a search that another goroutine may look at.
type analysis struct {
	engine *game.Engine
	pos    position.Position
	limits search.Limits
	shown  atomic.Pointer[[]string]
}

func (a *analysis) frame() []string {
	if shown := a.shown.Load(); shown != nil {
		return *shown
	}
	return []string{a.engine.Config().Name() + " is thinking."}
}

func (a *analysis) run(ctx context.Context) {
	err := a.engine.Use(a.pos.Rules(), func(s game.Searcher) error { return s.Search(ctx, a.pos, a.limits, a.report).Err })
	if err != nil {
		a.shown.Store(new(append([]string{err.Error() + "."}, a.frame()[1:]...)))
	}
}

func (a *analysis) report(r search.Report) {
	if len(r.Lines) == 0 {
		return
	}
	frame := []string{fmt.Sprintf("%s at depth %d, after %s positions:", a.engine.Config().Name(), r.Depth, humanize.Comma(int64(r.Nodes)))}
	for _, line := range r.Lines {
		line.PV = line.PV[:min(len(line.PV), shownPlies)]
		found := game.AnalysisOf(a.pos, line)
		score := found.Score()
		if found.DTZ != 0 {
			score += fmt.Sprintf(" (DTZ %d)", found.DTZ)
		}
		frame = append(frame, fmt.Sprintf("%7s  %s", score, strings.Join(numbered(found.Line, int(a.pos.State().Ply)), " ")))
	}
	a.shown.Store(&frame)
}
