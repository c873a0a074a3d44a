package pgn

import (
	"slices"

	"halftwist/position"
)

// Node is a move in a game's tree. The root stands for the start, and has no move.
type Node struct {
	// Move is position.NoMove for a pass.
	Move  position.Move
	Marks []Mark
	// Before introduces a move that starts a variation or follows one, and Comment
	// follows a move. After follows the whole variation that the move starts.
	Before, Comment, After string
	// Escapes are the lines starting with "%" that follow the move.
	Escapes string
	// Children are the replies. The first continues the line, and the others are
	// its variations. Two may share a move.
	Children []*Node
}

// Add appends a new reply, and returns it.
func (n *Node) Add(m position.Move) *Node {
	child := &Node{Move: m}
	n.Children = append(n.Children, child)
	return child
}

// MainLine returns the first child, its first child, and so on.
func (n *Node) MainLine() []*Node {
	var line []*Node
	for len(n.Children) > 0 {
		n = n.Children[0]
		line = append(line, n)
	}
	return line
}

// Play makes the node's move, or passes, in the position before it.
func (n *Node) Play(pos position.Position) {
	if n.Move == position.NoMove {
		pos.MakeNull(new(position.Change))
		return
	}
	position.Play(pos, n.Move)
}

// Unplay takes back Play.
func (n *Node) Unplay(pos position.Position) {
	if n.Move == position.NoMove {
		pos.UnmakeNull()
		return
	}
	pos.Unmake(n.Move)
}

// unplayLine takes back a line that has been played on pos.
func unplayLine(pos position.Position, line []*Node) {
	for _, n := range slices.Backward(line) {
		n.Unplay(pos)
	}
}

// Tree returns the root of the whole game. Its main line is made anew from
// Comment, Moves and AfterPass, and has the marks and variations that were read
// or set as far as those moves are still the same. Hand a changed tree to SetTree.
func (g *Game) Tree() *Node {
	root := &Node{Comment: g.Comment}
	node, old := root, g.tree
	if old != nil {
		root.Marks, root.Escapes = slices.Clone(old.Marks), old.Escapes
	}
	for _, m := range slices.Concat(g.Moves, g.AfterPass) {
		next := node.Add(m.Move)
		next.Comment = m.Comment
		if old != nil && len(old.Children) > 0 && old.Children[0].Move == m.Move {
			node.Children = append(node.Children, old.Children[1:]...)
			old = old.Children[0]
			next.Marks, next.Before, next.After, next.Escapes = slices.Clone(old.Marks), old.Before, old.After, old.Escapes
		} else {
			old = nil
		}
		node = next
	}
	return root
}

// SetTree replaces the game's moves and notes, and keeps the tree.
func (g *Game) SetTree(root *Node) {
	g.tree, g.Comment, g.Moves, g.AfterPass = root, root.Comment, nil, nil
	line := &g.Moves
	for _, n := range root.MainLine() {
		if n.Move == position.NoMove {
			line = &g.AfterPass
		}
		*line = append(*line, Move{n.Move, n.Comment})
	}
}
