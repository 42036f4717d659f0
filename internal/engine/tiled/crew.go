package tiled

import "lifelab/internal/engine/pool"

const (
	// sheetsToShare is the least work in a generation that is worth more than one thread.
	sheetsToShare = 2048
	sheetsInTask  = 256
)

// A crew shares large jobs among threads, which it starts only when it first has one.
type crew struct {
	pool  *pool.Pool
	parts []part
}

type part struct {
	job
	_ [128]byte // keeps the counts of different threads off one cache line
}

func (c *crew) share(e *engine, run kernel, whole *job) {
	if c.pool == nil {
		c.pool = pool.New(e.threads)
	}
	c.parts = c.parts[:0]
	for first, size := 0, sheetsInTask/e.depth; first < len(whole.tiles); first += size {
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
