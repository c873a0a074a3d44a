// Package endings holds what any evaluator of chess should know of endings: the
// draws that material hides, and the way to the basic mates.
package endings
