package uci

import (
	"fmt"

	"halftwist/variants"
)

func (set *settings) variantName() string {
	if set.game == chess && set.shuffled {
		return chess960
	}
	return set.game
}

// commandToPlay returns what a host must send to change to another variant.
func (set *settings) commandToPlay(name string) string {
	switch {
	case set.game == chess && name == chess960:
		return "setoption name UCI_Chess960 value true"
	case set.game == chess && name == chess:
		return "setoption name UCI_Chess960 value false"
	}
	return "setoption name UCI_Variant value " + name
}

func (s *session) setChess960(on bool) error {
	s.settings.shuffled = on
	return s.switchVariant()
}

func (s *session) setGame(name string) error {
	variant, err := variants.Lookup(name)
	if err != nil {
		return err
	}
	s.settings.game = variant.Name
	return s.switchVariant()
}

// switchVariant changes to the game that the options now describe.
func (s *session) switchVariant() error {
	variant, err := variants.Lookup(s.settings.variantName())
	if err != nil || variant.Name == s.variant.Name {
		return err
	}
	s.variant, s.setup, s.board = variant, variant.Setup(), s.board.carriedTo(variant)
	s.setup.Prober = s.library.Prober(variant)
	for name, value := range s.settings.tuned {
		s.complain(s.setup.Params.Set(name, value))
	}
	if newEvaluator, err := variant.LoadEvaluator(s.settings.evalFile); err == nil {
		s.setup.NewEvaluator = newEvaluator
	} else {
		s.out.note("using the built-in evaluation: %v", err)
	}
	s.engine.Configure(s.setup)
	return nil
}

// setEvalFile reads the file even if its name is unchanged, as a trainer may
// have written it anew.
func (s *session) setEvalFile(path string) error {
	if path == "" && s.settings.evalFile == "" {
		return nil
	}
	newEvaluator, err := s.variant.LoadEvaluator(path)
	if err != nil {
		return fmt.Errorf("%w; the evaluation stays as it was", err)
	}
	s.settings.evalFile, s.setup.NewEvaluator = path, newEvaluator
	s.engine.Configure(s.setup)
	return nil
}
