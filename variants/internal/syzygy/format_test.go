package syzygy

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func TestLeadersHaveTheFormatsCounts(t *testing.T) {
	n := sharedNumbering()
	if n.pairs != 462 || n.trios != 31332 {
		t.Errorf("%d pairs and %d trios, want 462 and 31332", n.pairs, n.trios)
	}
	for pawns := 1; pawns <= MaxPieces-2; pawns++ {
		// Sets led from the queen's side: all but those led from the other.
		var got, want uint64
		for _, sets := range n.pawnSets[pawns] {
			got += sets
		}
		for priority := 1; priority < pawnSquares; priority += 2 {
			want += n.choose[priority][pawns-1]
		}
		if got != want {
			t.Errorf("%d pawns: %d sets, want %d", pawns, got, want)
		}
	}
}

// randomBoard sets up the given pieces, in FEN letters, in a legal position.
func randomBoard(random *rand.Rand, pieces string, clock int) *standard.Board {
	for {
		cells := []byte(strings.Repeat("1", 64))
		for i, sq := range random.Perm(64)[:len(pieces)] {
			cells[sq] = pieces[i]
		}
		rows := make([]string, 8)
		for i := range rows {
			rows[i] = string(cells[8*i : 8*i+8])
			for gap := 8; gap > 1; gap-- {
				rows[i] = strings.ReplaceAll(rows[i], strings.Repeat("1", gap), fmt.Sprint(gap))
			}
		}
		fen := fmt.Sprintf("%s %c - - %d 80", strings.Join(rows, "/"), "wb"[random.IntN(2)], clock)
		if b, _, err := standard.Parse(fen, false); err == nil {
			return b
		}
	}
}

// numberOf numbers a board whose White is the side named first.
func numberOf(t *testing.T, b *standard.Board, pieces string, leadPlace, pawnPlace int) (number, size uint64) {
	t.Helper()
	var squares placement
	for _, piece := range piecesOf(pieces) {
		squares[piece] = b.Pieces(piece)
	}
	c := 0
	if first := piecesOf(pieces)[0]; first.Kind() == position.Pawn {
		c = column(leadingPawn(squares[first]))
	}
	l, err := newLayout(materialOf(b), piecesOf(pieces), leadPlace, pawnPlace, min(c, 7-c))
	if err != nil {
		t.Fatal(err)
	}
	return l.number(&squares), l.size
}

func TestNumbersStayInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pieces := range []string{"KQkr", "kKNN", "KkRRrr", "qKRkBBn", "KkQQQQQ", "PKk", "PPPPPKk", "ppPPPkK", "pPKRkrr"} {
		for range 500 {
			b := randomBoard(random, pieces, 0)
			if number, size := numberOf(t, b, pieces, 1, 0); number >= size {
				t.Fatalf("%s is number %d of %d", b.FEN(), number, size)
			}
		}
	}
}

// python-chess gives the same numbers.
func TestNumbersOfLargeEndings(t *testing.T) {
	for _, c := range []struct {
		pieces, fen string
		want        uint64
	}{
		{"kKnnRR", "7R/4nn2/8/8/1R6/1K6/7k/8 b", 949846172},
		{"QkrnBKR", "6kr/8/2K3BQ/8/8/8/2R2n2/8 w", 274890241052},
		{"KknnBBB", "6n1/6B1/5k2/7B/8/8/6n1/B6K b", 19367815589},
		{"PPPkK", "8/4k2P/8/7P/8/8/P7/5K2 w", 1847171},
		{"pPPrKRk", "8/8/8/5P2/5pPK/8/7R/1r2k3 b", 4377072518},
		{"ppPPPKk", "8/2K1pP2/8/8/7p/3P4/2P4k/8 b", 1991891505},
	} {
		if got, _ := numberOf(t, board(t, c.fen), c.pieces, 0, 1); got != c.want {
			t.Errorf("%s as %s: number %d, want %d", c.fen, c.pieces, got, c.want)
		}
	}
}

func TestLayoutRefusesImpossibleOrders(t *testing.T) {
	for _, c := range []struct {
		name, pieces         string
		leadPlace, pawnPlace int
	}{
		{"KQvK", "KRk", 0, 0},
		{"KQvK", "KQk", 1, 0},
		{"KNNvK", "KNNk", 0, 0},
		{"KNNvKRR", "KkNrNr", 0, 0},
		{"KPvK", "KPk", 0, 0},
		{"KPvKP", "PKpk", 0, 1},
		{"KPvKP", "PpKk", 1, 1},
		{"KPvKP", "PpKk", 0, 4},
	} {
		m, _ := parseMaterial(c.name)
		if _, err := newLayout(m, piecesOf(c.pieces), c.leadPlace, c.pawnPlace, 0); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}

func TestStreamGivesBackEveryValue(t *testing.T) {
	m, _ := parseMaterial("KPvK")
	parsed, err := parse(draft{name: "KPvK", pieces: "PKk", value: scramble}.bytes(t), resultFile, m)
	if err != nil {
		t.Fatal(err)
	}
	for i := range parsed.parts {
		p := &parsed.parts[i]
		for number := range p.size {
			if got, ok := p.at(number); !ok || got != scramble(i, number) {
				t.Fatalf("part %d, value %d: got %d, %t, want %d", i, number, got, ok, scramble(i, number))
			}
		}
	}
}

func TestLegendsAndUnits(t *testing.T) {
	for _, c := range []struct {
		flags  byte
		legend []uint16
		want   int
	}{
		{0, nil, 7},
		{winsInPlies, nil, 4},
		{lossesInPlies, nil, 7},
		{hasLegend | winsInPlies, []uint16{0, 0, 0, 30}, 31},
		{hasLegend | wideLegend, []uint16{0, 0, 0, 500}, 1001},
		{blackToMove, nil, 8}, // one ply before a loss in 7
	} {
		folder := t.TempDir()
		whiteWins("KRvK", "KRk", isUniform).write(t, folder)
		draft{"KRvK", distanceFile, "RkK", c.flags, c.legend, func(int, uint64) int { return 3 }}.write(t, folder)
		tables, warnings := open(t, folder)
		if got, ok := tables.distance(board(t, "7k/8/8/8/8/8/8/KR6 w - - 0 1"), true); !ok || got != c.want {
			t.Errorf("flags %#b: distance %d, %t, want %d; %q", c.flags, got, ok, c.want, *warnings)
		}
	}
}

// FuzzFile changes a sound file, which reaches further than starting from noise.
func FuzzFile(f *testing.F) {
	drafts := []draft{
		{name: "KRvK", pieces: "KRk", value: scramble},
		{name: "KPvK", pieces: "PKk", kind: distanceFile, flags: hasLegend, legend: []uint16{1, 2, 3, 4, 5}, value: scramble},
		{name: "KQvK", pieces: "kQK", kind: distanceFile, flags: hasLegend | wideLegend, legend: []uint16{1, 900, 3, 4, 5}, value: scramble},
		{name: "KPPvKPP", pieces: "PPppKk", flags: isUniform, value: scramble},
		{name: "KRRvKNNN", pieces: "KkRRnnn", flags: isUniform, value: scramble},
	}
	var sound [][]byte
	var boards [][]*standard.Board
	random := rand.New(rand.NewPCG(3, 4))
	for i, d := range drafts {
		sound, boards = append(sound, d.bytes(f)), append(boards, nil)
		for range 16 {
			boards[i] = append(boards[i], randomBoard(random, d.pieces, 0))
		}
		f.Add(uint8(i), uint32(0), []byte{}, uint32(0))
		f.Add(uint8(i), uint32(12), []byte{1, 0, 0x80}, uint32(0))
		f.Add(uint8(i), uint32(90), []byte("\xff\xff\xff\xff\xff\xff\xff"), uint32(64))
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint32, flips []byte, cut uint32) {
		i := int(which) % len(drafts)
		data := append([]byte(nil), sound[i]...)
		for j, flip := range flips {
			data[(uint64(at)+uint64(j))%uint64(len(data))] ^= flip
		}
		data = data[:len(data)-int(cut%uint32(len(data)))]
		m, _ := parseMaterial(drafts[i].name)
		parsed, err := parse(data[:len(data):len(data)], drafts[i].kind, m)
		if err != nil {
			return
		}
		table := &file{material: m, contents: parsed, warn: func(error) {}}
		for j, b := range boards[i] {
			if r, ok := table.result(b, m); ok && (r < loss || r > win) {
				t.Errorf("result %d", r)
			}
			if d, ok := table.distance(b, m, win); ok && d < 0 {
				t.Errorf("a win in %d", d)
			}
			p := &parsed.parts[j%len(parsed.parts)]
			p.at(bits.Reverse64(uint64(at)+uint64(j)) % p.size)
		}
	})
}
