//go:build !linux

package memory

// adviseHugePages does nothing on this system.
func adviseHugePages([]byte) {}
