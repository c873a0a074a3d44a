package client

import "strings"

// isHalftwist goes by the engine's own name, so that it holds for any build.
func (e *Engine) isHalftwist() bool { return strings.HasPrefix(e.name+" ", "halftwist ") }

// learnTunables adds the options that halftwist takes but does not advertise,
// which it lists in answer to "spsa".
func (e *Engine) learnTunables() error {
	if e.askedTunables || !e.isHalftwist() {
		return nil
	}
	e.askedTunables = true
	return e.exchange(e.timeouts.NewGame, "readyok", func(words []string) {
		fields := strings.Split(strings.Join(words, ""), ",")
		if len(fields) == 7 && fields[1] == "int" && e.findOption(fields[0]) == nil && len(e.options) < maxOptions {
			e.options = append(e.options, Option{Name: fields[0], Type: "spin", Value: fields[2], Min: fields[3], Max: fields[4]})
		}
	}, "spsa", "isready")
}
