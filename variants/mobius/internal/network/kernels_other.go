//go:build !(amd64 || arm64) || purego

package network

func addTerms(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) int {
	return addTermsPlain(own, other, terms, inputs, force)
}

func weigh(head *Head, a, b, c *Sums, mover int) int32 { return weighPlain(head, a, b, c, mover) }
