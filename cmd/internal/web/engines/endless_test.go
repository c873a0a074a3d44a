package engines

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/cmd/internal/game"
)

func TestAnEndlessSearchMakesWayOnlyWhenAskedAndGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(Config{Size: 1})
		var used []*game.Engine
		ended := make(chan error, 1)
		go func() {
			ended <- pool.Endless(t.Context(), func(turn context.Context, engine *game.Engine) error {
				if used = append(used, engine); len(used) == 1 {
					<-turn.Done()
				}
				return nil
			})
		}()
		if time.Sleep(time.Minute); len(ended) > 0 {
			t.Fatal("it made way for nobody")
		}
		var other *game.Engine
		if err := pool.Queue(t.Context(), func(engine *game.Engine) error { other = engine; return nil }); err != nil {
			t.Fatal(err)
		}
		if err := <-ended; err != nil || len(used) != 2 || used[0] != used[1] || used[0] == other || len(pool.idle) != 1 {
			t.Errorf("it used %v, beside %p: %v", used, other, err)
		}
	})
}
