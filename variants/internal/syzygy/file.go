package syzygy

import (
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"

	"halftwist/position"
	"halftwist/variants/standard"
)

// file is one table on disk.
type file struct {
	path     string
	kind     fileKind
	material material // White is the side named first
	warn     func(error)

	opening  sync.Once
	mapping  mmap.MMap
	contents *contents
	damaged  atomic.Bool
}

// usable opens the file if need be. A missing file is nil.
func (f *file) usable() bool {
	if f == nil {
		return false
	}
	f.opening.Do(f.open)
	return !f.damaged.Load()
}

func (f *file) open() {
	defer f.surviveFault(debug.SetPanicOnFault(true))
	var err error
	if f.mapping, err = mapFile(f.path); err == nil {
		f.contents, err = parse(f.mapping, f.kind, f.material)
	}
	if err != nil {
		f.reject(errors.Join(err, f.close()))
	}
}

func mapFile(path string) (mmap.MMap, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = handle.Close() }() // the mapping outlives it
	mapping, err := mmap.Map(handle, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("it cannot be mapped into memory: %w", err)
	}
	adviseRandom(mapping)
	return mapping, nil
}

func (f *file) close() error {
	if f == nil || f.mapping == nil {
		return nil
	}
	return f.mapping.Unmap()
}

// checkSize spots most truncated files without opening them.
func (f *file) checkSize() error {
	info, err := os.Stat(f.path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Size()%blockAlign != checksumBytes:
		return fmt.Errorf("no table is %d bytes long, so it is truncated or not a table", info.Size())
	}
	return nil
}

// reject takes the file out of use and says why, once.
func (f *file) reject(cause error) {
	if !f.damaged.Swap(true) {
		f.warn(fmt.Errorf("skipping Syzygy file %s: %w", f.path, withoutPath(cause)))
	}
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// surviveFault is deferred round every read of the mapping, which faults if the
// file has shrunk or its disk has gone. Other panics are bugs, and go on.
func (f *file) surviveFault(previous bool) {
	debug.SetPanicOnFault(previous)
	switch cause := recover().(type) {
	case nil:
	case interface{ Addr() uintptr }:
		f.reject(errors.New("it can no longer be read"))
	default:
		panic(cause)
	}
}

// find returns the part that would hold a position, the position's number in
// it, and the side to move as the file sees it.
func (f *file) find(b *standard.Board, m material) (p *part, number uint64, turn position.Color) {
	turn = b.State().Turn
	// With equal forces only White to move is stored.
	swap := m != f.material || m.symmetric() && turn == position.Black
	if swap {
		turn = turn.Other()
	}
	parts := f.contents.parts
	var pieces placement
	for _, piece := range parts[0].pieces {
		if swap {
			pieces[piece] = bits.ReverseBytes64(b.Pieces(position.NewPiece(piece.Color().Other(), piece.Kind())))
		} else {
			pieces[piece] = b.Pieces(piece)
		}
	}
	i := int(turn) & (f.contents.sides - 1)
	if parts[0].pawnsLead() {
		c := column(leadingPawn(pieces[parts[0].pieces[0]]))
		i += f.contents.sides * min(c, 7-c)
	}
	return &parts[i], parts[i].number(&pieces), turn
}

// result returns what a result file stores for a position.
func (f *file) result(b *standard.Board, m material) (r result, ok bool) {
	defer f.surviveFault(debug.SetPanicOnFault(true))
	p, number, _ := f.find(b, m)
	value, ok := p.at(number)
	if !ok || value > int(win-loss) {
		f.reject(errData)
		return draw, false
	}
	return loss + result(value), true
}

// distance returns what a distance file stores for a position of known result,
// or 0 if the file holds only the other side to move.
func (f *file) distance(b *standard.Board, m material, r result) (plies int, ok bool) {
	defer f.surviveFault(debug.SetPanicOnFault(true))
	p, number, turn := f.find(b, m)
	if stored := position.Color(p.flags & blackToMove); stored != turn && (p.pawnsLead() || !m.symmetric()) {
		return 0, true
	}
	value, ok := p.at(number)
	if ok && p.flags&hasLegend != 0 {
		legend := p.legend[[...]int{1, 3, 0, 2, 0}[r-loss]]
		if ok = value < len(legend); ok {
			value = int(legend[value])
		}
	}
	if !ok {
		f.reject(errData)
		return 0, false
	}
	if inPlies := r == win && p.flags&winsInPlies != 0 || r == loss && p.flags&lossesInPlies != 0; !inPlies {
		value *= 2
	}
	return further(r.zeroing(), value), true
}

// countsPlies reports that a distance file does not round what it stores on the
// way from b to the next capture or pawn move.
func (f *file) countsPlies(b *standard.Board, m material, winner position.Color) bool {
	p, _, turn := f.find(b, m)
	wins, losses := p.flags&winsInPlies != 0, p.flags&lossesInPlies != 0
	switch storesMover := position.Color(p.flags&blackToMove) == turn; {
	case m.symmetric() && !p.pawnsLead():
		return wins && losses
	case storesMover == (b.State().Turn == winner):
		return wins
	}
	return losses
}
