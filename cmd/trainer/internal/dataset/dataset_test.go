package dataset

import (
	"bytes"
	"encoding/hex"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func add(t testing.TB, records *Records, fen string, score int) Record {
	t.Helper()
	board, _, err := standard.Parse(fen, false)
	if err != nil {
		t.Fatal(err)
	}
	return records.Add(board.AppendPacked(nil), score)
}

func readAll(dir string) (records Records, err error) {
	set, err := Open(dir)
	for block := 0; err == nil && block < set.Blocks(); block++ {
		err = set.AppendBlock(&records, block)
	}
	return records, err
}

func folderWith(t *testing.T, shard []byte) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a"+Extension), shard, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

// version1 is a shard as the first format has it, which must open for ever.
var version1, _ = hex.DecodeString("485457534441544101000000010000001001000000000010160e0000000000000000000000000000d4fe030025ac9e73")

func TestVersion1Opens(t *testing.T) {
	var want Records
	add(t, &want, "4k3/8/8/8/8/8/P7/4K3 w - -", -300).SetResult(position.Draw)
	got, err := readAll(folderWith(t, version1))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("read %v, %v", got, err)
	}
	if share, known := got.At(0).Result(); got.At(0).Score() != -300 || share != position.Draw || !known {
		t.Errorf("score %d, result %v %v", got.At(0).Score(), share, known)
	}
}

func TestRecordsAreFromTheMoversSide(t *testing.T) {
	white, black := add(t, &Records{}, "4k2r/8/8/8/8/8/P7/4K3 w - -", 1e6), add(t, &Records{}, "4k3/p7/8/8/8/8/8/4K2R b - -", 1e6)
	if _, known := white.Result(); !slices.Equal(white, black) || white.Score() != 32767 || known {
		t.Errorf("%v and %v", white, black)
	}
}

func TestShardsKeepEveryRecordOfAnyGame(t *testing.T) {
	var dirs []string
	for game, packedSize := range map[string]int{"chess": 24, "another": 50} {
		dir := t.TempDir()
		var want []byte
		for i, size := range []int{BlockRecords, 1, 2*BlockRecords + 7} {
			var records Records
			for score := range size {
				records.Add(bytes.Repeat([]byte{byte(score)}, packedSize), score)
			}
			if err := GrowShard(filepath.Join(dir, string(rune('a'+i))+Extension), math.MaxInt, func(w io.Writer) error {
				return WriteShard(w, game, &records, rand.New(rand.NewPCG(1, 1)))
			}); err != nil {
				t.Fatal(err)
			}
			want = append(want, records.data...)
		}
		if got, err := readAll(dir); err != nil || !slices.Equal(got.data, want) {
			t.Errorf("%s: read %d of %d bytes: %v", game, len(got.data), len(want), err)
		}
		if set, _ := Open(dir); set.Game() != game {
			t.Errorf("%s came back as %s", game, set.Game())
		}
		dirs = append(dirs, dir)
	}
	if _, err := Open(dirs...); err == nil || !strings.Contains(err.Error(), "another game") {
		t.Errorf("two games in one set: %v", err)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for i := range version1 {
		flipped := bytes.Clone(version1)
		flipped[i] ^= 4
		for _, shard := range [][]byte{flipped, version1[:i]} {
			if _, err := readAll(folderWith(t, shard)); err == nil || !strings.Contains(err.Error(), "a"+Extension) {
				t.Fatalf("damage at byte %d: %v", i, err)
			}
		}
	}
}

func FuzzShard(f *testing.F) {
	f.Add(version1)
	f.Fuzz(func(t *testing.T, shard []byte) {
		if records, err := readAll(folderWith(t, shard)); err == nil && len(records.data) > len(shard) {
			t.Errorf("%d records from %d bytes", records.Len(), len(shard))
		}
	})
}

func TestGrowShardLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a"+Extension)
	grow := func(count int) error {
		var records Records
		for range count {
			records.Add(make([]byte, 24), 0)
		}
		return GrowShard(path, count, func(w io.Writer) error { return WriteShard(w, "chess", &records, rand.New(rand.NewPCG(1, 1))) })
	}
	for _, step := range [][2]int{{5, 5}, {3, 5}, {8, 8}} {
		err := grow(step[0])
		if s, _ := openShard(path); err != nil || s.records != step[1] {
			t.Errorf("growing to %d left %d: %v", step[0], s.records, err)
		}
	}
	for content, replaced := range map[string]bool{"HTWSDATA\x01\x00\x00\x00": true, "notes of my own": false, "HTWSDATA\x09\x00\x00\x00": false} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		err := grow(1)
		if now, _ := os.ReadFile(path); (err == nil) != replaced || (string(now) != content) != replaced {
			t.Errorf("%q became %q: %v", content, now, err)
		}
	}
}
