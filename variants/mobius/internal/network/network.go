package network

// TermLimit is above the number of every term.
const TermLimit = 512

// Input is a term that holds, with its amount.
type Input struct {
	Term, Amount uint16
}

// accumulator holds one side's hidden sums, which wrap round on overflow.
type accumulator = [Hidden]int16

// Network is a set of weights made ready for play. It is safe for concurrent use.
type Network struct {
	terms [TermLimit]Term
	top   Top
}

// New takes weights that have at most TermLimit terms.
func New(w *Weights) *Network {
	n := &Network{top: w.Top}
	copy(n.terms[:], w.Terms)
	return n
}

// Sums is what some terms add up to, for each side. Its zero value is no terms.
type Sums struct {
	accumulators [2]accumulator
	linear       [2]int
}

// Add adds the terms of side 0 or 1, whose opponent has the given force.
func (n *Network) Add(s *Sums, side, force int, inputs []Input) {
	s.linear[side&1] += addTerms(&s.accumulators[side&1], &s.accumulators[side&1^1], &n.terms, inputs, force&(Forces-1))
}

// Score returns what three parts of a position, summed apart so that some can be
// cached, are together worth to the side to move.
func (n *Network) Score(a, b, c *Sums, mover int) int {
	us, them := mover&1, mover&1^1
	linear := a.linear[us] + b.linear[us] + c.linear[us] - a.linear[them] - b.linear[them] - c.linear[them]
	return (linear + int(weigh(&n.top, a, b, c, us))/One) / Fine
}
