package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"halftwist/cmd/internal/review"
	"halftwist/position"
)

func printReview(w io.Writer, number int, done review.Reviewed) {
	name := func(side position.Color) string {
		tag := strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return -1
			}
			return r
		}, done.Game.Tag(side.String()))
		return cmp.Or(strings.Trim(tag, " ?"), side.String())
	}
	fmt.Fprintf(w, "Game %s: %s - %s, %s\n", humanize.Comma(int64(number)), name(position.White), name(position.Black), done.Game.Result)
	if opening := done.Report.Opening.String(); opening != "" {
		fmt.Fprintf(w, "  Opening: %s\n", opening)
	}
	for side, player := range done.Report.Players {
		if player.Moves > 0 {
			fmt.Fprintf(w, "  %s: accuracy %.0f%%, %s, %s, %s\n", name(position.Color(side)), player.Accuracy,
				english.Plural(player.Inaccuracies, "inaccuracy", "inaccuracies"),
				english.Plural(player.Mistakes, "mistake", ""), english.Plural(player.Blunders, "blunder", ""))
		}
	}
	for _, point := range done.Report.TurningPoints {
		fmt.Fprintf(w, "  Turning point %s (%s to %s): %s\n", point.Move, point.Before, point.After, point.Remark)
	}
}

func gamesAre(count int) string {
	return english.Plural(count, "game", "") + english.PluralWord(count, " is", " are")
}

// reviewProgress shares the line of progress between the searching threads and the summary.
type reviewProgress struct {
	con              console
	lock             sync.Mutex
	games, positions int64
	stopped          bool
}

func (p *reviewProgress) searched() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.positions++; !p.stopped {
		p.con.showProgress("%s games done, %s positions searched", humanize.Comma(p.games), humanize.Comma(p.positions))
	}
}

// gameDone clears the line, and keeps it clear while report runs.
func (p *reviewProgress) gameDone(report func() error) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.games++
	p.con.clearProgress()
	return report()
}

func (p *reviewProgress) note(words ...any) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.con.clearProgress()
	fmt.Fprintln(p.con.stderr, words...)
}

func (p *reviewProgress) stop() {
	_ = p.gameDone(func() error { p.stopped = true; return nil })
}
