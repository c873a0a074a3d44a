// Package bench searches fixed positions to a fixed depth. The node count is the
// engine's signature: it is the same on every machine, and changes only when the
// engine's play does. The time measures speed.
package bench
