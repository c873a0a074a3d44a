// Package handicap plays below full strength, by a person's habits. It decides when
// and how far to calculate, and leaves the calculation itself to the search.
package handicap
