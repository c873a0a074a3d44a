//go:build !amd64 || purego

package inputs

func (t *twinLists) listThreats(before, now scene) { t.listThreatsGo(before, now) }
