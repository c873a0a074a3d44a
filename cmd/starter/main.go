package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"halftwist/position"
	"halftwist/variants"
)

const mate = 30000

func main() {
	var thinking sync.WaitGroup
	pos, stop := must(variants.SetUp("mobius", "")), func() {}
	for in := bufio.NewScanner(os.Stdin); in.Scan() && in.Text() != "quit"; {
		switch command, rest, _ := strings.Cut(in.Text(), " "); command {
		case "uci":
			fmt.Println("id name Starter\noption name UCI_Variant type combo default mobius var mobius\nuciok")
		case "isready":
			fmt.Println("readyok")
		case "position":
			start, moves, _ := strings.Cut(rest, "moves")
			_, fen, _ := strings.Cut(start, "fen ")
			pos = must(variants.SetUp("mobius", fen))
			for text := range strings.FieldsSeq(moves) {
				position.Play(pos, must(pos.ParseMove(text)))
			}
		case "go":
			limit, words := map[string]int{}, strings.Fields(rest)
			for i := 1; i < len(words); i++ {
				limit[words[i-1]], _ = strconv.Atoi(words[i])
			}
			side := "wb"[pos.State().Turn:][:1]
			milliseconds := cmp.Or(limit["movetime"], (limit[side+"time"]+29)/30, 1<<30)
			ctx, cancel := context.WithTimeout(context.Background(), time.Duration(milliseconds)*time.Millisecond)
			s := searcher{pos: pos.Clone(), ctx: ctx, maxNodes: cmp.Or(limit["nodes"], 1<<30)}
			stop = cancel
			thinking.Go(func() { s.think(cmp.Or(limit["depth"], 64), rest == "infinite") })
		case "stop":
			stop()
		}
	}
	stop()
	thinking.Wait()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type searcher struct {
	pos                    position.Position
	ctx                    context.Context
	depth, nodes, maxNodes int
}

// stopped spares the first iteration, so that there is always a move.
func (s *searcher) stopped() bool {
	return s.depth > 1 && (s.nodes >= s.maxNodes || s.ctx.Err() != nil)
}

// think searches one ply deeper each time, and plays from the last whole search.
func (s *searcher) think(maxDepth int, infinite bool) {
	material := 0
	for sq := range s.pos.Rules().Squares() {
		piece := s.pos.PieceAt(position.Square(sq))
		material += s.pos.Rules().Values[piece.Kind()] * (1 - 2*int(piece.Color()^s.pos.State().Turn))
	}
	best := []string{"0000"}
	for s.depth = 1; s.depth <= maxDepth && s.pos.HasMoves(); s.depth++ {
		score, line := s.search(0, material, -mate, mate)
		if s.stopped() {
			break
		}
		shown := fmt.Sprint("cp ", score)
		if max(score, -score) > mate-1000 {
			shown = fmt.Sprint("mate ", cmp.Compare(score, 0)*(mate-max(score, -score)+1)/2)
		}
		best = line
		fmt.Println("info depth", s.depth, "score", shown, "nodes", s.nodes, "pv", strings.Join(line, " "))
	}
	if infinite {
		<-s.ctx.Done()
	}
	fmt.Println("bestmove", best[0])
}

// search returns the mover's score and line. Past its depth it tries only captures.
func (s *searcher) search(ply, material, alpha, beta int) (score int, line []string) {
	s.nodes++
	if outcome := position.Judge(s.pos); ply > 0 && outcome.Over() {
		share := outcome.ShareOf(s.pos.State().Turn) // a stalemated side gets a quarter
		return map[position.Share]int{position.Loss: ply - mate, position.Quarter: -300}[share], nil
	}
	values, moves := s.pos.Rules().Values, position.LegalMoves(s.pos)
	if ply >= s.depth {
		alpha = max(alpha, material)
		moves = slices.DeleteFunc(moves, func(m position.Move) bool { return !m.IsNoisy() || !s.pos.SEE(m, 1) })
	}
	gain := func(m position.Move) int {
		return values[m.Captured()] + max(values[m.Promotion()]-values[position.Pawn], 0)
	}
	rand.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	slices.SortStableFunc(moves, func(a, b position.Move) int { return gain(b) - gain(a) })
	for _, m := range moves {
		if alpha >= beta || s.stopped() {
			break
		}
		position.Play(s.pos, m)
		reply, rest := s.search(ply+1, -material-gain(m), -beta, -alpha)
		if s.pos.Unmake(m); -reply > alpha {
			alpha, line = -reply, append([]string{s.pos.FormatMove(m)}, rest...)
		}
	}
	return alpha, line
}
