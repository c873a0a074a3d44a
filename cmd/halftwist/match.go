package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"halftwist/cmd/internal/match"
)

const matchHelp = `Usage: halftwist match [FLAGS]

Play UCI engines against each other and measure the difference. The flags are
those of fastchess and cutechess-cli. An engine with no cmd= is halftwist.

Engines:
  -engine KEY=VALUE...   add an engine; halftwist fills the seats up to two
  -each KEY=VALUE...     for every engine, overriding -engine
      cmd= name= dir= arg= args= proto=uci ponder whitepov trust
      conf=NAME          from Cute Chess's engines.json, with its options,
                         ponder, whitepov, restart, stderrFile, debug and
                         timeoutScaleFactor; any other setting draws a warning
      initstr=TEXT       commands to send after uciok, with \n between them
      restart=on         a new process for every game
      stderr=FILE        append the engine's standard error to a file
      debug              send "debug on"
      tscale=FACTOR      multiply the waits for uciok and readyok
      book=FILE bookdepth=MOVES   a Polyglot or Möbius book that moves for it
      option.NAME=VALUE  a UCI option
      tc=[MOVES/]TIME[+INC] st=SECONDS nodes=N depth=N (or plies=N)
                         default: tc=2+0.02
      timemargin=MS      overrun allowed before a loss on time (default 0)

Games:
  -variant NAME          chess (standard), chess960 (fischerandom) or mobius
  -rounds N -games N     each pairing plays rounds x games (default 2 x 2)
  -repeat [N]            play each opening N times, swapping colours (default 2)
  -tournament roundrobin|gauntlet|pyramid
  -seeds N               in a gauntlet the first N engines (1) play the rest
  -noswap, -reverse      keep the colours; give the second engine White first
  -openings file=F [format=epd|pgn] [order=random] [plies=N] [start=N]
      [policy=round|encounter]
                         F may also be gzipped, a Polyglot or Möbius book, or
                         builtin; without it, openings are random and level
  -bookmode ram|disk     changes nothing
  -srand N               seed of the openings (default: random, and printed)
  -concurrency N         games at once (default 1); 0 is one for each
                         processor, and -2 leaves two free
  -force-concurrency     no warning of more games than processors
  -wait MS               a pause between games
  -use-affinity [CPUS]   bind each game to its own processors, as in 0,2,4-7
  -quick cmd=A cmd=B book=F   fastchess's shorthand for a long match at 10+0.1

Ending:
  -draw movenumber=N movecount=N score=CP
  -resign movecount=N score=CP [twosided=true]
  -maxmoves N            a draw after N moves by each engine
  -tb FOLDERS [-tbpieces N] [-tbignore50] [-tbadjudicate both|win_loss|draw]
                         adjudicate by Syzygy or Möbius tables: with at most N
                         pieces; despite the fifty-move rule; only those results
  -sprt elo0=E elo1=E [alpha=0.05] [beta=0.05]
      [model=normalized|logistic|bayesian]

Faults:
  -recover               play on after an engine crashes, stalls or floods
  -resume [rebuilt=true] continue this same command from its PGN file; an
                         engine that has changed since is refused unless allowed
  -config [file=F] [outname=F] [stats=false] [discard=true]
                         load or save fastchess's file of settings and score,
                         every -autosaveinterval N games (default 20)
  -check-mate-pvs        warn of a mate whose PV is too short, too long or false
  -show-latency          log each move's measured time less its reported one
  -strict                stop at any warning, forfeit or illegal PV
  -startup-ms N, -ucinewgame-ms N, -ping-ms N
                         the waits for uciok (10000), to be ready for a game
                         (60000), and for any other readyok (30000)

Output:
  -pgnout [file=]F [append=false] [min=true] [notation=san|lan|uci]
      [nodes=true]..., or -pgnout F [min] [fi]
                         where games are saved (default halftwist-match.pgn);
                         match_line=REGEX quotes an engine's line with its move
  -crc32 pgn=true        print the PGN file's checksum after each game
  -epdout [file=]F [append=false]
                         save each game's last position
  -event NAME, -site NAME   PGN tags
  -output format=fastchess|cutechess
  -ratinginterval N      a report every N pairs (default 10)
  -scoreinterval N       in Cute Chess's format, a score every N games (1)
  -outcomeinterval N     each engine's endings, every N games and last
  -report penta=false    statistics by single games
  -resultformat F        a tournament's columns: Cute Chess's default, wide,
                         ordo and the like, or a list such as Rank,Name,Elo,W,L,D
  -testEnv               print what OpenBench's and Fishtest's workers expect
  -log file=F [append=false] [compress=true]
                         copy all talk with the engines to a file
  -debug [all]           or to stderr; all also sends them "debug on"

Alone, -version prints the version, and -engines the names that conf= takes.

Examples:
  halftwist match -variant mobius -each nodes=5000 -rounds 10
  halftwist match -engine name=halftwist -engine cmd=stockfish -each tc=8+0.08 \
      -openings file=book.epd order=random -rounds 100 -concurrency 2
  halftwist match -engine cmd=./new -engine cmd=./old -each tc=8+0.08 -recover \
      -sprt elo0=0 elo1=5 -rounds 20000 -pgnout file=test.pgn
`

func runMatch(con console, args []string) error { return playGames(con, args, matchHelp, match.Run) }

// playGames runs a command that has the flags of other match runners, which pflag cannot read.
func playGames(con console, args []string, help string, play func(context.Context, []string, match.Options) error) error {
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "--help" || arg == "-help" || arg == "-h" }) {
		fmt.Fprint(con.stdout, help)
		return nil
	}
	if len(args) == 1 && slices.Contains([]string{"-version", "--version", "-v", "--v"}, args[0]) {
		return runVersion(con, nil)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted()
	defer stop()
	err = play(ctx, args, match.Options{
		Stdin: con.stdin, Stdout: con.stdout, Stderr: con.stderr, Self: self,
		Progress: func(line string) { con.showProgress("%s", line) },
	})
	switch {
	case errors.Is(err, match.ErrStopped):
		return unfinishedError{err}
	case err != nil && ctx.Err() != nil:
		return unfinishedError{errors.New("interrupted before the first game")}
	}
	return err
}

// untilInterrupted returns a context that the first Ctrl-C ends. A second one
// kills the program as usual.
func untilInterrupted() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// unfinishedError gives an error exit status 1, and leaves its text alone.
type unfinishedError struct{ error }

func (unfinishedError) Is(target error) bool { return target == errCheckFailed }
