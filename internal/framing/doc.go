// Package framing is what halftwist's binary files have in common: a magic word of 8
// bytes and a version of 4 at the start, and a CRC-32 at the end. Numbers are
// little-endian. Errors are sentences about "it", to follow the file's name.
package framing
