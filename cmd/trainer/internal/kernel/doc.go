// Package kernel holds the vector loops of labelling and training.
//
// Each has a plain-Go twin that defines it, and on amd64 an AVX2 and an AVX-512
// version, assembled from one body. Data is laid out so that no loop needs to
// know the vector width. Indexes are not checked.
package kernel
