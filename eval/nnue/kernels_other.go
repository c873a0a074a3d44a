//go:build !(amd64 || arm64) || purego

package nnue

func vectorKernels() []kernels { return nil }
