//go:build !purego

package layout

import "testing"

func TestTheAVX2KernelAgreesWithPlainGo(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor lacks AVX2")
	}
	agreesWithPlainGo(t, (*Layout).findReachesAVX2)
}
