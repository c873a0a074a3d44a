package looks

import (
	"strings"
	"testing"
)

func TestTheFileHasThisVersionsShape(t *testing.T) {
	if want := len(Magic) + Sorts*Aspects*256; !strings.HasPrefix(file, Magic) || len(file) != want {
		t.Errorf("the file has %d bytes, not %d, or does not start with %q", len(file), want, Magic)
	}
}
