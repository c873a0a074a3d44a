package framing_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"halftwist/internal/framing"
)

var format = framing.Format{Magic: "HTSAMPLE", Name: "a sample", Newest: 2}

const sample = "HTSAMPLE\x02\x00\x00\x00\x02\x01abc\xbe\xaf\x77\x69"

func read(source io.Reader) (number uint16, text []byte, err error) {
	r, err := format.NewReader(source)
	if err != nil {
		return 0, nil, err
	}
	text = make([]byte, 3)
	if err := r.Read(&number, text); err != nil {
		return 0, nil, err
	}
	return number, text, r.End()
}

func TestTheLayoutIsFixed(t *testing.T) {
	var file strings.Builder
	if err := format.Write(&file, 2, uint16(0x102), []byte("abc")); err != nil || file.String() != sample {
		t.Errorf("wrote %q, %v", file.String(), err)
	}
	if number, text, err := read(iotest.OneByteReader(strings.NewReader(sample))); number != 0x102 || string(text) != "abc" || err != nil {
		t.Errorf("read %#x, %q, %v", number, text, err)
	}
}

func TestEveryFaultIsNamed(t *testing.T) {
	want := func(file []byte, cause string) {
		t.Helper()
		_, _, err := read(bytes.NewReader(file))
		if err == nil || !strings.Contains(err.Error(), cause) || errors.Is(err, framing.ErrForeign) != (cause == "it is not a sample") {
			t.Errorf("%q: got %v, want %q", file, err, cause)
		}
	}
	for i := range len(sample) {
		flipped := []byte(sample)
		flipped[i] ^= 2
		causes := [2]string{"cut short", "checksum is wrong"}
		if i < len(format.Magic) {
			causes = [2]string{"it is not a sample", "it is not a sample"}
		} else if i < framing.HeadBytes {
			causes[1] = "reads up to version 2"
		}
		want([]byte(sample[:i]), causes[0])
		want(flipped, causes[1])
	}
	want([]byte(sample+"x"), "past its end")
	if _, _, err := read(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestBlocks(t *testing.T) {
	var file bytes.Buffer
	if err := framing.WriteBlock(&file, framing.Bytes([]int16{1, -2})); err != nil {
		t.Fatal(err)
	}
	if data, err := framing.CheckBlock(file.Bytes()); err != nil || !slices.Equal(data, []byte{1, 0, 0xfe, 0xff}) {
		t.Errorf("got %v, %v", data, err)
	}
	for _, damaged := range [][]byte{file.Bytes()[1:], file.Bytes()[:3]} {
		if _, err := framing.CheckBlock(damaged); err == nil {
			t.Errorf("%v passed", damaged)
		}
	}
}
