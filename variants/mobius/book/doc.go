// Package book forwards to its new place while its callers move to package variants.
package book

import "halftwist/variants/internal/mobius/book"

type (
	Book   = book.Book
	Entry  = book.Entry
	Effort = book.Effort
)

const BuiltInName = book.BuiltInName

var (
	ErrNotABook = book.ErrNotABook
	New         = book.New
	Load        = book.Load
	BuiltIn     = book.BuiltIn
)
