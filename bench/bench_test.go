package bench_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"halftwist/bench"
	"halftwist/variants"
)

func ExampleTotal_String() {
	fmt.Println(bench.Total{Nodes: 3_000_000, Elapsed: 2 * time.Second})
	// Output: 3000000 nodes 1500000 nps
}

func TestSignatureRepeats(t *testing.T) {
	for _, name := range variants.Names() {
		v, _ := variants.Lookup(name)
		var sum uint64
		var last bench.Step
		first, err := bench.Run(t.Context(), v, bench.Options{Depth: 5, Progress: func(s bench.Step) { sum, last = sum+s.Result.Nodes, s }})
		if err != nil {
			t.Fatal(err)
		}
		second, _ := bench.Run(t.Context(), v, bench.Options{Depth: 5})
		if first.Nodes == 0 || first.Nodes != second.Nodes || first.Nodes != sum || last.Number != last.Of {
			t.Errorf("%s: %d nodes, then %d; steps up to %d of %d sum to %d", name, first.Nodes, second.Nodes, last.Number, last.Of, sum)
		}
	}
}

func TestRefusals(t *testing.T) {
	v, _ := variants.Lookup("chess")
	for _, options := range []bench.Options{{Depth: -1}, {Depth: 1000}, {Hash: -1}, {Threads: -1}} {
		if _, err := bench.Run(t.Context(), v, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := bench.Run(ctx, v, bench.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
}

// BenchmarkSignature is the load from which default.pgo is made.
func BenchmarkSignature(b *testing.B) {
	for _, name := range []string{"chess", "mobius"} {
		b.Run(name, func(b *testing.B) {
			v, _ := variants.Lookup(name)
			for b.Loop() {
				total, err := bench.Run(b.Context(), v, bench.Options{})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(total.Nodes), "nodes")
			}
		})
	}
}
