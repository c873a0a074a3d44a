package nnue

// Kernels names the code that runs the network on this processor, such as "AVX2".
func (n *Network) Kernels() string { return fastestKernels(n.Width).name }
