package main

import (
	"regexp"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

const (
	morphy = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
	cooked = "rn2N3/8/4R3/B3R3/3kP1N1/K2n4/8/1q6 w - -"
)

func TestSolve(t *testing.T) {
	strip := strings.Repeat("4/", 50) + "1R2/" + strings.Repeat("4/", 19) + "k1K1" + strings.Repeat("/4", 9) + " w - - 0 1"
	for _, c := range []struct {
		input  string
		args   []string
		status int
		want   string
	}{
		{"", []string{"--fen", morphy}, 0, `^Mate in 2, and none shorter\.\nKey: Ra6 \(a1a6\)\.\n\n1\. Ra6! \(zugzwang\)\n` +
			`    1\.\.\. bxa6 2\. b7#\n    1\.\.\. (B\w\d, ){5}B\w\d 2\. Rxa7#\n\nTries:\n1\. Ra5\? \(zugzwang\) 1\.\.\. a6!\n$`},
		{"", []string{"--fen", cooked}, 0, `Keys: Rd5\+ \(e5d5\), Rd6\+ \(e6d6\)\.`},
		{"", []string{"--fen", "7k/8/8/8/8/8/R7/1R2K3 w"}, 0, `1\. Ra7! \(threat: Rb8#\)`},
		{"", []string{"--fen", morphy, "--mate", "1"}, 0, `^No mate in 1\.\n$`},
		{"", []string{"--fen", "7k/R7/8/8/8/8/8/1R2K3 b", "--mate=-3"}, 0, `^Mated in 1.*\nLongest defence: Kg8`},
		{"", []string{"--fen", "R6k/8/7K/8/8/8/8/8 w"}, 2, `--fen: .*in check`},
		{"", []string{"--fen", "R6k/8/7K/8/8/8/8/8 b"}, 0, `^No mate to find: White wins by checkmate`},
		{"", []string{"--variant", "mobius", "--fen", strip}, 0, `^Mate in 1`},
		{"", []string{"--movetime", "1", "--fen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"}, 0, `Out of time: a length of \d+ or more`},
		{morphy + " id \"Morphy\";\r\n" + cooked + " dm 2;\r\n", []string{"-"}, 0, `(?s)^Morphy: .*\nline 2: .*\n1 with a second key.*\n2 of 2 solved\n$`},
		{morphy + " bm #3;", []string{"-"}, 1, `The length given, 3, is wrong`},
		{morphy + " dm 1;", []string{"-"}, 1, `No mate in 1\.\nThe length given, 1, is wrong`},
		{morphy + " bm Ra6; dm 2;", []string{"-"}, 0, `1 of 1 solved`},
		{morphy + " bm Ra5; dm 2;", []string{"-"}, 1, `The best move given, Ra5, is not a key`},
		{morphy + " bm Ra6 Ra4;", []string{"--pgn", "-"}, 1, `\(a1a6\)\. The best move given, Ra4, is not a key\.}`},
		{morphy + " am Ra6;", []string{"-"}, 1, `The move to avoid, Ra6, is a key`},
		{morphy + " bm Ra6;", []string{"--mate", "1", "-"}, 0, `1 with no mate`},
		{morphy + "\n" + strip, []string{"-"}, 0, `2 of 2 solved`},
		{morphy + " dm 2;", []string{"--mate", "1", "-"}, 0, `1 with no mate`},
		{morphy + "\nkbK5/pp6 w - -", []string{"-"}, 2, `standard input:2`},
		{"", nil, 2, `either --fen or a file`},
		{"", []string{"--fen", morphy, "--mate", "0"}, 2, `--mate 0 is out of range`},
	} {
		status, stdout, stderr := commandLine(c.input, append([]string{"solve"}, c.args...)...)
		if status != c.status || !regexp.MustCompile(c.want).MatchString(stdout+stderr) {
			t.Errorf("%q %q: status %d:\n%s%s", c.args, c.input, status, stdout, stderr)
		}
	}
}

func TestSolutionReadsBackAsPGN(t *testing.T) {
	_, stdout, _ := commandLine(morphy+` id "a \"quoted\" name";`, "solve", "--pgn", "-")
	game, err := pgn.NewReader(strings.NewReader(stdout), "", variants.SetUp).Read()
	if err != nil {
		t.Fatalf("%v:\n%s", err, stdout)
	}
	moves := game.Tree().Children
	if game.Result != "1-0" || position.Judge(game.Final()).Reason != position.Checkmate || len(moves) != 2 || len(moves[0].Children) != 7 {
		t.Errorf("read back wrongly:\n%s", stdout)
	}
}
