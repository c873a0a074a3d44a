// Package external lets any UCI engine stand in for the built-in one. It answers
// in the search package's own terms, checks every move that it is given, and
// starts the engine again after a fault.
package external
