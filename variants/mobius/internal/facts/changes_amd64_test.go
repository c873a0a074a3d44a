//go:build !purego

package facts

import (
	"testing"

	"golang.org/x/sys/cpu"

	"halftwist/eval"
)

func TestTheAVX2KernelListsTheSameRows(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor lacks AVX2")
	}
	listsTheSameRows(t, func(fresh, old *facts, perspectives *[2]eval.Delta) {
		listCommonAVX2(fresh, old, &perspectives[0].Common, &perspectives[1].Common)
	})
}
