// Package safefile is how every command writes files. It keeps one rule: what the
// user did not ask to replace stays, and a run that is refused or fails leaves every
// file as it was.
//
// A command passes all the files that it reads and writes to Distinct, and then
// Claims each output. Neither step changes anything, so a later refusal costs
// nothing. Write is the short way to replace one file whole.
package safefile
