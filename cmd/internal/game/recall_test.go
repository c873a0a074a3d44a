package game_test

import (
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
)

func TestRecallGoesOnPastAnUnclaimedDraw(t *testing.T) {
	g, err := game.New(game.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for move := range strings.FieldsSeq("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4") {
		if err := g.Recall(move); err != nil {
			t.Fatalf("%s: %v", move, err)
		}
	}
	if err := g.Recall("e4"); err == nil || len(g.History()) != 9 {
		t.Errorf("an illegal move gave %v and left %d plies", err, len(g.History()))
	}
}
