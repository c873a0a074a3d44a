package browsertest

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web"
	"halftwist/internal/fakeengine"
)

var thorough = flag.Bool("thorough", false, "tap every folded row, and play more games through the relay")

// TestMain doubles as the server, so that a test can kill one.
func TestMain(m *testing.M) {
	fakeengine.Main()
	address := flag.String("serve", "", "be a server at this address")
	config := web.Config{Seed: 1, Log: log.Default()}
	flag.StringVar(&config.Dir, "data", "", "the server's games")
	flag.DurationVar(&config.MoveTime, "move-time", 0, "the server's clock")
	flag.Func("engine", "an outside engine's command", func(command string) error {
		program, err := external.Open(external.Config{Command: command})
		config.Programs = append(config.Programs, program)
		return err
	})
	var tables game.LibraryFiles
	flag.StringVar(&tables.Syzygy, "syzygy", "", "the server's tables")
	flag.Parse()
	if *address == "" {
		os.Exit(runWithBrowser(m))
	}
	var err error
	if config.Library, err = game.OpenLibrary(tables, func(string) {}); err == nil {
		err = serveUntilOrphaned(*address, config)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serveUntilOrphaned(address string, config web.Config) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	s, err := web.New(config)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	fmt.Println(listener.Addr())
	return s.Serve(ctx, listener)
}

type server struct {
	t       *testing.T
	dir     string
	address string
	flags   []string
	process *exec.Cmd
}

// noHurry is a move time that no test runs out of, however slow the machine.
const noHurry = time.Hour

func newServer(t *testing.T) *server {
	if browser == nil {
		t.Skip("no Chromium on PATH")
	}
	s := &server{t: t, dir: t.TempDir(), address: "127.0.0.1:0"}
	s.start(noHurry)
	t.Cleanup(s.kill)
	return s
}

// start keeps the address and the games of the run before.
func (s *server) start(moveTime time.Duration) {
	s.t.Helper()
	self, err := os.Executable()
	must(s.t, err)
	s.process = exec.Command(self, "-serve", s.address, "-data", s.dir, "-move-time", moveTime.String())
	s.process.Args = append(s.process.Args, s.flags...)
	s.process.Stderr = os.Stderr
	_, err = s.process.StdinPipe() // stays open for as long as this process lives
	must(s.t, err)
	stdout, err := s.process.StdoutPipe()
	must(s.t, err)
	must(s.t, s.process.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(s.t, err)
	s.address = strings.TrimSpace(line)
}

// with restarts the server with more flags.
func (s *server) with(flags ...string) *server {
	s.t.Helper()
	s.kill()
	s.flags = flags
	s.start(noHurry)
	return s
}

// kill is kill -9.
func (s *server) kill() {
	_ = s.process.Process.Kill() // it may be dead already
	_ = s.process.Wait()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
