// Package endgame forwards to its new place while its callers move to package variants.
package endgame

import "halftwist/variants/internal/mobius/endgame"

type Tables = endgame.Tables
