package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"halftwist/variants"
)

const weightsFile = "variants/standard/internal/movepolicy/weights.bin"

func main() {
	positions := flag.Int("positions", 600_000, "how many positions to learn from")
	flag.Parse()
	if err := refit(*positions, weightsFile, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "refit:", err)
		os.Exit(2)
	}
}

func refit(positions int, target string, out io.Writer) error {
	const fewest, most, heldOutShare = 1000, 10_000_000, 20
	if positions < fewest || positions > most {
		return fmt.Errorf("-positions must be from %d to %d, not %d", fewest, most, positions)
	}
	if _, err := os.Stat(target); err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	v, err := variants.Lookup("chess")
	if err != nil {
		return err
	}
	lessons := gather(v, positions, random)
	// The split comes before the shuffle, so that it parts whole games.
	heldOut, taught := lessons[:len(lessons)/heldOutShare], lessons[len(lessons)/heldOutShare:]
	random.Shuffle(len(taught), func(i, j int) { taught[i], taught[j] = taught[j], taught[i] })
	m := new(model)
	blind := m.loss(heldOut)
	m.fit(taught)
	fmt.Fprintf(out, "%d positions; held-out loss %.3f, and %.3f with no weights\n", len(lessons), m.loss(heldOut), blind)
	return os.WriteFile(target, m.encode(), 0o644)
}
