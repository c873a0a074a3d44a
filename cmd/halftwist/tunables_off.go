//go:build !tune

package main

const tuningBuild = false
