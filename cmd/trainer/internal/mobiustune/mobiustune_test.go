package mobiustune

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/position"
	"halftwist/variants"
	"halftwist/variants/mobius"
)

func quickGames(t *testing.T, count, threads int) []Game {
	t.Helper()
	variant, err := variants.Lookup("mobius")
	if err != nil {
		t.Fatal(err)
	}
	session := Session{Setup: variant.Setup(), Games: count, Threads: threads, Nodes: 40, Seed: 7}
	return session.Play(t.Context())
}

func TestGamesRepeatAndSurviveAFile(t *testing.T) {
	games := quickGames(t, 4, 1)
	if len(games) != 4 || !reflect.DeepEqual(games, quickGames(t, 4, 3)) {
		t.Fatal("the games depend on the number of threads")
	}
	var file bytes.Buffer
	if err := Write(&file, games); err != nil {
		t.Fatal(err)
	}
	saved := "\ufeff" + strings.ReplaceAll(file.String(), "\n", "\r\n\r\n")
	if read, err := Read(strings.NewReader(saved), "x"); err != nil || !reflect.DeepEqual(read, games) {
		t.Errorf("the games changed: %v", err)
	}
}

func TestReadRefuses(t *testing.T) {
	start := heading + "\n" + mobius.Rules().StartFEN
	for text, want := range map[string]string{
		"": "no games", heading: "no games", "1. e4": "x:1: a file of games must begin", heading + "\n8/8 w ; a1a2 0": "x:2: the FEN",
		start: "semicolon", start + "; b3b5": "each with its score", start + "; b3b5 1e3": "not a score",
		start + "; b3b5 0 b3b5 0": `ply 2, "b3b5": there is no piece`,
	} {
		if _, err := Read(strings.NewReader(text), "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(heading + "\n" + mobius.Rules().StartFEN + " ; b3b5 12 a41d39 -32000\n")
	f.Fuzz(func(_ *testing.T, text string) {
		games, _ := Read(strings.NewReader(text), "")
		for i := range games {
			AddOutlooks(new(dataset.Records), &games[i], 0.5)
		}
	})
}

func TestTargetsBlendLaterPlies(t *testing.T) {
	// Black, to move second, expects three quarters.
	games, err := Read(strings.NewReader(heading+"\n"+mobius.Rules().StartFEN+"; b3b5 0 a41d39 439"), "")
	if err != nil {
		t.Fatal(err)
	}
	var records dataset.Records
	AddOutlooks(&records, &games[0], 0.5)
	// White's outlook is halfway from a half to a quarter.
	if last, first := records.At(0).Score(), records.At(1).Score(); last != 439 || first != -204 {
		t.Errorf("the labels are %d and %d", first, last)
	}
}

func TestCopiedLabelsAreTheTeachers(t *testing.T) {
	const least = 300
	copyist := Copyist{Teacher: mobius.NewEvaluator(), Least: least, Random: rand.New(rand.NewPCG(1, 1))}
	var records dataset.Records
	copyist.AddStrays(&records, &quickGames(t, 1, 1)[0])
	if records.Len() < 20 {
		t.Fatalf("only %d positions", records.Len())
	}
	teacher := mobius.NewEvaluator()
	for i := range records.Len() {
		var pieces []position.Placed
		for code := range slices.Chunk(records.At(i).Packed(), 2) {
			if piece := binary.LittleEndian.Uint16(code); piece != 0 {
				pieces = append(pieces, position.Placed{Piece: position.Piece(piece / 512), Square: position.Square(piece % 512)})
			}
		}
		board, err := mobius.Arrange(pieces, position.White)
		if err != nil {
			t.Fatal(err)
		}
		teacher.Reset(board)
		if got, want := records.At(i).Score(), teacher.Evaluate(nil); got != want || max(got, -got) < least {
			t.Fatalf("%s is labelled %d, and scores %d", board.FEN(), got, want)
		}
	}
}

func TestWorthsAreToldApart(t *testing.T) {
	// Each game's one score is what its start is worth, and its leads go together.
	worth := [position.KindLimit]int{position.Pawn: 150, position.Rook: 600, position.Queen: 1700}
	random := rand.New(rand.NewPCG(1, 1))
	var games []Game
	for range 50 {
		board, score := oddsStart(random), 0
		for _, piece := range board.AppendPieces(nil) {
			score += worth[piece.Piece.Kind()] * (1 - 2*int(piece.Piece.Color()))
		}
		games = append(games, Game{board.FEN(), []Ply{{position.LegalMoves(board)[0], score}}})
	}
	worths := Worths(games)
	if len(worths) != 3 || slices.ContainsFunc(worths, func(w Worth) bool { return math.Abs(w.Value-float64(worth[w.Kind]))+w.Error > 1 }) {
		t.Errorf("got %v", worths)
	}
}

func TestWorthOfAnExtraPiece(t *testing.T) {
	// Black lacks a pawn, and White's last word is that the score is 200.
	fen := strings.Replace(mobius.Rules().StartFEN, "pppp", "1ppp", 1)
	games, err := Read(strings.NewReader(heading+"\n"+fen+"; b3b5 200"), "")
	if worths := Worths(games); err != nil || len(worths) != 1 || worths[0].Kind != position.Pawn || math.Abs(worths[0].Value-200) > 1 {
		t.Errorf("got %v, %v", worths, err)
	}
}
