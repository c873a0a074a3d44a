//go:build !amd64 || purego

package keys

// Greatest returns the greatest of one or more keys.
func Greatest(keys []int32) int32 { return GreatestOfFew(keys) }
