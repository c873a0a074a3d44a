package match

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"halftwist/cmd/internal/match/internal/archive"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/uci/client"
)

var (
	// Other files that an engine is given, such as its log, change without changing it.
	programArgument = regexp.MustCompile(`(?i)\.(py|js|mjs|jar|sh|rb|pl|lua|dll|exe|wasm|nnue|net|onnx|pb|pb\.gz)$`)
	networkOption   = regexp.MustCompile(`(?i)eval|net|nnue|weights|book`)
)

// build is the files that make an engine what it is: its program, any script, and its
// networks and books. Games of two builds must not be pooled.
type build struct {
	paths []string
	// seen is how each file stood when the digest was made.
	seen   []fs.FileInfo
	digest string
}

// findBuild passes over a program that is missing, which starting it will report.
func findBuild(engine *settings.Engine, config client.Config) *build {
	b := &build{}
	add := func(path string, wanted func(fs.FileInfo) bool) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(engine.Dir, path)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && (wanted == nil || wanted(info)) {
			b.paths, b.seen = append(b.paths, path), append(b.seen, info)
		}
	}
	program, args, _ := config.Resolve()
	add(program, nil)
	for _, arg := range args {
		add(arg, func(info fs.FileInfo) bool { return programArgument.MatchString(arg) || info.Mode()&0o111 != 0 })
	}
	for _, option := range engine.Options {
		if networkOption.MatchString(option.Name) {
			add(option.Value, nil)
		}
	}
	if book, err := filepath.Abs(engine.Book); err == nil {
		add(book, nil)
	}
	return b
}

// sum digests the files, and the name that the engine gives, which also tells a
// new version behind a wrapper script.
func (b *build) sum(name string) string {
	sum := sha256.New()
	_, _ = io.WriteString(sum, name)
	for _, path := range b.paths {
		if file, err := os.Open(path); err == nil { // a program may be for running only
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}

// holds reports whether a process that has just started is of the audition's build.
func (b *build) holds(name string) bool {
	for i, path := range b.paths {
		if now, err := os.Stat(path); err != nil || now.Size() != b.seen[i].Size() || !now.ModTime().Equal(b.seen[i].ModTime()) {
			return b.sum(name) == b.digest
		}
	}
	return true
}

func (r *runner) digests() (digests []string) {
	for _, b := range r.builds {
		digests = append(digests, b.digest)
	}
	return digests
}

// checkBuilds refuses to resume with an engine that differs from the one in its last game.
func (r *runner) checkBuilds(saved []archive.Saved) error {
	digests, checked := r.digests(), map[int]bool{}
	for _, game := range slices.Backward(saved) {
		fixture, _ := r.match.Schedule.Fixture(game.Number)
		for side, engine := range fixture.Players {
			switch name := r.match.Engines[engine].Name; {
			case checked[engine] || r.match.ResumeRebuilt:
			case game.Builds[side] == "":
				r.console.warn(fmt.Sprintf("%s does not say which build of %s played: if it has been rebuilt since, stop, and leave out -resume",
					r.match.PGN.File, name))
			case game.Builds[side] != digests[engine]:
				return fmt.Errorf("%s has been rebuilt or changed since it played game %d in %s: put the old build back, or leave out -resume; "+
					"-resume rebuilt=true pools the games of both", name, game.Number, r.match.PGN.File)
			}
			checked[engine] = true
		}
	}
	return nil
}
