// Package textfile reads text line by line, and places faults by file and line.
//
// It reads UTF-8, UTF-16 with a byte order mark, and Latin-1, with LF, CRLF or CR
// line ends. Every line comes out as valid UTF-8, and memory does not grow with
// the file. Whether the text makes sense is for its reader to say.
package textfile
