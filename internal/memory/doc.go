// Package memory gets large blocks straight from the operating system. Unlike
// Go's heap, it can report a refusal as an error, use huge pages, and give a
// block back at once.
package memory
