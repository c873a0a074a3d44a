// Package fakecgroup runs a test as if in a container with limits. Only Linux has any.
package fakecgroup
