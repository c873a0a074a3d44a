package fakeengine

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/variants"
)

// Argument makes a test binary an engine, when it comes first. The next
// arguments are settings:
//
//	fault=KIND   crash, hang, ignore, flood, illegal, none or slow
//	ply=N        the first ply of a game at which the fault strikes
//	score=TEXT   what follows "score", with _ for a space and a comma between lines
//	move=TEXT    the move to play whenever it is legal
//	seed=N       varies the play, which is otherwise the same in every game
//	expect=N     give a ponder move: the reply of an engine with seed=N
//	ponder=KIND  hasty moves without waiting, and chatty fills its pipe
//	pv=TEXT      a move to add to every line
//	say=TEXT     strings to print before each move, written as for score
//	offer=NAMES  more spin options, with commas between, which have no effect
//	pids=FILE    start a child, and append both process ids to FILE
//
// Its option Skill sets the score, to 100 less than its value.
const Argument = "fake-engine"

// Main plays the engine and exits, if the process was started as one.
func Main() {
	if len(os.Args) < 2 || os.Args[1] != Argument {
		return
	}
	e := engine{settings: map[string]string{"score": "cp_0"}, variant: "chess"}
	for _, setting := range os.Args[2:] {
		key, value, _ := strings.Cut(setting, "=")
		e.settings[key] = value
	}
	if e.settings["fault"] == "child" {
		sleepForEver()
	}
	if path := e.settings["pids"]; path != "" {
		startChild(path)
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() && lines.Text() != "quit" {
		e.obey(strings.Fields(lines.Text()))
	}
	os.Exit(0)
}

// sleepForEver is bounded, so that a failing test leaves nothing behind for long.
func sleepForEver() {
	time.Sleep(2 * time.Minute)
	os.Exit(1)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startChild(path string) {
	child := exec.Command(os.Args[0], Argument, "fault=child")
	child.Stdout = os.Stdout
	must(0, child.Start())
	file := must(os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	must(fmt.Fprintln(file, os.Getpid(), child.Process.Pid))
}

type engine struct {
	settings  map[string]string
	variant   string
	pos       position.Position
	pondering bool
}

func (e *engine) number(key string) int {
	number, _ := strconv.Atoi(e.settings[key])
	return number
}

// list splits a setting at its commas, and reads _ as a space.
func (e *engine) list(key string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(e.settings[key], "_", " "), func(r rune) bool { return r == ',' })
}

func (e *engine) obey(words []string) {
	switch words[0] {
	case "uci":
		for _, name := range e.list("offer") {
			fmt.Printf("option name %s type spin default 1 min 0 max 1000\n", name)
		}
		fmt.Print("id name Fake\noption name Hash type spin default 1 min 1 max 8\n",
			"option name Skill type spin default 0 min -100 max 100\noption name Ponder type check default false\n",
			"option name UCI_Chess960 type check default false\n",
			"option name UCI_Variant type combo default chess var chess var mobius\nuciok\n")
	case "isready":
		fmt.Println("readyok")
	case "setoption":
		switch words[2] {
		case "UCI_Variant":
			e.variant = words[4]
		case "Skill":
			e.settings["score"] = "cp_" + strconv.Itoa(must(strconv.Atoi(words[4]))-100)
		case "UCI_Chess960":
			e.variant = "chess960"
		}
	case "position":
		e.setPosition(words)
	case "go":
		if e.pondering = slices.Contains(words, "ponder") && e.settings["ponder"] != "hasty"; !e.pondering {
			e.think()
		} else if e.settings["ponder"] == "chatty" {
			fmt.Print(strings.Repeat("info depth 1 score cp 0\n", 10_000))
		}
	case "stop", "ponderhit":
		if e.pondering {
			e.pondering = false
			e.think()
		}
	}
}

func (e *engine) think() {
	if int(e.pos.State().Ply) < e.number("ply") || e.misbehave() {
		e.move()
	}
}

func (e *engine) setPosition(words []string) {
	variant := must(variants.Lookup(e.variant))
	e.pos = variant.Start()
	if words[1] == "fen" {
		pos, _, err := variant.Parse(strings.Join(words[2:8], " "))
		e.pos = must(pos, err)
	}
	if at := slices.Index(words, "moves"); at >= 0 {
		for _, text := range words[at+1:] {
			position.Play(e.pos, must(e.pos.ParseMove(text)))
		}
	}
}

// misbehave reports whether the engine still goes on to move.
func (e *engine) misbehave() bool {
	switch e.settings["fault"] {
	case "":
		return true
	case "slow":
		time.Sleep(300 * time.Millisecond)
		return true
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "hang":
		sleepForEver()
	case "flood":
		for line := "info string " + strings.Repeat("x", 1<<16); ; {
			must(fmt.Println(line))
		}
	case "illegal":
		fmt.Println("bestmove a1a1}")
	case "none":
		fmt.Println("bestmove (none)")
	}
	return false
}

func (e *engine) choose(seed string) position.Move {
	if m, err := e.pos.ParseMove(e.settings["move"]); err == nil {
		return m
	}
	moves := position.LegalMoves(e.pos)
	return moves[(e.pos.State().Key>>e.number(seed))%uint64(len(moves))]
}

func (e *engine) move() {
	m := e.choose("seed")
	text := ""
	for _, words := range e.list("say") {
		text += "info string " + words + "\n"
	}
	for i, score := range e.list("score") {
		text += fmt.Sprintf("info depth %d score %s nodes %d pv %s %s\n", i+1, score, 10*(i+1), e.pos.FormatMove(m), e.settings["pv"])
	}
	text += "bestmove " + e.pos.FormatMove(m)
	position.Play(e.pos, m)
	if e.settings["expect"] != "" && len(position.LegalMoves(e.pos)) > 0 {
		text += " ponder " + e.pos.FormatMove(e.choose("expect"))
	}
	e.pos.Unmake(m)
	fmt.Println(text)
}
