package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"strings"

	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// origin lists the files that hold a game: first any that it was loaded from.
type origin []place

func (o origin) isLoaded() bool { return len(o) > 0 && o[0].loaded }

// place is a game's number in a file, and its text there. With no text, it is the
// file's end, and with no path, an empty file.
type place struct {
	path   string
	number int
	text   string
	loaded bool
}

// saveTo writes the games of the place's file to path, with text in the place. If the
// game there has since been changed or removed, text comes last. It returns where
// text now is, and how many games there are.
func (p place) saveTo(path string, mode safefile.Mode, text string) (saved place, games int, err error) {
	file, err := safefile.Claim(path, mode)
	if err != nil {
		return place{}, 0, err
	}
	saved = place{path: path, text: text}
	err = file.Rewrite(func(w io.Writer) (err error) {
		if saved.number, games, err = p.find(); err != nil {
			return err
		}
		if saved.number == 0 {
			games++
			saved.number = games
		}
		return p.copyWith(w, saved)
	})
	return saved, games, errors.Join(err, file.Close())
}

// read hands over the place's file. One that is gone is empty.
func (p place) read(use func(*bufio.Reader) error) error {
	file, err := safefile.Open(p.path)
	if errors.Is(err, fs.ErrNotExist) {
		return use(bufio.NewReader(strings.NewReader("")))
	} else if err != nil {
		return err
	}
	return errors.Join(use(bufio.NewReader(file)), file.Close())
}

// find returns the number that the game has now, or 0, and counts the games.
func (p place) find() (number, games int, err error) {
	err = p.read(func(file *bufio.Reader) error {
		for source, err := range pgn.Split(file, p.path, variants.SetUp) {
			if err != nil {
				return err
			}
			if games++; strings.TrimSpace(source.Text) == strings.TrimSpace(p.text) && (number == 0 || games == p.number) {
				number = games
			}
		}
		return nil
	})
	return number, games, err
}

// copyWith copies the other games as they stand, with the file's own line ends.
func (p place) copyWith(w io.Writer, saved place) error {
	return p.read(func(file *bufio.Reader) error {
		head, _ := file.Peek(file.Size()) // a short file is no fault
		style, games, last := textfile.StyleOf(head), 0, "\n\n"
		var failure error
		write := func(text string) {
			_, err := io.WriteString(w, strings.ReplaceAll(text, "\n", style.LineEnd))
			failure = cmp.Or(failure, err)
		}
		write(style.Mark)
		for source, err := range pgn.Split(file, p.path, variants.SetUp) {
			if games++; games == saved.number {
				if source.Text = saved.text; !strings.HasSuffix(last, "\n") {
					write("\n") // a note above the game must start its line
				}
			}
			failure, last = cmp.Or(failure, err), source.Text
			write(last)
		}
		if games == 0 && len(head) > len(style.Mark) && strings.TrimSpace(string(head)) != "" {
			return errors.New("it now holds notes and no game, so choose another name")
		}
		if games < saved.number {
			if !strings.HasSuffix(last, "\n\n") {
				write("\n")
			}
			write(saved.text)
		}
		return failure
	})
}
