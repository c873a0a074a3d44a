//go:build !amd64 || purego

package nnue

func vectorKernels() []kernels { return nil }
