package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTablesCommand(t *testing.T) {
	dir := t.TempDir()
	damaged := filepath.Join(dir, "KPvK.mtb")
	if err := os.WriteFile(damaged, []byte("HTMOBIUS"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"KPvK"}, 2, "--dir"},
		{[]string{"--dir", dir, "KBvK"}, 2, "no table for"},
		{[]string{"--dir", dir, "--check", "-1"}, 2, "cannot be negative"},
		{[]string{"--dir", damaged, "KPvK"}, 2, damaged},
		{[]string{"--dir", dir, "--check", "50", "kqk"}, 0, "1-0 in 287,832"},
		{[]string{"--dir", dir, "--check", "50", "K+P v K"}, 0, damaged + ": it is damaged"},
		{[]string{"--dir", dir, "--check", "50", "KPvK"}, 0, "already built\n  50 positions checked"},
	} {
		var out strings.Builder
		status := run(console{stdin: strings.NewReader(""), stdout: &out, stderr: &out}, append([]string{"tables"}, c.args...))
		if status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("%v: status %d, output %q", c.args, status, out.String())
		}
	}
}

func TestTablesReplacesOnlyItsOwnFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, content := range []string{"my notes on K+P v K", "HTMOBIUS\x02\x00\x00\x00 of a later version"} {
		if err := os.WriteFile("KPvK.mtb", []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		status, _, stderr := commandLine("", "tables", "--dir", ".", "--rebuild", "KPvK")
		if kept, _ := os.ReadFile("KPvK.mtb"); status != 2 || strings.Count(stderr, "KPvK.mtb") != 1 || string(kept) != content {
			t.Errorf("status %d, %q, and the file holds %.40q", status, stderr, kept)
		}
	}
}
