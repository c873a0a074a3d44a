// Package processors lets threads use every processor. Windows splits more than 64
// into groups, and before version 11 keeps a program's threads in one of them.
package processors
