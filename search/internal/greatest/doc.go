// Package greatest finds the greatest of some keys, which is how the search picks its next move.
package greatest
