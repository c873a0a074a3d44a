//go:build tune

package main

// tuningBuild advertises the tunables to a host that can pass no flag.
const tuningBuild = true
