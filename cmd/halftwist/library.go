package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"halftwist/cmd/internal/game"
)

// libraryFlags adds the flags that name tables and a book. Call open after parsing.
func libraryFlags(flags *pflag.FlagSet) (open func(console) (*game.Library, error)) {
	var files game.LibraryFiles
	flags.StringVar(&files.Syzygy, "syzygy", "", "`folders` of Syzygy tables, listed as in the PATH")
	flags.StringVar(&files.MobiusTables, "mobius-tables", "", "the `folder` that \"halftwist tables\" filled")
	flags.StringVar(&files.Book, "book", "", "a Polyglot or Möbius `file` for the engine's openings, or builtin")
	return func(con console) (*game.Library, error) {
		return game.OpenLibrary(files, func(text string) { fmt.Fprintln(con.stderr, "halftwist:", text) })
	}
}
