package syzygy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// eagerPieces is the size up to which Open parses every file. Doing so for the
// thousands of larger ones could take a minute on a cold disk.
const eagerPieces = 5

// Tables is a set of Syzygy files. It is an eval.Prober for the standard board.
type Tables struct {
	// endings lists each ending under both colourings.
	endings   map[material]*[fileKinds]*file
	files     []*file
	maxPieces int
	options   Options
}

// Options change how tables are used. The zero value suits play.
type Options struct {
	// MinDepth is the least depth at which to probe the largest tables in a search.
	MinDepth int
	// IgnoreFiftyMoves counts as won what only the fifty-move rule draws.
	IgnoreFiftyMoves bool
}

// Open finds the tables in a list of folders, separated as in PATH. Whatever it
// cannot use it skips, and tells warn, which may be nil. Damage that comes to
// light later is told from the goroutine that probes.
func Open(folders string, warn func(error)) *Tables {
	if warn == nil {
		warn = func(error) {}
	}
	t := &Tables{endings: map[material]*[fileKinds]*file{}}
	for _, folder := range splitFolders(folders) {
		if err := t.addFolder(folder, warn); err != nil {
			warn(fmt.Errorf("skipping Syzygy folder %s: %w", folder, withoutPath(err)))
		}
	}
	return t
}

// splitFolders also forgives Windows's separator elsewhere, and stray quotes
// and blanks, unless they are really part of a name.
func splitFolders(list string) []string {
	var folders []string
	for _, item := range filepath.SplitList(list) {
		if _, err := os.Stat(item); err == nil {
			folders = append(folders, item)
			continue
		}
		for folder := range strings.SplitSeq(item, ";") {
			if folder = strings.Trim(folder, " \t\""); folder != "" {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

func (t *Tables) addFolder(folder string, warn func(error)) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	found := false
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		for kind := range fileKinds {
			// Hidden files are other programs' notes, such as macOS's "._KQvK.rtbw".
			if ending, ok := strings.CutSuffix(name, kind.suffix()); ok && name[0] != '.' {
				found = true
				t.addFile(&file{path: filepath.Join(folder, entry.Name()), kind: kind, warn: warn}, ending)
			}
		}
	}
	if !found {
		return errors.New("it has no .rtbw or .rtbz file (subfolders are not searched)")
	}
	return nil
}

// addFile keeps the first sound copy of each file.
func (t *Tables) addFile(f *file, name string) {
	var ok bool
	if f.material, ok = parseMaterial(name); !ok {
		f.reject(fmt.Errorf("its name is not an ending of 3 to %d pieces, such as KRPvKR", MaxPieces))
		return
	}
	ending := t.endings[f.material]
	if ending == nil {
		ending = new([fileKinds]*file)
		t.endings[f.material], t.endings[f.material.swapped()] = ending, ending
	}
	if ending[f.kind] != nil {
		return
	}
	if err := f.checkSize(); err != nil {
		f.reject(err)
		return
	}
	if f.material.pieces() <= eagerPieces && !f.usable() {
		return
	}
	ending[f.kind] = f
	t.files = append(t.files, f)
	if f.kind == resultFile {
		t.maxPieces = max(t.maxPieces, f.material.pieces())
	}
}

// file returns nil if the file is missing or damaged.
func (t *Tables) file(m material, kind fileKind) *file {
	if ending := t.endings[m]; ending != nil && ending[kind].usable() {
		return ending[kind]
	}
	return nil
}

// Files counts the win/draw/loss files and the distance files that Open kept.
func (t *Tables) Files() (wdl, dtz int) {
	for _, f := range t.files {
		if f.kind == resultFile {
			wdl++
		}
	}
	return wdl, len(t.files) - wdl
}

// MaxPieces implements eval.Prober.
func (t *Tables) MaxPieces() int { return t.maxPieces }

// Limit returns a view of the tables that ignores positions with more than the
// given number of pieces. It shares their files, and closes with them.
func (t *Tables) Limit(pieces int) *Tables {
	view := *t
	view.maxPieces = max(0, min(pieces, t.maxPieces))
	return &view
}

// With returns a view of the tables that follows the options. It shares their
// files, and closes with them.
func (t *Tables) With(options Options) *Tables {
	view := *t
	view.options = options
	return &view
}

// MinDepth implements eval.CostlyProber.
func (t *Tables) MinDepth() int { return t.options.MinDepth }

// Close releases the files. No probe may be under way; later ones find nothing.
func (t *Tables) Close() error {
	var err error
	for _, f := range t.files {
		err = errors.Join(err, f.close())
	}
	clear(t.endings)
	return err
}
