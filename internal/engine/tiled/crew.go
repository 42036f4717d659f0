package tiled

import (
	"math/bits"

	"lifelab/internal/engine/pool"
)

const (
	// sheetsToShare is the least work in a generation that is worth more than one thread.
	sheetsToShare = 2048
	sheetsInTask  = 256
)

// A crew shares large jobs among threads, which it starts only when it first has one.
type crew struct {
	threads int
	pool    *pool.Pool
	parts   []part
}

type part struct {
	job
	_ [128]byte // keeps the counts of different threads off one cache line
}

// patience is how many times longer to leave between lulls. The threads share the steps that this wastes,
// whereas one of them alone puts tiles to sleep and wakes them again.
func (c *crew) patience() int { return min(max(bits.Len(uint(c.threads))-1, 1), 4) }

// share runs a job in parts of so many tiles.
func (c *crew) share(run kernel, whole *job, size int) {
	if c.pool == nil {
		c.pool = pool.New(c.threads)
	}
	c.parts = c.parts[:0]
	for first := 0; first < len(whole.tiles); first += size {
		j := *whole
		j.tiles, j.alarms = whole.tiles[first:min(first+size, len(whole.tiles))], whole.alarms[first:first]
		j.population, j.births = 0, 0
		c.parts = append(c.parts, part{job: j})
	}
	parts := c.parts
	c.pool.Run(len(parts), func(_, task int) { run(&parts[task].job) })
	for i := range parts {
		whole.alarms = append(whole.alarms, parts[i].alarms...)
		whole.population += parts[i].population
		whole.births += parts[i].births
	}
}
