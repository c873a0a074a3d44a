//go:build !windows

package processors

// Place does nothing here, as the system spreads threads by itself.
func Place(int, int) {}
