// Package engines shares a fixed number of engines among all that the server
// wants searched, first come first served.
package engines
