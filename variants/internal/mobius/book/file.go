package book

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"halftwist/internal/framing"
	"halftwist/internal/safefile"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

const (
	// BuiltInName is the path by which Load gives the built-in book.
	BuiltInName = "builtin"
	// MaxPositions is the size of the largest book.
	MaxPositions = 1_000_000

	maxPly = 200
	// maxFileBytes is well above what MaxPositions take.
	maxFileBytes = 64 << 20
)

// ErrNotABook is in the error for a file that does not start as a Möbius book does.
var ErrNotABook = framing.ErrForeign

var format = framing.Format{Magic: "HTMOBOOK", Name: "a Möbius book", Newest: 1}

// The file frames a header, and each node followed by its edges.
type (
	storedHeader struct {
		Effort Effort
		Nodes  uint32
	}
	storedNode struct {
		Parent        uint32
		Branch, Edges uint8
		Reason        position.Reason
		White         position.Share
		Plies         uint32
	}
	storedEdge struct {
		From, To uint16
		Score    int16
	}
)

//go:embed builtin.book
var builtInFile []byte

var builtIn = sync.OnceValue(func() *Book {
	b, err := read(bytes.NewReader(builtInFile))
	if err != nil {
		panic("the built-in book: " + err.Error())
	}
	return b
})

// BuiltIn returns the book inside the program, which is shared and must not grow.
func BuiltIn() *Book { return builtIn() }

// Load reads a book from a file, or a copy of the built-in one.
func Load(path string) (*Book, error) {
	if path == BuiltInName {
		return read(bytes.NewReader(builtInFile))
	}
	file, err := safefile.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the book: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	b, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	return b, nil
}

// Write writes the file that Load reads.
func (b *Book) Write(w io.Writer) error { return format.Write(w, format.Newest, b.records()) }

// Save replaces a file with the book, or leaves it as it was.
func (b *Book) Save(path string) error { return safefile.Write(path, b.Write) }

// Checksum tells one book's contents from another's.
func (b *Book) Checksum() uint32 {
	var file bytes.Buffer
	_ = b.Write(&file) // writes to memory do not fail
	return binary.LittleEndian.Uint32(file.Bytes()[file.Len()-framing.ChecksumBytes:])
}

func (b *Book) records() (data []byte) {
	put := func(record any) { data, _ = binary.Append(data, binary.LittleEndian, record) } // all have a fixed size
	put(storedHeader{b.effort, uint32(len(b.nodes))})
	numbers := map[*node]uint32{}
	for i, n := range b.nodes {
		numbers[n] = uint32(i)
		put(storedNode{numbers[n.parent], uint8(n.branch), uint8(len(n.edges)), n.game.Outcome.Reason, n.game.Outcome.White, uint32(n.game.Plies)})
		for _, e := range n.edges {
			put(storedEdge{uint16(e.move.From()), uint16(e.move.To()), int16(e.searched)})
		}
	}
	return data
}

func read(file io.Reader) (*Book, error) {
	r, err := format.NewReader(file)
	if err != nil {
		return nil, err
	}
	var header storedHeader
	if err := r.Read(&header); err != nil {
		return nil, err
	}
	body, err := r.Rest(maxFileBytes)
	if err != nil {
		return nil, err
	}
	if header.Nodes > MaxPositions {
		return nil, fmt.Errorf("it has %d positions, and a book may have at most %d", header.Nodes, MaxPositions)
	}
	records := bytes.NewReader(body)
	b, board := New(header.Effort), startingBoard()
	for i := range header.Nodes {
		if err := b.readNode(records, board); err != nil {
			return nil, fmt.Errorf("it is damaged at position %d: %w", i+1, err)
		}
	}
	if records.Len() > 0 {
		return nil, errors.New("it is damaged: it goes on after its last position")
	}
	b.backUp()
	return b, nil
}

// readNode leaves board at the start, as it finds it.
func (b *Book) readNode(records io.Reader, board *mobius.Board) error {
	var stored storedNode
	if err := binary.Read(records, binary.LittleEndian, &stored); err != nil {
		return err
	}
	edges := make([]storedEdge, stored.Edges)
	if err := binary.Read(records, binary.LittleEndian, edges); err != nil {
		return err
	}
	n := &node{branch: int(stored.Branch), game: Game{position.Outcome{Reason: stored.Reason, White: stored.White}, int(stored.Plies)}}
	if len(b.nodes) > 0 || stored.Parent > 0 {
		if stored.Parent >= uint32(len(b.nodes)) || n.branch >= len(b.nodes[stored.Parent].edges) {
			return errors.New("no move leads to it")
		}
		n.parent = b.nodes[stored.Parent]
		n.ply = n.parent.ply + 1
	}
	for _, m := range n.path() {
		position.Play(board, m)
		defer board.Unmake(m)
	}
	switch {
	case n.ply > maxPly:
		return fmt.Errorf("it is over %d plies deep", maxPly)
	case b.index[keyOf(board)] != nil:
		return errors.New("it is listed twice")
	case len(edges) == 0:
		return errors.New("it has no moves")
	case stored.Reason > position.DeadPosition || stored.White > position.Win:
		return errors.New("its game has an unknown ending")
	}
	legal := position.LegalMoves(board)
	for _, e := range edges {
		i := slices.IndexFunc(legal, func(m position.Move) bool { return uint16(m.From()) == e.From && uint16(m.To()) == e.To })
		if i < 0 || max(e.Score, -maxScore) != min(e.Score, maxScore) {
			return errors.New("it has an illegal move or score")
		}
		n.edges = append(n.edges, newEdge(board, legal[i], search.Score(e.Score)))
	}
	b.add(keyOf(board), n)
	return nil
}
