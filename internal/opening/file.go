package opening

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"halftwist/internal/textfile"
)

const (
	// headBytes is how much of a file its kind is told by.
	headBytes = 1 << 16
	// maxUnpacked bounds a binary book that has to be unpacked onto the disk.
	maxUnpacked = 2 << 30
)

// IsPipe reports whether a path can be read only once.
func IsPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// bookFile is a book's contents, unpacked if they were gzipped.
type bookFile struct {
	*bufio.Reader
	file    *os.File
	gzipped bool
}

func openFile(path string) (*bookFile, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	f := &bookFile{Reader: bufio.NewReaderSize(file, headBytes), file: file}
	if f.gzipped = bytes.HasPrefix(f.head(), []byte("\x1f\x8b")); f.gzipped {
		unpacked, err := gzip.NewReader(f.Reader)
		if err == nil {
			f.Reader = bufio.NewReaderSize(gzipFaults{unpacked}, headBytes)
		} else {
			return nil, errors.Join(fmt.Errorf("%s: %w", path, damagedGzip(err)), file.Close())
		}
	}
	return f, nil
}

// gzipFaults names the cause, where gzip says only "unexpected EOF".
type gzipFaults struct{ io.Reader }

func (g gzipFaults) Read(into []byte) (int, error) {
	n, err := g.Reader.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damagedGzip(err)
	}
	return n, err
}

func damagedGzip(cause error) error {
	return fmt.Errorf("the gzip file is damaged or cut short (%s)", cause.Error())
}

// head returns the first bytes. A fault in reading them comes again with the next read.
func (f *bookFile) head() []byte {
	head, _ := f.Peek(headBytes)
	return head
}

// isBinary looks for control codes, which are a tenth of packed or hashed data.
// NULs and UTF-16 are text's own business.
func (f *bookFile) isBinary() bool {
	head := f.head()
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return false
	}
	controls := 0
	for _, b := range head {
		if b < ' ' && !strings.ContainsRune("\x00\t\n\f\r\x1a", rune(b)) {
			controls++
		}
	}
	return 50*controls > len(head)-bytes.Count(head, []byte{0})
}

// archive names the kind of archive that the file is, if it is one.
func (f *bookFile) archive() string {
	head := f.head()
	for _, kind := range []struct {
		name, magic string
		at          int
	}{
		{"zip", "PK\x03\x04", 0}, {"bzip2", "1AY&SY", 4}, {"xz", "\xfd7zXZ", 0}, {"zstd", "\x28\xb5\x2f\xfd", 0},
		{"7z", "7z\xbc\xaf", 0}, {"RAR", "Rar!\x1a", 0}, {"tar", "ustar\x00", 257}, {"tar", "ustar  \x00", 257},
	} {
		if bytes.HasPrefix(head[min(kind.at, len(head)):], []byte(kind.magic)) {
			return kind.name
		}
	}
	return ""
}

// textFormat goes by the file's name, or else by whether a line opens with a FEN.
func (f *bookFile) textFormat() string {
	if extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(f.file.Name()), ".gz")); extension == ".pgn" || extension == ".epd" {
		return extension[1:]
	}
	lines := textfile.NewScanner(bytes.NewReader(f.head()), "")
	for lines.Scan() {
		if words := strings.Fields(lines.Text()); len(words) > 0 && strings.Count(words[0], "/") > 2 {
			return "epd"
		}
	}
	return "pgn"
}

// spool copies the contents to a temporary file, since a binary book is not read in order.
func (f *bookFile) spool() (path string, err error) {
	copied, err := os.CreateTemp("", "halftwist-book-")
	if err != nil {
		return "", err
	}
	size, err := io.Copy(copied, io.LimitReader(f, maxUnpacked+1))
	if size > maxUnpacked {
		err = fmt.Errorf("it holds over %d GiB: unpack it first", maxUnpacked>>30)
	}
	return copied.Name(), errors.Join(err, copied.Close())
}
