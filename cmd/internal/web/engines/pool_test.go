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
		pool, start := NewPool(2, nil), time.Now()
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
