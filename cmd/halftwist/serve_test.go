package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/cmd/internal/web"
)

func TestServeAnswersAtTheAddressItPrints(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- serve(ctx, console{stdout: stdout}, "127.0.0.1:0", web.Config{Dir: t.TempDir()})
		_ = stdout.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	response, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "Play at ")))
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	_ = response.Body.Close()
	stop()
	if err := <-done; err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("the page is %s, and stopping gave %v", response.Status, err)
	}
	if host, _, _ := net.SplitHostPort(defaultServeAddress); !net.ParseIP(host).IsLoopback() {
		t.Errorf("the default address %s is not loopback", defaultServeAddress)
	}
}

func TestServeRefusesBadFlags(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, words := range map[string]string{
		"--addr=8064":                    "HOST:PORT",
		"--data=":                        "must name a directory",
		"--data=" + file:                 "cannot keep games in",
		"--move-time=0s":                 "at least 1s",
		"--max-rooms=0":                  "at least 1",
		"--book=" + file + ".bin":        "file.bin",
		"--syzygy=" + filepath.Dir(file): "no usable Syzygy tables",
		"--threads=0":                    "at least 1",
		"--threads=99999":                "threads",
		"--hash=999999999":               "MB",
		"--engine=" + file + ".exe":      "file.exe",
		"--option=Hash=1":                "need --engine",
		"--max-searches=0":               "from 1 to",
	} {
		var stderr strings.Builder
		status := run(console{stdout: io.Discard, stderr: &stderr}, []string{"serve", "--addr=127.0.0.1:0", "--data", t.TempDir(), flag})
		if status != 2 || !strings.Contains(stderr.String(), words) {
			t.Errorf("%s: status %d, %q; want 2 and %q", flag, status, &stderr, words)
		}
	}
}
