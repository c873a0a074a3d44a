package archive

import (
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
)

const (
	// tornSearch is how far back from a file's end the last whole game is sought.
	tornSearch = 16 << 20
	gameStart  = "[Event "
)

// tail is the end of a file.
type tail struct {
	text   string
	offset int64
}

// readTail returns up to limit bytes. A device or a pipe has none.
func readTail(path string, limit int64) (tail, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return tail{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return tail{}, err
	}
	offset := max(info.Size()-limit, 0)
	data, err := io.ReadAll(io.NewSectionReader(file, offset, limit))
	return tail{string(data), offset}, errors.Join(err, file.Close())
}

func (t tail) size() int64 { return t.offset + int64(len(t.text)) }

// lastGameStart returns 0 if no line of the text but the first starts a game.
func lastGameStart(text string) int { return max(strings.LastIndex(text, "\n"+gameStart), 0) }

// whole returns the tail without a last game of ours whose writing was cut short.
func (t tail) whole() tail {
	// A result that ends the file without a line end may itself be cut short, but
	// no result is the start of another.
	results := regexp.MustCompile(`\s(1-0|0-1|1/2-1/2|3/4-1/4|1/4-3/4|\*)[ \t]*([\r\n]+|$)`)
	end, from := 0, lastGameStart(t.text[:lastGameStart(t.text)])
	if found := results.FindAllStringIndex(t.text[from:], -1); found != nil {
		end = from + found[len(found)-1][1]
	}
	torn := strings.TrimLeft(strings.TrimRight(t.text[end:], "\x00"), " \r\n") // a power cut can leave zeros
	isGame := strings.HasPrefix(torn, gameStart) && lastGameStart(torn) == 0 || strings.HasPrefix(gameStart, torn)
	// Our own tags come last, so a cut before them leaves no moves.
	isOurs := strings.Contains(torn, "["+runTag) || !regexp.MustCompile(`[\r\n][^\[\r\n]`).MatchString(torn)
	if isGame && isOurs && strings.TrimSpace(t.text[end:]) != "" {
		return tail{t.text[:end], t.offset}
	}
	return t
}

// unclosed names what the last game leaves open, if that would swallow the next.
func (t tail) unclosed() string {
	closed := regexp.MustCompile(`\{[^}]*\}|\[(?:"(?:\\.|[^"\\\r\n])*"|[^\]\r\n])*\]|(?m:;.*|^%.*)`)
	game := t.text[lastGameStart(t.text):]
	rest := closed.ReplaceAllString(strings.TrimPrefix(game, "\ufeff"), "")
	switch {
	case strings.Contains(rest, "{"):
		return "a comment"
	case strings.Contains(rest, "["), strings.Contains(game, gameStart) && strings.TrimSpace(rest) == "":
		return "a game's tags"
	case strings.Count(rest, "(") > strings.Count(rest, ")"):
		return "a variation"
	}
	return ""
}
