// Package movepolicy is chess's move policy: it describes the quiet moves of a
// position, and rates them by built-in weights.
package movepolicy
