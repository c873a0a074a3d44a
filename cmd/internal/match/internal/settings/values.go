package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxCount bounds every count, so that none overflows a 32-bit int.
const maxCount = 1_000_000_000

// setter stores one value of the command line.
type setter func(text string) error

// keys holds the setters of a flag's key=value words.
type keys map[string]setter

func (k keys) read(words []string) error {
	for _, word := range words {
		if err := k.readOne(word); err != nil {
			return err
		}
	}
	return nil
}

func (k keys) readOne(word string) error {
	key, value, hasValue := strings.Cut(word, "=")
	set, known := k[key]
	switch {
	case !known:
		return fmt.Errorf("%.60q is not supported; the keys are %s=", word, strings.Join(slices.Sorted(maps.Keys(k)), "= "))
	case !hasValue:
		return fmt.Errorf("%s needs a value, as in %s=VALUE", key, key)
	}
	if err := set(value); err != nil {
		return fmt.Errorf("%.60s: %w", word, err)
	}
	return nil
}

func text(target *string) setter {
	return func(text string) error {
		if *target = text; text == "" {
			return errors.New("the value is empty")
		}
		return nil
	}
}

func integer[T int | uint64](target *T, least, most T) setter {
	return func(text string) error {
		number, err := strconv.ParseUint(text, 10, 64)
		if err != nil || number < uint64(least) || number > uint64(most) {
			return fmt.Errorf("%.40q is not a whole number from %d to %d", text, least, most)
		}
		*target = T(number)
		return nil
	}
}

func count(target *int, least int) setter { return integer(target, least, maxCount) }

func decimal(target *float64, least, most float64) setter {
	return func(text string) (err error) {
		if *target, err = strconv.ParseFloat(text, 64); err != nil || !(least <= *target && *target <= most) {
			return fmt.Errorf("%.40q is not a number from %v to %v", text, least, most)
		}
		return nil
	}
}

func milliseconds(target *time.Duration, least int) setter {
	return func(text string) error {
		var number int
		err := count(&number, least)(text)
		*target = time.Duration(number) * time.Millisecond
		return err
	}
}

func choice[T any](target *T, choices map[string]T) setter {
	return func(text string) error {
		chosen, ok := choices[strings.ToLower(text)]
		if !ok {
			return fmt.Errorf("%.40q is not supported; use %s", text, strings.Join(slices.Sorted(maps.Keys(choices)), " or "))
		}
		*target = chosen
		return nil
	}
}

func boolean(target *bool) setter {
	return choice(target, map[string]bool{"true": true, "false": false})
}

// only accepts the values that name what a match does anyway.
func only(values ...string) setter {
	choices := map[string]bool{}
	for _, value := range values {
		choices[value] = true
	}
	return choice(new(bool), choices)
}
