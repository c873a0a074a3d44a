package network

// TermLimit is above the number of every term.
const TermLimit = 512

// Input is a term that holds, with its amount.
type Input struct {
	Term, Amount uint16
}

// view holds four hidden sums to a word, as the digits of a number in base 65536,
// so that one multiplication and one addition serve all four on any processor.
type view [Hidden / 4]uint64

func pack(values *[Hidden]int16) (v view) {
	for i, value := range values {
		v[i/4] += uint64(value) << (i % 4 * 16)
	}
	return v
}

type packedTerm struct {
	own, other view
	linear     [Forces]int32
}

// Network is a set of weights made ready for play. It is safe for concurrent use.
type Network struct {
	terms  [TermLimit]packedTerm
	bias   view
	output [2][Hidden]int32
}

// New packs weights that have at most TermLimit terms.
func New(w *Weights) *Network {
	n := &Network{bias: pack(&w.Head.Bias), output: w.Head.Output}
	for i := range w.Terms {
		term := &w.Terms[i]
		n.terms[i] = packedTerm{pack(&term.Own), pack(&term.Other), term.Linear}
	}
	return n
}

// Sums is what some terms add up to, for each side. Its zero value is no terms.
type Sums struct {
	views  [2]view
	linear [2]int
}

// Include adds other sums.
func (s *Sums) Include(other *Sums) {
	for side := range s.views {
		to, from := &s.views[side], &other.views[side]
		to[0], to[1], to[2], to[3] = to[0]+from[0], to[1]+from[1], to[2]+from[2], to[3]+from[3]
		s.linear[side] += other.linear[side]
	}
}

// Add adds the terms of side 0 or 1, whose opponent has the given force.
func (n *Network) Add(s *Sums, side, force int, inputs []Input) {
	s.linear[side&1] += addTerms(&s.views[side&1], &s.views[side&1^1], &n.terms, inputs, force&(Forces-1))
}

// addTermsPlain adds to both views, and returns the sum of the linear weights.
func addTermsPlain(own, other *view, terms *[TermLimit]packedTerm, inputs []Input, force int) (linear int) {
	var a, b, c, d, e, f, g, h uint64
	for _, in := range inputs {
		term, amount := &terms[in.Term%TermLimit], uint64(in.Amount)
		a, b, c, d = a+term.own[0]*amount, b+term.own[1]*amount, c+term.own[2]*amount, d+term.own[3]*amount
		e, f, g, h = e+term.other[0]*amount, f+term.other[1]*amount, g+term.other[2]*amount, h+term.other[3]*amount
		linear += int(term.linear[force&(Forces-1)]) * int(amount)
	}
	own[0], own[1], own[2], own[3] = own[0]+a, own[1]+b, own[2]+c, own[3]+d
	other[0], other[1], other[2], other[3] = other[0]+e, other[1]+f, other[2]+g, other[3]+h
	return linear
}

// Score returns what the sums are worth to the side to move.
func (n *Network) Score(s *Sums, mover int) int {
	hidden := n.weigh(&s.views[mover&1], &n.output[0]) + n.weigh(&s.views[mover&1^1], &n.output[1])
	return (s.linear[mover&1] - s.linear[mover&1^1] + hidden/One) / Fine
}

func (n *Network) weigh(v *view, output *[Hidden]int32) (sum int) {
	// With half the base added, no digit is negative, so none borrows from the next.
	const half, halves = 1 << 15, 0x8000800080008000
	activate := func(digit uint64) int { return min(max(int(uint16(digit))-half, 0), Ceiling) }
	for i, word := range v {
		word += n.bias[i] + halves
		sum += activate(word)*int(output[4*i]) + activate(word>>16)*int(output[4*i+1]) +
			activate(word>>32)*int(output[4*i+2]) + activate(word>>48)*int(output[4*i+3])
	}
	return sum
}
