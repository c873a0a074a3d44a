//go:build !purego

package network

import "golang.org/x/sys/cpu"

func addTerms(own, other *view, terms *[TermLimit]packedTerm, inputs []Input, force int) int {
	if cpu.X86.HasAVX2 {
		return addTermsAVX2(own, other, terms, inputs, force)
	}
	return addTermsPlain(own, other, terms, inputs, force)
}

//go:noescape
func addTermsAVX2(own, other *view, terms *[TermLimit]packedTerm, inputs []Input, force int) int
