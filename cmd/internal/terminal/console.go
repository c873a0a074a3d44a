package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"halftwist/internal/textfile"
)

// console is the player's keyboard and screen.
type console interface {
	io.Writer
	// readLine shows a prompt, which may change while it waits, and returns the
	// next line or io.EOF.
	readLine(ctx context.Context, prompt func() string) (string, error)
	// think shows that the engine is busy until done is called.
	think() (done func())
	// height is the screen's number of lines, or 0 if it has no limit.
	height() int
}

// openConsole returns the console, and whether its output takes colour.
func openConsole(in io.Reader, out io.Writer) (c console, color bool) {
	keys, isKeyboard := asTerminal(in)
	screen, isScreen := asTerminal(out)
	isScreen = isScreen && os.Getenv("TERM") != "dumb" && enableSequences(screen)
	color = isScreen && os.Getenv("NO_COLOR") == ""
	if !isKeyboard || !isScreen {
		return &pipe{Writer: out, lines: textfile.NewScanner(in, ""), echo: !isKeyboard}, color
	}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, screen}, "")
	return &tty{Writer: screen, keys: int(keys.Fd()), screen: int(screen.Fd()), editor: editor}, color
}

func asTerminal(stream any) (*os.File, bool) {
	file, ok := stream.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd()))
}

// await runs a blocking read, and abandons it when ctx ends.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// pipe is a console without line editing or animation.
type pipe struct {
	io.Writer
	lines *textfile.Scanner
	// echo repeats input that nobody saw typed, so that the transcript is whole.
	echo bool
}

func (p *pipe) readLine(ctx context.Context, prompt func() string) (string, error) {
	if _, err := io.WriteString(p, prompt()); err != nil {
		return "", err
	}
	line, err := await(ctx, func() (string, error) {
		if p.lines.Scan() {
			return p.lines.Text(), nil
		}
		if err := p.lines.Err(); err != nil {
			return "", fmt.Errorf("reading input: %w", err)
		}
		return "", io.EOF
	})
	if err == nil && p.echo {
		_, err = io.WriteString(p, printable(line)+"\n")
	}
	return line, err
}

func (p *pipe) think() func() { return func() {} }

func (p *pipe) height() int { return 0 }

// tty is a terminal. It is in raw mode only while a line is being edited, so
// that Ctrl-C also interrupts the engine.
type tty struct {
	io.Writer
	keys, screen int
	editor       *term.Terminal
}

const (
	frameTime  = 200 * time.Millisecond
	usualWidth = 80
)

func (t *tty) readLine(ctx context.Context, prompt func() string) (line string, err error) {
	cooked, err := term.MakeRaw(t.keys)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, term.Restore(t.keys, cooked)) }()
	if width, height, err := term.GetSize(t.screen); err == nil && width > 0 {
		_ = t.editor.SetSize(width, height) // fails only if the screen does, as ReadLine then will
	}
	shown := prompt()
	t.editor.SetPrompt(shown)
	defer animate(func(int) {
		if now := prompt(); now != shown {
			shown = now
			t.editor.SetPrompt(now)
			_, _ = t.editor.Write(nil) // redraws the line being edited
		}
	})()
	return await(ctx, t.editor.ReadLine)
}

// watch is readLine below lines of text, which are redrawn as they change.
func (t *tty) watch(ctx context.Context, prompt string, frame func() []string) (string, error) {
	var shown []string
	return t.readLine(ctx, func() string {
		lines := frame()
		if slices.Equal(lines, shown) {
			return prompt
		}
		width, _, _ := term.GetSize(t.screen)
		text := strings.Repeat(cursorUp, len(shown)) + eraseBelow
		for _, line := range lines {
			text += fmt.Sprintf("%.*s\n", cmp.Or(width, usualWidth)-1, line) // a line that wrapped could not be redrawn
		}
		_, _ = io.WriteString(t.editor, text)
		shown = lines
		return prompt
	})
}

func (t *tty) think() func() {
	stop := animate(func(frame int) {
		_, _ = io.WriteString(t, eraseLine+"thinking"+"..."[:frame%4])
	})
	return func() {
		stop()
		_, _ = io.WriteString(t, eraseLine)
	}
}

func (t *tty) height() int {
	_, height, err := term.GetSize(t.screen)
	if err != nil {
		return 0
	}
	return height
}

// animate calls draw once a frame, starting a frame from now, until stop returns.
func animate(draw func(frame int)) (stop func()) {
	quit := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		ticker := time.NewTicker(frameTime)
		defer ticker.Stop()
		for frame := 1; ; frame++ {
			select {
			case <-quit:
				return
			case <-ticker.C:
				draw(frame)
			}
		}
	})
	return func() {
		close(quit)
		running.Wait()
	}
}
