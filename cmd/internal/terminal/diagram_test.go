package terminal

import (
	"fmt"
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

func startDiagram(variant string) diagram {
	g, err := game.New(game.Setup{Variant: variant})
	if err != nil {
		panic(err)
	}
	return diagram{rules: g.Rules(), pieces: game.PiecesOf(g.Position())}
}

func Example_strip() {
	picture := startDiagram("mobius")
	picture.height = 12
	fmt.Print(picture)
	// Output:
	// ↑41  d′ c′ b′ a′      ↑ 1  d  c  b  a
	//  40  .  .  .  .        80  .  .  .  .
	//  39  .  .  .  .        79  .  .  .  .
	//  38  .  .  .  .        78  .  .  .  .
	//   ⋮  32 empty           ⋮  32 empty
	//   5  .  .  .  .        45  .  .  .  .
	//   4  .  .  .  .        44  .  .  .  .
	//   3  P↑ P↑ P↑ P↑       43  p↑ p↑ p↑ p↑
	//   2  R  Q  K  R  *     42  r  q  k  r  *
	//   1  P↓ P↓ P↓ P↓       41  p↓ p↓ p↓ p↓
	//      a  b  c  d            a′ b′ c′ d′
	// ↓80  d′ c′ b′ a′      ↓40  d  c  b  a
}

func TestFoldingFitsTheScreenAndHidesNoPiece(t *testing.T) {
	picture := startDiagram("mobius")
	for _, row := range []int{11, 24, 70} {
		picture.pieces[picture.rules.SquareAt(1, row)] = position.NewPiece(position.White, position.Queen)
	}
	picture.lastMove = []position.Square{picture.rules.SquareAt(0, 17)}
	for picture.height = 1; picture.height < 50; picture.height++ {
		text := picture.String()
		if got, want := strings.Count(text, "\n"), min(max(picture.height, 16), 43); got != want {
			t.Errorf("height %d takes %d lines, want %d:\n%s", picture.height, got, want, text)
		}
		if strings.Count(text, "Q") != 4 || !strings.Contains(text, "\n 18 ") {
			t.Errorf("height %d hides something:\n%s", picture.height, text)
		}
	}
}

func TestColourMarksCheckAndKeepsTheLayout(t *testing.T) {
	for _, variant := range game.Variants() {
		picture := startDiagram(variant)
		plain := strings.Split(picture.String(), "\n")
		picture.color, picture.checkedKing = true, []position.Square{0}
		text := picture.String()
		if strings.Count(text, fmt.Sprintf("48;5;%dm", checked)) != 1 || strings.Count(text, "♚") != 2 || strings.Count(text, "\n") != len(plain)-1 {
			t.Errorf("%s:\n%s", variant, text)
		}
	}
}
