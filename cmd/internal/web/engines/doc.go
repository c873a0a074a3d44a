// Package engines shares a fixed number of engines among all that the server
// wants searched, first come first served. The built-in engine and each outside
// program have a pool of their own, so that one which hangs holds up no other.
package engines
