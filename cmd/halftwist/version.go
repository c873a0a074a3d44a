package main

import (
	"fmt"
	"runtime"
)

// version names the release.
const version = "1.2"

func runVersion(con console, args []string) error {
	flags := con.newFlags("version", "Usage: halftwist version\n\nPrint the version and the platform.", "halftwist --version")
	if err := parseFlags(flags, args, 0); err != nil {
		return err
	}
	fmt.Fprintf(con.stdout, "halftwist %s (%s, %s/%s)\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
