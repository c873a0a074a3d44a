package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"sort"
	"strings"
)

// Set is a list of shards, read by block number.
type Set struct {
	shards []shard
	// ends holds the number of blocks up to the end of each shard.
	ends []int
}

// Open lists the shards of some folders, in the order of their names.
func Open(dirs ...string) (*Set, error) {
	set := &Set{}
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := set.Blocks()
		for _, entry := range entries {
			if !strings.EqualFold(filepath.Ext(entry.Name()), Extension) {
				continue
			}
			s, err := openShard(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			if len(set.shards) > 0 && s.kind != set.shards[0].kind {
				return nil, fmt.Errorf("%s holds positions of another game than %s", s.path, set.shards[0].path)
			}
			set.shards, set.ends = append(set.shards, s), append(set.ends, set.Blocks()+s.blocks())
		}
		if set.Blocks() == before {
			return nil, fmt.Errorf("%s holds no training data (*%s)", dir, Extension)
		}
	}
	return set, nil
}

// Game names the variant whose positions these are.
func (s *Set) Game() string { return s.shards[0].game() }

// Blocks returns the number of blocks.
func (s *Set) Blocks() int {
	if len(s.ends) == 0 {
		return 0
	}
	return s.ends[len(s.ends)-1]
}

// FirstShardBlocks returns the number of blocks in the first shard.
func (s *Set) FirstShardBlocks() int { return s.ends[0] }

// Records returns the number of positions.
func (s *Set) Records() (count int64) {
	for _, shard := range s.shards {
		count += int64(shard.records)
	}
	return count
}

// AppendBlock reads one block onto the end of records.
func (s *Set) AppendBlock(records *Records, block int) error {
	i := sort.SearchInts(s.ends, block+1)
	return s.shards[i].appendBlock(records, block-s.ends[i]+s.shards[i].blocks())
}
