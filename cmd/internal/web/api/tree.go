package api

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/theory"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

// Node is a move of a Tree. The first stands for the start. A pass has no UCI.
type Node struct {
	Ply
	// Parent is the index of an earlier node. Its first reply continues its line.
	Parent int        `json:"parent"`
	Marks  []pgn.Mark `json:"marks,omitempty"`
	// These are as in a pgn.Node.
	Before  Text `json:"before,omitempty"`
	Comment Text `json:"comment,omitempty"`
	After   Text `json:"after,omitempty"`
	Escapes Text `json:"escapes,omitempty"`

	// The rest is worked out by the server, which ignores it in a request.

	// Signs has each mark's symbol, or "", and Meanings its words.
	Signs    []string `json:"signs,omitempty"`
	Meanings []string `json:"meanings,omitempty"`
	// Note is the start of the comment if a match runner wrote it, and Score its evaluation.
	Note  string `json:"note,omitempty"`
	Score string `json:"score,omitempty"`
	// Chances is White's, from -1 to 1, if the comment has an evaluation.
	Chances *float64 `json:"chances,omitempty"`
	// Ending is the Tree's, on its last move.
	Ending string `json:"ending,omitempty"`
}

// Tree is a game with all its variations and notes.
type Tree struct {
	// PGN has the game's tags and its start.
	PGN     Text    `json:"pgn"`
	Variant Variant `json:"variant"`
	Title   Text    `json:"title"`
	White   Text    `json:"white"`
	Black   Text    `json:"black"`
	Result  string  `json:"result"`
	// Ending is empty unless the game ended where its main line does.
	Ending string `json:"ending"`
	// Opening names the main line's, and the move that left theory.
	Opening string `json:"opening,omitempty"`
	Notes   []Text `json:"notes"`
	// These are as in a pgn.Game.
	Preface  Text `json:"preface,omitempty"`
	Epilogue Text `json:"epilogue,omitempty"`
	// Nodes has each line whole before its alternatives.
	Nodes []Node `json:"nodes"`
}

// Describe describes the game, unless it has more than so many plies.
func (s *Study) Describe(maxPlies int) (Tree, error) {
	rules := s.Start.Rules()
	variant, err := variants.Lookup(rules.Name)
	if err != nil {
		return Tree{}, err
	}
	tree := Tree{
		PGN: s.Text, Variant: VariantOf(rules), Title: s.Title(), White: Text(s.Tag("White")), Black: Text(s.Tag("Black")),
		Result: s.Result, Opening: theory.OfGame(s.Game).String(), Notes: []Text{},
		Preface: Text(s.Preface), Epilogue: Text(s.Epilogue),
	}
	for _, warning := range s.Warnings {
		tree.Notes = append(tree.Notes, Text(warning.Error()))
	}
	root, pos, params := s.Tree(), s.Start.Clone(), variant.Setup().Params
	var list func(n *pgn.Node, move Ply, parent int)
	list = func(n *pgn.Node, move Ply, parent int) {
		node := nodeOf(n, pos, &params)
		node.Ply, node.Parent = move.Reaching(pos), parent
		index := len(tree.Nodes)
		tree.Nodes = append(tree.Nodes, node)
		for _, child := range n.Children {
			if len(tree.Nodes) > maxPlies+1 {
				return
			}
			move := Ply{SAN: "--"}
			if child.Move != position.NoMove {
				move = MoveOf(rules, game.PlyOf(pos, child.Move))
			}
			child.Play(pos)
			list(child, move, index)
			child.Unplay(pos)
		}
	}
	if list(root, Ply{}, -1); len(tree.Nodes) > maxPlies+1 {
		return Tree{}, TooManyPlies(maxPlies)
	}
	end := game.End(s.Game)
	if outcome := game.RecordedOutcome(s.Game, end); outcome.Over() && s.Result != "*" && (!s.revised || outcome == position.Judge(end)) {
		tree.Ending = outcome.Describe(rules) + "."
		tree.Nodes[len(root.MainLine())].Ending = tree.Ending
	}
	return tree, nil
}

// nodeOf describes the notes on the move that led to pos.
func nodeOf(n *pgn.Node, pos position.Position, params *search.Params) Node {
	node := Node{Marks: n.Marks, Before: Text(n.Before), Comment: Text(n.Comment), After: Text(n.After), Escapes: Text(n.Escapes)}
	for _, mark := range n.Marks {
		shown := glyphOf(mark)
		node.Signs, node.Meanings = append(node.Signs, shown.sign), append(node.Meanings, shown.meaning)
	}
	node.Note, node.Score = readNote(n.Comment, pos.State().Turn.Other())
	chances, ok := review.ReadChances(n.Comment, pos, params)
	if !ok && node.Score != "" {
		chances, ok = review.ReadChances("[%eval "+node.Score+"]", pos, params)
	}
	if ok {
		node.Chances = &chances
	}
	return node
}

// grow returns the tree that nodes describe.
func grow(start position.Position, nodes []Node) (*pgn.Node, error) {
	if len(nodes) == 0 {
		return nil, errors.New("the nodes must begin with one for the start")
	}
	replies := make([][]int, len(nodes))
	for i := 1; i < len(nodes); i++ {
		parent := nodes[i].Parent
		if parent < 0 || parent >= i {
			return nil, fmt.Errorf("the parent of node %d is not an earlier node", i)
		}
		replies[parent] = append(replies[parent], i)
	}
	pos := start.Clone()
	var fill func(n *pgn.Node, index int) error
	fill = func(n *pgn.Node, index int) error {
		from := &nodes[index]
		n.Marks, n.Before, n.Comment, n.After, n.Escapes = from.Marks, string(from.Before), string(from.Comment), string(from.After), string(from.Escapes)
		for _, i := range replies[index] {
			m, err := parseMoveOrPass(pos, nodes[i].UCI)
			if err != nil {
				return fmt.Errorf("cannot play node %d, %.24q: %w", i, nodes[i].UCI, err)
			}
			child := n.Add(m)
			child.Play(pos)
			if err := fill(child, i); err != nil {
				return err
			}
			child.Unplay(pos)
		}
		return nil
	}
	root := new(pgn.Node)
	return root, fill(root, 0)
}

func parseMoveOrPass(pos position.Position, text string) (position.Move, error) {
	switch {
	case text != "":
		return pos.ParseMove(text)
	case pos.State().InCheck:
		return position.NoMove, errors.New("a player in check cannot pass")
	}
	return position.NoMove, nil
}

// TooManyPlies refuses a game that is too long for a page.
func TooManyPlies(limit int) error {
	return Refuse(http.StatusRequestEntityTooLarge, "a game may have at most %s plies", humanize.Comma(int64(limit)))
}
