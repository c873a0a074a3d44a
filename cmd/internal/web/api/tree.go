package api

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// Node is a move of a Tree. The first stands for the start. A pass has no UCI.
type Node struct {
	Ply
	// Parent is the index of an earlier node. Its first reply continues its line.
	Parent  int        `json:"parent"`
	Marks   []pgn.Mark `json:"marks,omitempty"`
	Before  string     `json:"before,omitempty"`
	Comment string     `json:"comment,omitempty"`
	// Signs are the marks as people write them.
	Signs []string `json:"signs,omitempty"`
	// Chances is White's, from -1 to 1, if the comment has an evaluation.
	Chances *float64 `json:"chances,omitempty"`
}

// Tree is a game with all its variations and notes.
type Tree struct {
	// PGN has the game's tags and its start.
	PGN     string  `json:"pgn"`
	Variant Variant `json:"variant"`
	White   string  `json:"white"`
	Black   string  `json:"black"`
	Result  string  `json:"result"`
	// Ending is empty unless the game has a result.
	Ending string   `json:"ending"`
	Notes  []string `json:"notes"`
	Nodes  []Node   `json:"nodes"`
}

// TreeOf describes a game that was read from text, unless it has more than so many plies.
func TreeOf(g *pgn.Game, text string, maxPlies int) (Tree, error) {
	rules := g.Start.Rules()
	variant, err := variants.Lookup(rules.Name)
	if err != nil {
		return Tree{}, err
	}
	tree := Tree{PGN: text, Variant: VariantOf(rules), White: g.Tag("White"), Black: g.Tag("Black"), Result: g.Result, Notes: []string{}}
	for _, warning := range g.Warnings {
		tree.Notes = append(tree.Notes, warning.Error())
	}
	root, pos, params := g.Tree(), g.Start.Clone(), variant.Setup().Params
	var list func(n *pgn.Node, move Ply, parent int)
	list = func(n *pgn.Node, move Ply, parent int) {
		node := Node{Ply: move.Reaching(pos), Parent: parent, Marks: n.Marks, Before: n.Before, Comment: n.Comment}
		for _, mark := range n.Marks {
			node.Signs = append(node.Signs, mark.String())
		}
		if chances, ok := review.ReadChances(n.Comment, pos, &params); ok {
			node.Chances = &chances
		}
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
	if outcome := game.RecordedOutcome(g, game.End(g)); outcome.Over() && g.Result != "*" {
		tree.Ending = outcome.Describe(rules) + "."
	}
	return tree, nil
}

// Grow returns the tree that nodes describe. It reads only their Parent, UCI,
// Marks, Before and Comment.
func Grow(start position.Position, nodes []Node) (*pgn.Node, error) {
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
		n.Marks, n.Before, n.Comment = nodes[index].Marks, nodes[index].Before, nodes[index].Comment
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
