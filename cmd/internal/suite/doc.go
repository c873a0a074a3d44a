// Package suite gives a UCI engine the test positions of an EPD file, and checks
// its moves, the points that they score and its claims of mate.
//
// It also holds a small Möbius suite, whose every answer its tests prove by
// exhaustive search.
package suite
