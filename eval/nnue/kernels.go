package nnue

import "unsafe"

// kernels are the loops over one sum. Every pointer leads to width values, and
// width is a multiple of 128. Sums wrap round on overflow.
type kernels struct {
	name string
	// move sets sum to parent + added - removed. sum may be parent.
	move func(sum, parent, added, removed *int16, width int)
	// capture is move with one more row removed.
	capture func(sum, parent, added, removed, taken *int16, width int)
	// rebuild applies any number of rows to cache, and copies the result to sum.
	rebuild func(sum, cache *int16, added, removed []*int16, width int)
	// output clamps both sums to 0..InputUnit, and weighs their squares by twice
	// width weights.
	output func(ours, theirs, weights *int16, width int) int32
}

func plainKernels() kernels { return kernels{"plain Go", moveGo, captureGo, rebuildGo, outputGo} }

func fastestKernels() kernels { return append(vectorKernels(), plainKernels())[0] }

func moveGo(sum, parent, added, removed *int16, width int) {
	s, p := unsafe.Slice(sum, width), unsafe.Slice(parent, width)
	a, r := unsafe.Slice(added, width), unsafe.Slice(removed, width)
	for i := range s {
		s[i] = p[i] + a[i] - r[i]
	}
}

func captureGo(sum, parent, added, removed, taken *int16, width int) {
	s, p := unsafe.Slice(sum, width), unsafe.Slice(parent, width)
	a, r, t := unsafe.Slice(added, width), unsafe.Slice(removed, width), unsafe.Slice(taken, width)
	for i := range s {
		s[i] = p[i] + a[i] - r[i] - t[i]
	}
}

func rebuildGo(sum, cache *int16, added, removed []*int16, width int) {
	c := unsafe.Slice(cache, width)
	for _, row := range added {
		for i, weight := range unsafe.Slice(row, width) {
			c[i] += weight
		}
	}
	for _, row := range removed {
		for i, weight := range unsafe.Slice(row, width) {
			c[i] -= weight
		}
	}
	copy(unsafe.Slice(sum, width), c)
}

func outputGo(ours, theirs, weights *int16, width int) (total int32) {
	for side, sum := range [2]*int16{ours, theirs} {
		w := unsafe.Slice(weights, 2*width)[side*width:][:width]
		for i, value := range unsafe.Slice(sum, width) {
			active := min(max(int32(value), 0), InputUnit)
			total += active * active * int32(w[i])
		}
	}
	return total
}
