package keys

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOnlyTheListsOwnKeysCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 2000 {
		memory := make([]int32, 1+trial%100+Slack)
		for i := range memory {
			memory[i] = int32(random.Uint32())
		}
		keys := memory[:len(memory)-Slack]
		if want := slices.Max(keys); Greatest(keys) != want || GreatestOfFew(keys) != want {
			t.Fatalf("%d and %d of %v", Greatest(keys), GreatestOfFew(keys), keys)
		}
	}
}
