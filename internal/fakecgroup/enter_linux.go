package fakecgroup

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// rootVariable names the folder whose proc and cgroup the child mounts over its own.
const rootVariable = "HALFTWIST_FAKE_CGROUP"

const groupDir = "/sys/fs/cgroup"

// Run calls check in a child process, whose cgroup seems to be of the version given
// and to hold the files. It skips the test where a process may not have its own mounts.
func Run(t *testing.T, version int, files map[string]string, check func()) {
	t.Helper()
	if root := os.Getenv(rootVariable); root != "" {
		for _, dir := range []string{"/proc", groupDir} {
			if err := syscall.Mount(filepath.Join(root, filepath.Base(dir)), dir, "", syscall.MS_BIND, ""); err != nil {
				t.Skip("cannot mount:", err)
			}
		}
		check()
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v",
		"-test.run=^"+strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^")+"$")
	child.Env = append(os.Environ(), rootVariable+"="+layOut(t, version, files))
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	switch out, err := child.CombinedOutput(); {
	case child.ProcessState == nil || strings.Contains(string(out), "--- SKIP"):
		t.Skipf("no namespace of our own: %v\n%s", err, out)
	case err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()):
		t.Errorf("%v\n%s", err, out)
	}
}

// layOut writes the cgroup's files, and a /proc that points to them.
func layOut(t *testing.T, version int, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	member, kind := "0::/", "cgroup2 cgroup2 rw"
	if version == 1 {
		member, kind = "1:cpu,memory:/", "cgroup cgroup rw,cpu,memory"
	}
	write := func(dir, name, text string) {
		dir = filepath.Join(root, dir)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("proc/self", "cgroup", member)
	write("proc/self", "mountinfo", "2 1 0:1 / "+groupDir+" rw - "+kind)
	for name, text := range files {
		write("cgroup", name, text)
	}
	return root
}
