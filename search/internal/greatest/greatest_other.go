//go:build !amd64 || purego

package greatest

// Of returns the greatest of one or more keys.
func Of(keys []int32) int32 { return OfFew(keys) }
