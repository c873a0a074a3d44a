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
	"halftwist/variants"
)

// tablesJob is one run of the tables command.
type tablesJob struct {
	con     console
	rebuild bool
	check   int
	shown   time.Time
}

func runTables(con console, args []string) error {
	flags := con.newFlags("tables", `Usage: halftwist tables --dir DIR [flags] [ENDING...]

Solves Möbius endings into a folder, for the UCI option MobiusTablePath.
With no ENDING it builds them all: `+strings.Join(variants.TableNames(), ", ")+`.
A sound file that is already there is kept, and a damaged one is replaced.
A file of that name that is no such table is never replaced.
KQvK and KRvK need no file; naming one prints its figures.`,
		"halftwist tables --dir mobius-tables",
		"halftwist tables --dir mobius-tables KPvK KQvKR",
		"halftwist tables --dir mobius-tables --check 100000000 KPvK")
	job := tablesJob{con: con}
	dir := flags.String("dir", "", "write the tables to folder `DIR`")
	flags.BoolVar(&job.rebuild, "rebuild", false, "solve an ending even if its file is sound")
	flags.IntVar(&job.check, "check", 10_000, "check up to `N` positions of each ending by playing their moves")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return err
	}
	if *dir == "" {
		return errors.New("name a folder for the tables with --dir")
	}
	if job.check < 0 {
		return fmt.Errorf("--check is %d, but cannot be negative", job.check)
	}
	tables, err := chooseTables(*dir, flags.Args())
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, table := range tables {
		if err := job.run(ctx, table); ctx.Err() != nil {
			return errors.New("interrupted: the finished tables are kept")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func chooseTables(dir string, endings []string) (tables []variants.Table, err error) {
	if len(endings) == 0 {
		endings = variants.TableNames()
	}
	for _, ending := range endings {
		table, err := variants.LookupTable(dir, ending)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables, nil
}

func (job *tablesJob) run(ctx context.Context, table variants.Table) error {
	stored, fault := table.Stored()
	if stored && !job.rebuild {
		fmt.Fprintf(job.con.stdout, "%s: already built\n", table.Name)
	} else if err := job.build(ctx, table); err != nil {
		return err
	} else if fault != nil && !errors.Is(fault, fs.ErrNotExist) {
		fmt.Fprintf(job.con.stderr, "replaced %s: %v\n", table.Path(), errors.Unwrap(fault))
	}
	job.con.showProgress("%s: checking", table.Name)
	checked, err := table.Check(ctx, job.check)
	job.con.clearProgress()
	if err != nil {
		return fmt.Errorf("%w: %w", errCheckFailed, err)
	}
	fmt.Fprintf(job.con.stdout, "  %s positions checked\n", humanize.Comma(int64(checked)))
	return nil
}

func (job *tablesJob) build(ctx context.Context, table variants.Table) error {
	// The last ending's working arrays must not count toward this one's peak.
	runtime.GC()
	start := time.Now()
	summary, err := table.Build(ctx, func(status string) {
		if time.Since(job.shown) > 100*time.Millisecond {
			job.shown = time.Now()
			job.con.showProgress("%s: %s", table.Name, status)
		}
	})
	job.con.clearProgress()
	if err != nil {
		return err
	}
	fmt.Fprintf(job.con.stdout, "%s: solved in %.1f s", table.Name, time.Since(start).Seconds())
	if info, err := os.Stat(table.Path()); err == nil {
		fmt.Fprintf(job.con.stdout, ", %s", humanize.Bytes(uint64(info.Size())))
	} else {
		fmt.Fprint(job.con.stdout, "; it is built in, and needs no file")
	}
	fmt.Fprintln(job.con.stdout)
	for turn := range position.Color(2) {
		job.printSummary(&summary, turn)
	}
	return nil
}

func (job *tablesJob) printSummary(summary *variants.TableSummary, turn position.Color) {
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
