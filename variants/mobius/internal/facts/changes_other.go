//go:build !amd64 || purego

package facts

import "halftwist/eval"

func listCommon(fresh, old *facts, perspectives *[2]eval.Delta) {
	listCommonGo(fresh, old, perspectives)
}
