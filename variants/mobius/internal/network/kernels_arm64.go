//go:build !purego

package network

//go:noescape
func addTerms(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) int

func weigh(head *Head, a, b, c *Sums, mover int) int32 { return weighPlain(head, a, b, c, mover) }
