package bench

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/variants"
)

// Arguments are the words that may follow "bench", which are Stockfish's.
const Arguments = "[HASH [THREADS [LIMIT [default|current|FILE [depth|nodes|movetime|perft]]]]]"

// ReadArguments sets the options that Arguments give. current is the position
// that the word "current" stands for, or nil.
func (o *Options) ReadArguments(words []string, v *variants.Variant, current position.Position) (err error) {
	numbers := []*int{&o.Hash, &o.Threads, &o.Depth}
	for i, word := range words {
		switch {
		case i < len(numbers):
			if *numbers[i], err = strconv.Atoi(word); err != nil || *numbers[i] < 1 {
				err = fmt.Errorf("%s must be a whole number from 1, not %.20q", [...]string{"HASH", "THREADS", "LIMIT"}[i], word)
			}
		case i == 3 && word == "default":
		case i == 3 && word == "current" && current == nil:
			err = errors.New("there is no current position")
		case i == 3 && word == "current":
			o.Positions = []position.Position{current}
		case i == 3:
			o.Positions, err = readPositions(word, v)
		case i == 4 && word == "depth":
		case i == 4 && word == "perft":
			o.Perft = true
		case i == 4 && word == "nodes":
			o.Nodes, o.Depth = o.Depth, 0
		case i == 4 && word == "movetime":
			o.Milliseconds, o.Depth = o.Depth, 0
		default:
			err = fmt.Errorf("invalid argument %.20q: write bench %s", word, Arguments)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readPositions(path string, v *variants.Variant) ([]position.Position, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return scanPositions(textfile.NewScanner(file, path), v)
}

// scanPositions reads a FEN from each line, with any "moves" after it.
func scanPositions(lines *textfile.Scanner, v *variants.Variant) (all []position.Position, err error) {
	const most = 10_000
	for lines.Scan() {
		line := strings.Join(strings.Fields(lines.Text()), " ")
		if line == "" || line[0] == '#' {
			continue
		}
		if len(all) == most {
			return nil, lines.Errorf("there are more than %d positions", most)
		}
		fen, moves, _ := strings.Cut(line, " moves")
		pos, _, err := v.Parse(fen)
		if err != nil {
			return nil, lines.Errorf("%w", err)
		}
		for text := range strings.FieldsSeq(moves) {
			m, err := pos.ParseMove(text)
			if err != nil {
				return nil, lines.Errorf("illegal move %.20q: %w", text, err)
			}
			position.Play(pos, m)
		}
		all = append(all, pos)
	}
	if len(all) == 0 {
		return nil, cmp.Or(lines.Err(), lines.ErrorAt(0, errors.New("there are no positions")))
	}
	return all, lines.Err()
}
