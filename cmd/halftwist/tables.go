package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/position"
	"halftwist/variants/mobius/endgame"
)

// tablesJob is one run of the tables command.
type tablesJob struct {
	con     console
	dir     string
	rebuild bool
	check   int
	shown   time.Time
}

func runTables(con console, args []string) error {
	flags := con.newFlags("tables", `Usage: halftwist tables --dir DIR [flags] [ENDING...]

Solves Möbius endings into a folder, for the UCI option MobiusTablePath.
With no ENDING it builds them all: `+strings.Join(endgame.Endings(), ", ")+`.
A sound file that is already there is kept, and a damaged one is replaced.
KQvK and KRvK need no file; naming one prints its figures.`,
		"halftwist tables --dir mobius-tables",
		"halftwist tables --dir mobius-tables KPvK KQvKR",
		"halftwist tables --dir mobius-tables --check 100000000 KPvK")
	job := tablesJob{con: con}
	flags.StringVar(&job.dir, "dir", "", "write the tables to folder `DIR`")
	flags.BoolVar(&job.rebuild, "rebuild", false, "solve an ending even if its file is sound")
	flags.IntVar(&job.check, "check", 10_000, "check up to `N` positions of each ending by playing their moves")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return err
	}
	if job.dir == "" {
		return errors.New("name a folder for the tables with --dir")
	}
	if job.check < 0 {
		return fmt.Errorf("--check is %d, but cannot be negative", job.check)
	}
	names, err := chooseEndings(flags.Args())
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, name := range names {
		if err := job.run(ctx, name); ctx.Err() != nil {
			return errors.New("interrupted: the finished tables are kept")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func chooseEndings(asked []string) (names []string, err error) {
	if len(asked) == 0 {
		return endgame.Endings(), nil
	}
	for _, text := range asked {
		name, err := endgame.Lookup(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func (job *tablesJob) run(ctx context.Context, name string) error {
	tables, err := endgame.OpenEnding(job.dir, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintln(job.con.stderr, err)
	}
	if err == nil && !job.rebuild && len(tables.Loaded()) > 0 {
		fmt.Fprintf(job.con.stdout, "%s: already built\n", name)
	} else if tables, err = job.build(ctx, name); err != nil {
		return err
	}
	job.con.showProgress("%s: checking", name)
	checked, err := tables.Check(ctx, name, job.check)
	job.con.clearProgress()
	if err != nil {
		return fmt.Errorf("%w: %w", errCheckFailed, err)
	}
	fmt.Fprintf(job.con.stdout, "  %s positions checked\n", humanize.Comma(int64(checked)))
	return nil
}

func (job *tablesJob) build(ctx context.Context, name string) (*endgame.Tables, error) {
	// The last ending's working arrays must not count toward this one's peak.
	runtime.GC()
	start := time.Now()
	summary, err := endgame.Build(ctx, job.dir, name, func(status string) {
		if time.Since(job.shown) > 100*time.Millisecond {
			job.shown = time.Now()
			job.con.showProgress("%s: %s", name, status)
		}
	})
	job.con.clearProgress()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(job.con.stdout, "%s: solved in %.1f s", name, time.Since(start).Seconds())
	if info, err := os.Stat(endgame.Path(job.dir, name)); err == nil {
		fmt.Fprintf(job.con.stdout, ", %s", humanize.Bytes(uint64(info.Size())))
	} else {
		fmt.Fprint(job.con.stdout, "; it is built in, and needs no file")
	}
	fmt.Fprintln(job.con.stdout)
	for turn := range position.Color(2) {
		job.printSummary(&summary, turn)
	}
	return endgame.OpenEnding(job.dir, name)
}

func (job *tablesJob) printSummary(summary *endgame.Summary, turn position.Color) {
	var parts []string
	for share, count := range slices.Backward(summary.Results[turn][:]) {
		if result := (position.Outcome{Reason: position.Checkmate, White: position.Share(share)}).Result(); count > 0 {
			parts = append(parts, fmt.Sprintf("%s in %s", result, humanize.Comma(int64(count))))
		}
	}
	fmt.Fprintf(job.con.stdout, "  %v to move: %s\n", turn, strings.Join(parts, ", "))
	fmt.Fprintf(job.con.stdout, "    longest mate %d plies, longest wait for progress %d plies, %s results changed by the 100-move rule\n",
		summary.LongestMate[turn], summary.LongestQuiet[turn], humanize.Comma(int64(summary.Spoiled[turn])))
}
