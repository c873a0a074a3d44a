// Package textfile reads text line by line, however it was saved: UTF-8 with or
// without a byte order mark, UTF-16, UTF-32 or Latin-1, with LF, CRLF or CR line
// ends. Archives and other binary files are refused by name.
//
// Every line comes out as valid UTF-8, and memory does not grow with the file.
package textfile
