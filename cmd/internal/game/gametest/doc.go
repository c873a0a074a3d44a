// Package gametest gives tests an engine whose opinions do not change with the network.
package gametest
