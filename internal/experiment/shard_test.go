package experiment

import (
	"slices"
	"testing"
)

func TestShardsMakeUpTheWhole(t *testing.T) {
	for n := range int64(12) {
		for count := int64(1); count < 6; count++ {
			var dealt []int64
			var end int64
			for i := range count {
				shard := Shard{i + 1, count}
				share := slices.Collect(shard.Dealt(n))
				if int64(len(share)) != shard.Share(n) || shard.Offset(n) != end {
					t.Fatalf("shard %s of %d is dealt %v, and starts at %d", shard, n, share, shard.Offset(n))
				}
				dealt, end = append(dealt, share...), end+shard.Share(n)
			}
			slices.Sort(dealt)
			if end != n || !slices.Equal(dealt, slices.Collect(Whole.Dealt(n))) {
				t.Fatalf("%d shards of %d are dealt %v", count, n, dealt)
			}
		}
	}
}
