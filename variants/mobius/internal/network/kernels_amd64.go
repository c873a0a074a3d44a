//go:build !purego

package network

import "golang.org/x/sys/cpu"

func addTerms(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) int {
	if cpu.X86.HasAVX2 {
		return addTermsAVX2(own, other, terms, inputs, force)
	}
	return addTermsPlain(own, other, terms, inputs, force)
}

func weigh(head *Head, a, b, c *Sums, mover int) int32 {
	if cpu.X86.HasAVX2 {
		return weighAVX2(head, a, b, c, mover)
	}
	return weighPlain(head, a, b, c, mover)
}

//go:noescape
func addTermsAVX2(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) int

//go:noescape
func weighAVX2(head *Head, a, b, c *Sums, mover int) int32
