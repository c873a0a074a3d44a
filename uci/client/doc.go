// Package client is the host's side of UCI: it runs an engine as a child
// process and talks to it.
//
// No call waits for ever, and memory does not grow with what an engine prints:
// an engine that crashes, stalls or floods is killed and reported as a FaultError.
// An engine, and whatever it started, dies with the host, even if the host is
// killed outright.
package client
