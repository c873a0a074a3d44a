package engines

import (
	"sync"

	"halftwist/cmd/internal/game"
)

// stack holds engines between searches. The last one used is the next one lent: it
// knows most about the next position, and a lone game needs only one process.
type stack struct {
	config game.EngineConfig
	// keep is how many may stand idle. The others give back their memory or process.
	keep int
	lock sync.Mutex
	idle []*game.Engine
}

func (s *stack) take() *game.Engine {
	s.lock.Lock()
	defer s.lock.Unlock()
	if len(s.idle) == 0 {
		return s.config.NewEngine()
	}
	engine := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return engine
}

func (s *stack) giveBack(engine *game.Engine) {
	s.lock.Lock()
	s.idle = append(s.idle, engine)
	var oldest *game.Engine
	if len(s.idle) > s.keep {
		oldest, s.idle = s.idle[0], s.idle[1:]
	}
	s.lock.Unlock()
	if oldest != nil {
		oldest.Close()
	}
}
