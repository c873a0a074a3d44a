package theory

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"halftwist/position"
	"halftwist/variants"
)

//go:embed names.tsv
var namesFile string

// name is what a position is called. It is empty on the way to a named position.
type name struct{ eco, title string }

// namedStart is where the named lines begin.
var namedStart = sync.OnceValue(func() position.Position {
	pos, _ := variants.SetUp("", "") // the default cannot fail
	return pos
})

// names holds every position on a named line, by its key.
var names = sync.OnceValue(func() map[uint64]name {
	pos := namedStart().Clone()
	index := make(map[uint64]name, 8192)
	index[pos.State().Key] = name{}
	// Neighbours share most of their moves, which stay on the board.
	var texts []string
	var moves []position.Move
	for row := range strings.Lines(namesFile) {
		if strings.HasPrefix(row, "#") {
			continue
		}
		columns := strings.Split(row, "\t")
		line := strings.Fields(columns[2])
		for len(texts) > len(line) || !slices.Equal(texts, line[:len(texts)]) {
			last := len(texts) - 1
			pos.Unmake(moves[last])
			texts, moves = texts[:last], moves[:last]
		}
		for _, text := range line[len(texts):] {
			m, err := position.ParseSAN(pos, text)
			if err != nil {
				panic(fmt.Sprintf("the built-in opening %s: %v", columns[1], err))
			}
			position.Play(pos, m)
			texts, moves = append(texts, text), append(moves, m)
			if _, seen := index[pos.State().Key]; !seen {
				index[pos.State().Key] = name{}
			}
		}
		index[pos.State().Key] = name{columns[0], columns[1]}
	}
	return index
})

// hasNames reports whether the names are for a board of this shape.
func hasNames(rules *position.Rules) bool {
	named := namedStart().Rules()
	return rules.Columns == named.Columns && rules.Rows == named.Rows
}

// byName finds the last named position of a game. Theory ends at the last position
// on a named line, since a game may stray and transpose back.
func byName(pos position.Position, moves []position.Move) (o Opening, known bool) {
	index := names()
	for ply := 0; ; ply++ {
		if found, ok := index[pos.State().Key]; ok && pos.Occurrences() == 1 {
			if known, o.Plies = true, ply; found.title != "" {
				o.ECO, o.Name = found.eco, found.title
				o.Family, _, _ = strings.Cut(found.title, ":")
			}
		}
		if ply == len(moves) {
			return o, known && o.Name != ""
		}
		position.Play(pos, moves[ply])
	}
}
