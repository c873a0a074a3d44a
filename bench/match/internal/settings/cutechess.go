package settings

import (
	"encoding/json"
	"fmt"
	"strings"

	"halftwist/position/textfile"
)

// configurationsFile is where Cute Chess keeps the engines that conf= names.
const configurationsFile = "engines.json"

type configuration struct {
	Name, Command, WorkingDirectory, Protocol string
	InitStrings                               []string
	Options                                   []struct {
		Name  string
		Value any
	}
}

func readConfigurations() ([]configuration, error) {
	file, err := textfile.Open(configurationsFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var text strings.Builder
	lines := textfile.NewScanner(file, configurationsFile)
	for lines.Scan() && text.Len() < textfile.MaxLine {
		text.WriteString(lines.Text() + "\n")
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	var all []configuration
	decoder := json.NewDecoder(strings.NewReader(text.String()))
	decoder.UseNumber()
	if err := decoder.Decode(&all); err != nil {
		return nil, lines.ErrorAt(0, err)
	}
	return all, nil
}

func (e *Engine) loadConfiguration(name string) error {
	all, err := readConfigurations()
	if err != nil {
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
		for _, option := range c.Options {
			if option.Value != nil {
				e.setOption(option.Name, fmt.Sprint(option.Value))
			}
		}
		return nil
	}
	return fmt.Errorf("%s has no engine of that name", configurationsFile)
}
