// Package fakeengine lets a test binary act as a UCI engine that misbehaves on
// request. It is for tests only.
package fakeengine
