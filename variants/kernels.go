package variants

import (
	"halftwist/eval/nnue"
	"halftwist/variants/mobius"
)

// Kernels names the code that runs the game's built-in network on this processor:
// "AVX-512 VNNI", "AVX-512", "AVX2", "NEON" or "plain Go".
func (v *Variant) Kernels() string {
	if v.Rules == mobius.Rules() {
		return mobius.Network().Kernels()
	}
	return nnue.Embedded().Kernels()
}
