package engines

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/cmd/internal/game"
)

func TestSearchesPastTheCapWaitOrAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, start := New(Config{Size: 2}), time.Now()
		for range 2 {
			go func() {
				_ = pool.Queue(t.Context(), func(*game.Engine) error { time.Sleep(time.Minute); return nil })
			}()
		}
		synctest.Wait()
		nothing := func(*game.Engine) error { return nil }
		if err := pool.Try(t.Context(), nothing); err == nil || !strings.Contains(err.Error(), "limit 2") || time.Since(start) != Patience {
			t.Errorf("after %v Try gave %v", time.Since(start), err)
		}
		if err := pool.Queue(t.Context(), nothing); err != nil || time.Since(start) != time.Minute {
			t.Errorf("after %v Queue gave %v", time.Since(start), err)
		}
	})
}

func TestWeakOpponentsDoNotWaitBehindMax(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, start := New(Config{Size: 1}), time.Now()
		queue := func(level string, takes time.Duration) {
			opponent, err := game.ParseOpponent(level)
			if err == nil {
				err = pool.For(opponent).Queue(t.Context(), func(*game.Engine) error { time.Sleep(takes); return nil })
			}
			if err != nil {
				t.Error(err)
			}
		}
		for range 3 {
			go queue("Max", time.Minute)
		}
		synctest.Wait()
		for _, level := range []string{"Easy", "Hard", "1500"} {
			if queue(level, 0); time.Since(start) != 0 {
				t.Errorf("%s waited %v", level, time.Since(start))
			}
		}
		if queue("3000", 0); time.Since(start) != 3*time.Minute {
			t.Errorf("3000 waited %v, want its turn after the others", time.Since(start))
		}
	})
}

func TestSearchesInARowShareOneEngine(t *testing.T) {
	pool, used := New(Config{Size: 4}), map[*game.Engine]bool{}
	for range 4 {
		if err := pool.Queue(t.Context(), func(e *game.Engine) error { used[e] = true; return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if len(used) != 1 {
		t.Errorf("they used %d", len(used))
	}
}
