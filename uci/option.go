package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// option is a setting that the host can change.
type option struct {
	name string
	// declaration is what follows "type" in the answer to "uci".
	declaration string
	set         func(value string) error
}

// emptyValue is how the empty string is written.
const emptyValue = "<empty>"

func spinOption(name string, initial, least, most int, set func(int) error) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", initial, least, most), func(value string) error {
		// Some hosts and tuners write whole numbers with a decimal point.
		n, err := strconv.ParseFloat(value, 64)
		if err != nil || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
			return fmt.Errorf("invalid value %.20q: it takes a whole number from %d to %d", value, least, most)
		}
		return set(int(n))
	}}
}

func checkOption(name string, set func(bool) error) option {
	return option{name, "check default false", func(value string) error {
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return fmt.Errorf("invalid value %.20q: it takes true or false", value)
		}
		return set(on)
	}}
}

// onAtFirst declares that a check option starts as true.
func (o option) onAtFirst() option {
	o.declaration = "check default true"
	return o
}

// comboOption makes the first choice the default.
func comboOption(name string, choices []string, set func(string) error) option {
	return option{name, "combo default " + choices[0] + " var " + strings.Join(choices, " var "), set}
}

func pathOption(name string, set func(string) error) option {
	return option{name, "string default " + emptyValue, func(value string) error {
		if strings.EqualFold(value, emptyValue) {
			value = ""
		}
		// Windows adds quotes to a path that it copies.
		return set(strings.Trim(value, `"`))
	}}
}

func buttonOption(name string, press func()) option {
	return option{name, "button", func(string) error {
		press()
		return nil
	}}
}

// store returns a setter that only keeps the value.
func store[T any](place *T) func(T) error {
	return func(value T) error {
		*place = value
		return nil
	}
}

// setOption changes an option now, or when the running search has ended.
func (s *session) setOption(args string) error {
	name, value, err := splitOption(args)
	if err != nil {
		return err
	}
	apply := func() error {
		options := s.options(true)
		i := slices.IndexFunc(options, func(o option) bool { return strings.EqualFold(o.name, name) })
		if i < 0 {
			return fmt.Errorf(`unknown option %.40q; "uci" lists the options`, name)
		}
		if err := options[i].set(value); err != nil {
			return fmt.Errorf("option %s: %w", options[i].name, err)
		}
		return nil
	}
	if s.idle() {
		return apply()
	}
	s.deferred = append(s.deferred, apply)
	return nil
}

// splitOption reads "name NAME [value VALUE]". Both may hold spaces.
func splitOption(args string) (name, value string, err error) {
	keyword, rest := cutWord(args)
	var words []string
	for rest != "" {
		var word string
		if word, rest = cutWord(rest); strings.EqualFold(word, "value") {
			break
		}
		words = append(words, word)
	}
	if !strings.EqualFold(keyword, "name") || len(words) == 0 {
		return "", "", errors.New(`invalid setoption: write "setoption name NAME value VALUE"`)
	}
	return strings.Join(words, " "), rest, nil
}
