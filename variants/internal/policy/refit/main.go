package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"reflect"

	"halftwist/internal/safefile"
	"halftwist/variants"
)

func main() {
	positions := flag.Int("positions", 600_000, "how many positions to learn from")
	variant := flag.String("variant", "chess", "the game whose weights to rewrite")
	flag.Parse()
	if err := refit(*variant, *positions, ".", os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "refit:", err)
		os.Exit(2)
	}
}

// weightsFile finds a board's weights below the repository's root. They lie under its package.
func weightsFile(root string, v *variants.Variant) string {
	board := path.Base(reflect.TypeOf(v.Start()).Elem().PkgPath())
	return filepath.Join(root, "variants", board, "internal", "movepolicy", "weights.bin")
}

func refit(variant string, positions int, root string, out io.Writer) error {
	const fewest, most, heldOutShare = 1000, 10_000_000, 20
	if positions < fewest || positions > most {
		return fmt.Errorf("-positions must be from %d to %d, not %d", fewest, most, positions)
	}
	v, err := variants.Lookup(variant)
	if err != nil {
		return err
	}
	target := weightsFile(root, v)
	if _, err := os.Stat(target); err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	lessons := gather(v, positions, random)
	// The split comes before the shuffle, so that it parts whole games.
	heldOut, taught := lessons[:len(lessons)/heldOutShare], lessons[len(lessons)/heldOutShare:]
	random.Shuffle(len(taught), func(i, j int) { taught[i], taught[j] = taught[j], taught[i] })
	m := new(model)
	blind := m.loss(heldOut)
	m.fit(taught)
	fmt.Fprintf(out, "%d positions; held-out loss %.3f, and %.3f with no weights\n", len(lessons), m.loss(heldOut), blind)
	return safefile.Write(target, func(w io.Writer) error {
		_, err := w.Write(m.encode())
		return err
	})
}
