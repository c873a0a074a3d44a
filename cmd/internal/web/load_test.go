package web

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/rooms"
)

// load is a crowd of online rooms with clocks, half of them on each board, in which both
// players follow the stream and make random moves, as their pages would.
type load struct {
	rooms, plies int
	// think is the longest pause before a move.
	think time.Duration
}

// run returns how long each move took to be answered, in order. It fails if an
// answered move is missing from either stream or from the saved room.
func (l load) run(t testing.TB, c client) []time.Duration {
	c.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 2 * l.rooms
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute+time.Duration(l.plies)*l.think)
	defer cancel()
	players := make([]*player, 0, 2*l.rooms)
	for i := range l.rooms {
		for _, ticket := range c.pair(t, []string{"chess", "mobius"}[i%2], "5+3") {
			players = append(players, &player{load: l, ticket: ticket, chance: rand.New(rand.NewPCG(uint64(len(players)), 0))})
		}
	}
	var playing sync.WaitGroup
	for _, p := range players {
		playing.Go(func() { p.play(ctx, t, c) })
	}
	playing.Wait()

	must(t, c.server.Close())
	restarted, err := rooms.Open(rooms.Config{Dir: c.dir, Engines: c.server.engines})
	must(t, err)
	defer func() { must(t, restarted.Close()) }()
	var waits []time.Duration
	for i, p := range players {
		room, err := restarted.Room(p.ticket.ID)
		must(t, err)
		saved, _ := room.View(0)
		if answered := len(p.waits) + len(players[i^1].waits); !slices.Equal(saved.Plies, p.seen) || answered != len(p.seen)-1 || ctx.Err() != nil {
			t.Fatalf("room %s: %d moves answered, %d streamed, %d saved (%v)", saved.ID, answered, len(p.seen)-1, len(saved.Plies)-1, ctx.Err())
		}
		waits = append(waits, p.waits...)
	}
	slices.Sort(waits)
	return waits
}

type player struct {
	load
	ticket rooms.Ticket
	chance *rand.Rand
	seen   []api.Ply
	waits  []time.Duration
}

func (p *player) play(ctx context.Context, t testing.TB, c client) {
	for view := range c.events(ctx, t, p.ticket.ID) {
		p.seen = append(p.seen[:view.Keep], view.Plies...)
		ply := len(p.seen) - 1
		if ply == p.plies || view.Ending != "" {
			return
		}
		if p.ticket.Seat != view.WhiteSeat^ply%2 {
			continue
		}
		time.Sleep(time.Duration(p.chance.Int64N(int64(p.think))))
		body := fmt.Sprintf(`{"move":%q,"ply":%d}`, view.Legal[p.chance.IntN(len(view.Legal))], ply)
		start := time.Now()
		if err := c.post(fmt.Sprintf("rooms/%s/move?since=%d", view.ID, view.Version), p.ticket.Token, body, &rooms.View{}); err != nil {
			t.Error(err)
			return
		}
		p.waits = append(p.waits, time.Since(start))
	}
}

func TestNoMoveIsLostInACrowd(t *testing.T) {
	if moves := len(load{rooms: 20, plies: 20, think: time.Millisecond}.run(t, newClient(t))); moves < 300 {
		t.Errorf("only %d moves were played", moves)
	}
}

// BenchmarkLoad plays 200 rooms at a move a second each, while the engine plays
// itself at full strength. The players share the server's process.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		c := newClient(b)
		var show rooms.Ticket
		must(b, c.post("rooms", "", `{"kind":"watch","level":"Max"}`, &show))
		enginePlies := make(chan int)
		go func() {
			plies := 0
			for view := range c.events(b.Context(), b, show.ID) {
				plies = view.Keep + len(view.Plies) - 1
			}
			enginePlies <- plies
		}()

		waits := load{rooms: 200, plies: 30, think: 2 * time.Second}.run(b, c)
		for name, share := range map[string]int{"median-ms": 50, "p99-ms": 99, "worst-ms": 100} {
			b.ReportMetric(waits[(len(waits)-1)*share/100].Seconds()*1000, name)
		}
		b.ReportMetric(float64(len(waits)), "moves")
		b.ReportMetric(float64(<-enginePlies), "engine-moves")
	}
}
