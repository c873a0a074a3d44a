//go:build unix && !linux

package memory

func askForHugePages([]byte) {}

func checkQuota(int) error { return nil }
