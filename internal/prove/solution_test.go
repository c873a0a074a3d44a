package prove_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/internal/prove"
	"halftwist/position"
	"halftwist/position/pgn"
)

// checkPlay requires legal moves that all end in mate, and returns the longest line.
func checkPlay(t *testing.T, pos position.Position, node *pgn.Node) (plies int) {
	t.Helper()
	if pos.Resolve(node.Move) != node.Move {
		t.Fatalf("%s: a move is illegal", pos.FEN())
	}
	node.Play(pos)
	defer node.Unplay(pos)
	if (position.Judge(pos).Reason == position.Checkmate) != (len(node.Children) == 0) {
		t.Errorf("%s has %d replies", pos.FEN(), len(node.Children))
	}
	if node.Comment == "zugzwang" && len(node.Children) != len(position.LegalMoves(pos)) {
		t.Errorf("%s: a defence is missing", pos.FEN())
	}
	for _, child := range node.Children {
		plies = max(plies, checkPlay(t, pos, child))
	}
	return plies + 1
}

// refutations returns the replies to m that avoid a mate in 2.
func refutations(pos position.Position, m position.Move) (escapes []position.Move, replies int) {
	us := pos.State().Turn
	position.Play(pos, m)
	defer pos.Unmake(m)
	if position.Judge(pos).Over() {
		return nil, 0
	}
	all := position.LegalMoves(pos)
	return slices.DeleteFunc(slices.Clone(all), func(reply position.Move) bool { return forcesAfter(pos, reply, us, 1) }), len(all)
}

func checkTries(t *testing.T, pos position.Position, root *pgn.Node) {
	t.Helper()
	for _, m := range position.LegalMoves(pos) {
		escapes, replies := refutations(pos, m)
		i := slices.IndexFunc(root.Children, func(n *pgn.Node) bool { return n.Move == m && n.Marks[0] == pgn.Mistake })
		if isTry := len(escapes) == 1 && replies > 1; isTry != (i >= 0) || isTry && root.Children[i].Children[0].Move != escapes[0] {
			t.Errorf("%s: %s has %d refutations, and is listed at %d", pos.FEN(), pos.FormatMove(m), len(escapes), i)
		}
	}
}

func TestSolutionsHold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for solved := 0; solved < 60; {
		pos, err := randomChess(random)
		if solved%6 == 0 {
			pos, err = randomStrip(random)
		}
		if err != nil {
			continue
		}
		prover := prove.New(pos, prove.Task{Within: 2 + solved%2})
		proof := prover.Run(nil)
		if proof.Mate < 2 {
			continue
		}
		solved++
		root, whole := prover.Solution(1+solved%3, nil)
		for _, key := range root.Children[:len(proof.Keys)] {
			if plies := 2*proof.Mate - 1; !whole || key.Marks[0] != pgn.Good || checkPlay(t, pos, key) != plies || len(key.MainLine()) != plies-1 {
				t.Errorf("%s: the play after %s is not a whole mate in %d", pos.FEN(), pos.FormatMove(key.Move), proof.Mate)
			}
		}
		if proof.Mate == 2 {
			checkTries(t, pos, root)
		}
	}
}

func TestStoppedSolutionKeepsTheKey(t *testing.T) {
	pos := chess(t, "8/8/8/2ppp3/2pkp3/2ppp3/7K/5N1Q w")
	prover := prove.New(pos, prove.Task{})
	prover.Run(nil)
	root, whole := prover.Solution(3, func(uint64) bool { return true })
	if whole || len(root.MainLine()) != 7 || pos.FormatMove(root.Children[0].Move) != "f1d2" {
		t.Errorf("whole is %v, with a main line of %d plies", whole, len(root.MainLine()))
	}
}
