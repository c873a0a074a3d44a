package client

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const maxOptions = 10_000

// Option is a setting that an engine offers.
type Option struct {
	Name string
	// Type is check, spin, combo, button or string.
	Type string
	// Value is the default, or what SetOption last set.
	Value string
	// Min and Max bound a spin. They are empty if the engine gave none.
	Min, Max string
	// Choices are a combo's values.
	Choices []string
}

// parseOption reads the words after "option".
func parseOption(words []string) (Option, bool) {
	typeAt := slices.Index(words, "type")
	if typeAt < 2 || words[0] != "name" || typeAt+1 == len(words) {
		return Option{}, false
	}
	option := Option{Name: strings.Join(words[1:typeAt], " "), Type: words[typeAt+1]}
	isKeyword := func(word string) bool {
		return option.Type != "string" && slices.Contains([]string{"default", "min", "max", "var"}, word)
	}
	for rest := words[typeAt+2:]; len(rest) > 0; {
		keyword, end := rest[0], slices.IndexFunc(rest[1:], isKeyword)+1
		if end == 0 {
			end = len(rest)
		}
		value := strings.Join(rest[1:end], " ")
		switch rest = rest[end:]; keyword {
		case "default":
			option.Value = value
		case "min":
			option.Min = value
		case "max":
			option.Max = value
		case "var":
			option.Choices = append(option.Choices, value)
		}
	}
	return option, true
}

// spell returns a value as the engine writes it, if the option allows it.
func (o *Option) spell(value string) (string, error) {
	choices := o.Choices
	switch o.Type {
	case "spin":
		number, err := strconv.ParseFloat(value, 64)
		low, lowErr := strconv.ParseFloat(o.Min, 64)
		high, highErr := strconv.ParseFloat(o.Max, 64)
		if err != nil || lowErr == nil && highErr == nil && !(low <= number && number <= high) {
			return "", fmt.Errorf("option %s takes a number from %s to %s, not %q", o.Name, o.Min, o.Max, value)
		}
		return value, nil
	case "check":
		choices = []string{"true", "false"}
	}
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	if len(choices) > 0 {
		return "", fmt.Errorf("option %s takes %s, not %q", o.Name, strings.Join(choices, " or "), value)
	}
	return value, nil
}

func hasFraction(text string) bool {
	number, _ := strconv.ParseFloat(text, 64)
	return number != math.Trunc(number)
}

func (e *Engine) findOption(name string) *Option {
	for i := range e.options {
		if strings.EqualFold(e.options[i].Name, name) {
			return &e.options[i]
		}
	}
	return nil
}

// Option returns the option of that name, in any letter case.
func (e *Engine) Option(name string) (Option, bool) {
	if option := e.findOption(name); option != nil {
		return *option, true
	}
	return Option{}, false
}

// SetOption sets an option, named in any letter case; a button is pressed unless
// the value is "false". For an option or value that the engine does not offer it
// sends nothing and returns an error that is no FaultError. halftwist's tunables
// can be set even where they are not advertised.
func (e *Engine) SetOption(name, value string) error {
	if err := e.CheckOption(name, value); err != nil {
		return err
	}
	option := e.findOption(name)
	switch {
	case option.Type == "button" && strings.EqualFold(value, "false"):
		return nil
	case option.Type == "button":
		return e.Send("setoption name " + option.Name)
	}
	value, err := option.spell(value)
	if err == nil {
		err = e.Send("setoption name " + option.Name + " value " + value)
	}
	if err == nil {
		option.Value = value
	}
	return err
}

// CheckOption refuses what SetOption would, and sets nothing.
func (e *Engine) CheckOption(name, value string) error {
	if e.findOption(name) == nil {
		if err := e.learnTunables(); err != nil {
			return err
		}
	}
	option := e.findOption(name)
	switch {
	case option == nil:
		return fmt.Errorf("the engine has no option %q", name)
	case option.Type == "spin" && e.isHalftwist() && hasFraction(value):
		return fmt.Errorf("option %s takes a whole number, not %q", option.Name, value)
	case strings.ContainsAny(value, "\r\n\x00"):
		return fmt.Errorf("the value of option %s has more than one line", option.Name)
	}
	_, err := option.spell(value)
	return err
}

// variantOption returns the option and value that select a game, if it needs one.
func variantOption(variant string) (name, value string) {
	switch variant {
	case "chess":
		return "", ""
	case "chess960":
		return "UCI_Chess960", "true"
	}
	return "UCI_Variant", variant
}

// Plays returns nil if SetVariant would succeed, and sends nothing.
func (e *Engine) Plays(variant string) (err error) {
	name, value := variantOption(variant)
	if option := e.findOption(name); option != nil {
		_, err = option.spell(value)
	} else if name != "" {
		err = fmt.Errorf("it has no option %s", name)
	} else if option = e.findOption("UCI_Variant"); option != nil && len(option.Choices) > 0 &&
		!slices.ContainsFunc(option.Choices, isChess) {
		err = fmt.Errorf("its UCI_Variant takes only %s", strings.Join(option.Choices, " or "))
	}
	if err != nil {
		return fmt.Errorf("cannot play %s: %w", variant, err)
	}
	return nil
}

func isChess(variant string) bool {
	return slices.Contains([]string{"chess", "standard", "normal", "orthodox"}, strings.ToLower(variant))
}

// SetVariant has a newly started engine play "chess", "chess960", or a game that
// its UCI_Variant option lists.
func (e *Engine) SetVariant(name string) error {
	option, value := variantOption(name)
	if option == "" {
		return e.Plays(name)
	}
	if err := e.SetOption(option, value); err != nil {
		return fmt.Errorf("cannot play %s: %w", name, err)
	}
	return nil
}
