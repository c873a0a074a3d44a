// Package standings adds up a match's results, and reports them in the lines that
// fastchess prints. Where a figure has no value it says why, in words.
package standings
