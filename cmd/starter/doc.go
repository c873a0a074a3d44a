// Starter is a small UCI engine for Möbius Chess, to copy and improve. It counts
// material, and searches by alpha-beta. docs/mobius-engine.md is its guide.
package main
