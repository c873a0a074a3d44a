package match

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/cmd/internal/usage"
	"halftwist/internal/opening"
	"halftwist/internal/safefile"
)

// checkFiles refuses to write over any input, or to put two kinds of output in one file.
func (r *runner) checkFiles() error {
	m, options := r.match, &r.console.options
	var uses []safefile.Use
	read := func(role, path string) {
		if path == "-" {
			uses = append(uses, safefile.Use{Role: role, Stream: usage.File(options.Stdin)})
		} else if path != opening.BuiltIn {
			uses = append(uses, safefile.Use{Role: role, Path: path})
		}
	}
	write := func(role, path string) { uses = append(uses, safefile.Use{Role: role, Path: path, Written: true}) }
	read("the opening book", m.Book.File)
	for _, input := range m.Inputs {
		read(input.Role, input.Path)
	}
	for _, b := range r.builds {
		for _, path := range b.paths {
			read("one of an engine's files", path)
		}
	}
	write("the PGN file", m.PGN.File)
	write("the EPD file", m.EPD.File)
	write(settings.ConfigRole, m.Config.File)
	write("the log", m.Log.File)
	for _, engine := range m.Engines {
		write("the log", engine.Stderr)
	}
	return safefile.Distinct(uses...)
}

// claimConfig takes the file that -config is to save, which must hold nothing else.
func (r *runner) claimConfig() (err error) {
	path, mode := r.match.Config.File, safefile.Create
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("-config: %s is not a plain file", path)
	}
	if settings.IsConfig(path) {
		mode = safefile.Replace
	}
	if r.config, err = safefile.Claim(path, mode); errors.Is(err, safefile.ErrExists) {
		return fmt.Errorf("-config: %w, and holds no config", err)
	}
	return err
}

// saveConfig keeps the score as far as the first game that is missing, so that going
// on from it counts every game once.
func (r *runner) saveConfig() error {
	if r.config == nil {
		return nil
	}
	for share, played := r.shares[len(r.score)+1]; played; share, played = r.shares[len(r.score)+1] {
		r.score = append(r.score, share)
		delete(r.shares, len(r.score))
	}
	score := r.score
	if r.match.ByPairs {
		score = score[:len(score)/2*2]
	}
	return r.config.Rewrite(func(out io.Writer) error { return r.match.WriteConfig(out, r.seed, score) })
}

// logFile holds its text back until the match is sure to begin.
type logFile struct {
	mu     sync.Mutex
	file   *safefile.File
	packer *gzip.Writer
	held   bytes.Buffer
	out    io.Writer
}

func claimLog(log settings.Log) (l *logFile, err error) {
	l, mode := &logFile{}, safefile.Replace
	if log.Compress {
		log.File, mode = log.File+time.Now().Format("2006-01-02T15.04.05")+".gz", safefile.Create
	} else if log.Append {
		mode = safefile.Join
	}
	if l.file, err = safefile.Claim(log.File, mode); err != nil {
		return nil, err
	}
	if l.out = &l.held; log.Compress {
		l.packer = gzip.NewWriter(l.file)
	} else if log.Append && l.file.Alone() {
		err = l.file.Share()
	}
	return l, err
}

func (l *logFile) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.out.Write(text)
}

func (l *logFile) begin() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.out = l.file; l.packer != nil {
		l.out = l.packer
	}
	if _, err := l.held.WriteTo(l.out); err != nil {
		return err
	}
	return l.file.Commit()
}

func (l *logFile) close() (err error) {
	if l.packer != nil && l.out == io.Writer(l.packer) {
		err = l.packer.Close()
	}
	return errors.Join(err, l.file.Close())
}
