// Package safefile replaces files so that no failure leaves one half written, and
// opens them so that no pipe keeps the reader waiting.
package safefile
