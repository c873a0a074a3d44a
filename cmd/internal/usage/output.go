package usage

import (
	"io"
	"os"
	"sync/atomic"
)

// Watch returns stdout in a form whose first failed write, as to a full disk,
// fails Program.Run. So no command need check what it prints. A terminal is
// returned as it is, for the commands that ask about it.
func Watch(stdout io.Writer) io.Writer {
	if IsTerminal(stdout) {
		return stdout
	}
	return &watchedWriter{to: stdout}
}

// File returns the file that a stream is, even behind Watch, or else nil.
func File(stream any) *os.File {
	if w, watched := stream.(*watchedWriter); watched {
		stream = w.to
	}
	file, _ := stream.(*os.File)
	return file
}

type watchedWriter struct {
	to      io.Writer
	failure atomic.Pointer[error]
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	if err != nil {
		w.failure.CompareAndSwap(nil, new(err))
	}
	return n, err
}

func writeFailure(stdout io.Writer) error {
	if w, watched := stdout.(*watchedWriter); watched && w.failure.Load() != nil {
		return *w.failure.Load()
	}
	return nil
}
