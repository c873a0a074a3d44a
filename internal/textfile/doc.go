// Package textfile reads text line by line, and places faults by file and line.
//
// It reads LF, CRLF and CR line ends, and turns UTF-16 with a byte order mark into
// UTF-8. All other bytes pass through unchanged, since nothing says what code page
// they are in. Memory does not grow with the file.
package textfile
