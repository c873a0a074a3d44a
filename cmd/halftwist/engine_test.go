package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// ownCommand runs halftwist as an outside engine.
func ownCommand(t *testing.T) string {
	t.Setenv(asEngine, "1")
	return `"` + os.Args[0] + `" uci`
}

func TestOptionsAndNamesGoWithTheirEngine(t *testing.T) {
	flags, own := pflag.NewFlagSet("", pflag.ContinueOnError), ownCommand(t)
	configs := addEngineFlags(flags, "")
	if err := flags.Parse([]string{
		"--option", "Threads=1", "--engine", own, "--engine", own, "--option", "Hash = 2", "--engine", own, "--engine-name", "Third\x1b",
	}); err != nil {
		t.Fatal(err)
	}
	programs, err := openPrograms(*configs)
	if err != nil {
		t.Fatal(err)
	}
	defer closePrograms(programs)
	var got []string
	for i, program := range programs {
		got = append(got, program.Name())
		for _, option := range (*configs)[i].Options {
			got = append(got, option.Name+"="+option.Value)
		}
	}
	if want := "halftwist " + version + ", Threads=1, halftwist " + version + " (2), Hash=2, Third"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestPlayRefusesABadEngineAtOnce(t *testing.T) {
	own := ownCommand(t)
	for want, args := range map[string][]string{
		"no program":          {"--engine", "no such engine"},
		"name a program":      {"--engine", ""},
		"only once":           {"--engine", own, "--engine", own},
		"need --engine":       {"--option", "Hash=1"},
		"NAME=VALUE":          {"--engine", own, "--option", "Hash"},
		"from 1 to 1048576":   {"--engine", own, "--option", "Hash=0"},
		"the built-in engine": {"--engine", own, "--level", "easy"},
	} {
		if status, _, stderr := commandLine("", append([]string{"play"}, args...)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%q: status %d, %q, want %q", args, status, stderr, want)
		}
	}
}

func TestPlayMeetsAnOutsideEngineOnBothBoards(t *testing.T) {
	status, stdout, stderr := commandLine("e4\nnew mobius\nb3b5\n", "play", "--engine", ownCommand(t), "--engine-name", "Twin", "--movetime", "1")
	if status != 0 || strings.Count(stdout, "I am Twin") != 2 || strings.Count(stdout, "My move: ") != 2 {
		t.Errorf("status %d:\n%s%s", status, stdout, stderr)
	}
}
