//go:build !amd64 || purego

package layout

// FindReaches works out what each side attacks.
func (l *Layout) FindReaches(reaches *[2]Reach) { l.findReachesGo(reaches) }
