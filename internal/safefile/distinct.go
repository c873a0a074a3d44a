package safefile

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Use is one part that a file plays in a run. With neither Path nor Stream, it is none.
type Use struct {
	// Role is for the error, as in "the opening book".
	Role string
	Path string
	// Stream stands in for Path, as with standard input.
	Stream  *os.File
	Written bool
}

// Distinct refuses a run in which a file that is written also has another role,
// under whatever name or link, and whether or not it exists yet. Pipes and devices
// may be shared.
func Distinct(uses ...Use) error {
	for i, later := range uses {
		for _, earlier := range uses[:i] {
			if (earlier.Written || later.Written) && earlier.Role != later.Role && earlier.is(later) {
				return fmt.Errorf("%s is %s, and cannot be %s too", cmp.Or(later.Path, earlier.Path, "one file"), earlier.Role, later.Role)
			}
		}
	}
	return nil
}

// Same reports whether two paths name one plain file, or would once it was made.
func Same(a, b string) bool { return Use{Path: a}.is(Use{Path: b}) }

func (u Use) is(other Use) bool {
	a, errA := u.stat()
	b, errB := other.stat()
	if errA == nil && errB == nil {
		return a.Mode().IsRegular() && os.SameFile(a, b)
	}
	return u.Path != "" && other.Path != "" && resolve(u.Path) == resolve(other.Path)
}

func (u Use) stat() (fs.FileInfo, error) {
	if u.Stream != nil {
		return u.Stream.Stat()
	}
	return os.Stat(u.Path)
}

// resolve follows links, even to a file that does not exist yet.
func resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(cmp.Or(dir, "."))
		if err != nil {
			return path
		}
		path = filepath.Join(dir, name)
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = link; !filepath.IsAbs(link) {
			path = dir + string(filepath.Separator) + link
		}
	}
	// The working folder's own name may hold links.
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		if here, err = filepath.EvalSymlinks(here); err == nil {
			return filepath.Join(here, path)
		}
	}
	return path
}
