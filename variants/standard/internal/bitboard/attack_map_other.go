//go:build !amd64 || purego

package bitboard

// Find fills the map.
func (a *AttackMap) Find(p *Placement) { a.findGo(p) }
