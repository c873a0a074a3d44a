//go:build !amd64 || purego

package network

func addTerms(own, other *view, terms *[TermLimit]packedTerm, inputs []Input, force int) int {
	return addTermsPlain(own, other, terms, inputs, force)
}
