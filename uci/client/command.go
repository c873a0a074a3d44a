package client

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
)

// SplitArguments splits text at white space, except within single or double
// quotes. Nothing is expanded, and a backslash is ordinary, as in Windows paths.
func SplitArguments(text string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool
		quote  rune
	)
	for _, r := range text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a quote is not closed in %q", text)
	}
	return words, nil
}

// Resolve returns the file that Start would run, and all of its arguments.
func (c Config) Resolve() (program string, args []string, err error) {
	program, args, err = resolve(c.Command, c.Dir)
	return program, append(args, c.Args...), err
}

// resolve finds a command's program. A command that names no program as a whole
// is taken as a program and its arguments.
func resolve(command, dir string) (program string, args []string, err error) {
	if info, err := os.Stat(dir); dir != "" && (err != nil || !info.IsDir()) {
		return "", nil, fmt.Errorf("there is no folder %q", dir)
	}
	program, err = findProgram(command, dir)
	if words, _ := SplitArguments(command); err != nil && len(words) > 0 {
		if first, firstErr := findProgram(words[0], dir); firstErr == nil {
			return first, words[1:], nil
		}
	}
	return program, nil, err
}

// findProgram looks in dir, then in the current folder, then on the PATH.
func findProgram(name, dir string) (string, error) {
	if name == "" {
		return "", errors.New("the command is empty")
	}
	candidates := []string{filepath.Join(dir, name), name}
	if filepath.IsAbs(name) {
		candidates = candidates[1:]
	}
	for _, candidate := range candidates {
		if absolute, err := filepath.Abs(candidate); err == nil {
			if path, err := exec.LookPath(absolute); err == nil {
				return path, nil
			}
		}
	}
	if path, err := exec.LookPath(name); err == nil {
		return filepath.Abs(path)
	}
	for _, candidate := range candidates {
		if _, err := os.Stat(candidate); err == nil {
			return "", fmt.Errorf("%q is not an executable file", candidate)
		}
	}
	return "", fmt.Errorf("there is no program %q, here or on the PATH", name)
}
