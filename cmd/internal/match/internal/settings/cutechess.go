package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"halftwist/internal/textfile"
)

// configurationsFile is where Cute Chess keeps the engines that conf= names.
const configurationsFile = "engines.json"

type configuration struct {
	Name, Command, WorkingDirectory, Protocol string
	StderrFile, Restart                       string
	WhitePOV, Ponder, Debug                   bool
	TimeoutScaleFactor                        float64
	InitStrings                               []string
	Options                                   []struct {
		Name  string
		Value any
	}
	ignored []string
}

// UnmarshalJSON also notes the settings that have no effect here.
func (c *configuration) UnmarshalJSON(data []byte) error {
	type plain configuration
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var all map[string]any
	if err := cmp.Or(decoder.Decode((*plain)(c)), json.Unmarshal(data, &all)); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		_, known := reflect.TypeFor[plain]().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, key) })
		// An engine lists its variants itself, and results are always checked.
		if !known && key != "variants" && (key != "validateClaims" || all[key] != true) {
			c.ignored = append(c.ignored, key)
		}
	}
	return nil
}

// readJSON takes a file as any editor saves it, of up to 16 MiB.
func readJSON(path string, into any) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var text strings.Builder
	lines := textfile.NewScanner(file, path)
	for lines.Scan() {
		if text.WriteString(lines.Text() + "\n"); text.Len() > textfile.MaxLine {
			return lines.Errorf("the file is longer than %d MiB", textfile.MaxLine>>20)
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text.String()), into); err != nil {
		line := 0
		if fault, placed := errors.AsType[*json.SyntaxError](err); placed {
			line = 1 + strings.Count(text.String()[:max(fault.Offset-1, 0)], "\n")
		}
		if fault, placed := errors.AsType[*json.UnmarshalTypeError](err); placed {
			err = fmt.Errorf("%s cannot be the %s given", cmp.Or(strings.Trim(fault.Field, "."), "the whole file"), fault.Value)
		}
		return lines.ErrorAt(line, err)
	}
	return nil
}

// ConfiguredEngines lists the names that conf= takes.
func ConfiguredEngines() (names []string, err error) {
	var all []configuration
	err = readJSON(configurationsFile, &all)
	for _, c := range all {
		names = append(names, c.Name)
	}
	return names, err
}

func (e *Engine) loadConfiguration(name string) error {
	var all []configuration
	if err := readJSON(configurationsFile, &all); err != nil {
		return err
	}
	for _, c := range all {
		if c.Name != name {
			continue
		}
		if c.Protocol != "uci" || c.Command == "" {
			return fmt.Errorf("%s: the engine needs a command and the protocol uci", configurationsFile)
		}
		e.Name, e.Command, e.Dir, e.Init = c.Name, c.Command, c.WorkingDirectory, c.InitStrings
		e.Habits = Habits{Restart: c.Restart == "on", Ponder: c.Ponder, WhitePOV: c.WhitePOV}
		e.Stderr, e.Debug, e.TimeoutScale, e.ignored = c.StderrFile, c.Debug, min(max(c.TimeoutScaleFactor, 0), maxTimeoutScale), c.ignored
		for _, option := range c.Options {
			if option.Value != nil {
				e.setOption(option.Name, fmt.Sprint(option.Value))
			}
		}
		return nil
	}
	return fmt.Errorf("%s has no engine of that name", configurationsFile)
}
