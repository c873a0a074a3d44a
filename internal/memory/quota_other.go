//go:build unix && !linux

package memory

func checkQuota(int) error { return nil }
