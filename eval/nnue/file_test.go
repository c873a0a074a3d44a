package nnue

import (
	"bytes"
	"hash/crc32"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"halftwist/internal/framing"
)

func written(t testing.TB, n *Network) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := n.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestFilesRoundTrip(t *testing.T) {
	want := randomNetwork(t, Shape{Width: 128, KingBuckets: [32]uint8{5: 1}})
	file := written(t, want)
	if got, err := Read(bytes.NewReader(file)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the network changed: %v", err)
	}
	// Users keep files of version 1, so its layout may never change.
	if got := crc32.ChecksumIEEE(file[:len(file)-4]); got != 0x902127f2 {
		t.Errorf("the file's checksum is now %#x", got)
	}
	want = randomThreatNetwork(t, want.Shape)
	if got, err := Read(bytes.NewReader(written(t, want))); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the network with threats changed: %v", err)
	}
	want = randomLayeredNetwork(t, want.Shape)
	file = written(t, want)
	if got, err := Read(bytes.NewReader(file)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the layered network changed: %v", err)
	}
	if _, err := Read(bytes.NewReader(file[:len(file)-100])); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("a layered network cut short in its outputs: %v", err)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	n := randomNetwork(t, Shape{Width: 128})
	good := written(t, n)
	with := func(at int, value byte) []byte { return slices.Concat(good[:at], []byte{value}, good[at+1:]) }
	n.outputs[3] = 128
	for _, c := range []struct {
		file  []byte
		cause string
	}{
		{nil, "not a halftwist network"}, {with(0, 'X'), "not a halftwist network"}, {with(8, 4), "version 4"}, {with(8, 2)[:90], "cut short"},
		{with(12, 100), "width"}, {with(15, 0xff), "width"}, {with(16, 200), "king buckets"},
		{good[:5000], "cut short"}, {good[:len(good)-1], "cut short"},
		{with(5000, ^good[5000]), "checksum"}, {append(slices.Clone(good), 0), "damaged"}, {written(t, n), "127"},
	} {
		if _, err := Read(bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%v, want %q", err, c.cause)
		}
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent.nnue")} {
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%v, want it to name %s", err, path)
		}
	}
}

func FuzzRead(f *testing.F) {
	good := written(f, randomNetwork(f, Shape{Width: 128}))
	f.Add(good[:100], len(good))
	f.Add(written(f, randomThreatNetwork(f, Shape{Width: 128}))[:200], len(good))
	f.Fuzz(func(t *testing.T, start []byte, length int) {
		file := slices.Clone(good[:min(max(length, 0), len(good))])
		copy(file, start)
		if n, err := Read(bytes.NewReader(file)); err == nil && !bytes.Equal(written(t, n), file) {
			t.Error("an accepted file does not write back the same")
		}
	})
}

func bytesOf[T any](values []T) []byte { return framing.Bytes(values) }
