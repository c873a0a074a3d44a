package perft_test

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/bench/perft"
	"halftwist/position"
	"halftwist/uci/client"
	"halftwist/variants"
)

const faultyEngine = "faulty-engine"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == faultyEngine {
		faulty(os.Args[2]).serve()
		return
	}
	m.Run()
}

// faulty is an engine with the fault that it is named after.
type faulty string

func (f faulty) serve() {
	var pos position.Position
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "uci":
			fmt.Println("uciok")
		case "isready":
			fmt.Println("readyok")
		case "position":
			setup, moves, _ := strings.Cut(lines.Text(), " moves ")
			_, fen, _ := strings.Cut(setup, "fen ")
			pos, _ = variants.SetUp("chess", fen)
			for text := range strings.FieldsSeq(moves) {
				m, _ := pos.ParseMove(text)
				position.Play(pos, m)
			}
		case "go":
			depth, _ := strconv.Atoi(words[2])
			f.divide(pos, depth)
		}
	}
}

func (f faulty) divide(pos position.Position, depth int) {
	switch f {
	case "searches":
		fmt.Println("info depth 1 score cp 20 pv e2e4")
	case "crashes":
		os.Exit(1)
	case "invents":
		fmt.Println("e1e3: 1")
	}
	total := 0
	for _, m := range f.moves(pos) {
		nodes := f.leaves(pos, m, depth-1)
		if f == "miscounts" && depth == 2 {
			nodes++
		}
		total += nodes
		fmt.Printf("%s - %d\n", strings.ToUpper(pos.FormatMove(m)), nodes)
	}
	fmt.Printf("\nTotal: %d (1 ms)\nNodes/second: 7\n", total)
}

func (f faulty) leaves(pos position.Position, m position.Move, depth int) (nodes int) {
	if depth == 0 {
		return 1
	}
	position.Play(pos, m)
	defer pos.Unmake(m)
	for _, reply := range f.moves(pos) {
		nodes += f.leaves(pos, reply, depth-1)
	}
	return nodes
}

func (f faulty) moves(pos position.Position) []position.Move {
	moves := position.LegalMoves(pos)
	switch passant := slices.IndexFunc(moves, func(m position.Move) bool { return m.Special() == position.EnPassant }); {
	case passant < 0:
	case f == "never":
		return slices.Delete(moves, passant, passant+1)
	case f == "twice":
		return append(moves, moves[passant])
	}
	return moves
}

func TestCompareNamesThePositionAndTheMove(t *testing.T) {
	const (
		start = "4k3/3p4/8/4P3/8/8/8/4K3 w - - 0 1"
		place = "Position: 4k3/8/8/3pP3/8/8/8/3K4 w - d6 0 2\nReached by: position fen " + start + " moves e1d1 d7d5\n"
	)
	for fault, want := range map[string]string{
		"sound":     "",
		"never":     place + "The engine lacks the legal move e5d6 (exd6, en passant).",
		"twice":     place + "The engine lists e5d6 (exd6, en passant) twice.",
		"invents":   "The engine lists e1e3, which is illegal",
		"miscounts": "Below e1d1 it counts 7, not 6.\nYet it counts rightly",
		"searches":  "does not know that command",
		"crashes":   `at depth 1 from "position fen ` + start + `": the engine disconnects`,
	} {
		engine, err := client.Start(t.Context(), client.Config{Command: os.Args[0], Args: []string{faultyEngine, fault}})
		if err != nil {
			t.Fatal(err)
		}
		pos, _, _ := parser("chess")(start)
		_, got, err := perft.Compare(t.Context(), engine, position.NewGame(pos), perft.Options{Depth: 4})
		if engine.Close(); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got\n%s\nwant\n%s", fault, got, want)
		}
	}
}
