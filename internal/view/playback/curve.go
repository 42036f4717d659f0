package playback

import "lifelab/life"

// A Sample is the range of the population over a stretch that starts at Generation.
type Sample struct{ Generation, Low, High int64 }

func sampleOf(t life.Tally) Sample { return Sample{t.Generation, t.Population, t.Population} }

const curveBuckets = 2048

// A curve holds populations in a fixed number of buckets, which widen as later generations come.
type curve struct {
	shift   uint // a bucket spans 2^shift generations
	buckets [curveBuckets]bucket
}

type bucket struct {
	Sample
	known bool
}

func (b *bucket) add(s Sample) {
	if b.known {
		s = Sample{min(s.Generation, b.Generation), min(s.Low, b.Low), max(s.High, b.High)}
	}
	*b = bucket{s, true}
}

func (c *curve) add(s Sample) {
	for s.Generation>>c.shift >= curveBuckets {
		old := c.samples()
		*c = curve{shift: c.shift + 1}
		for _, sample := range old {
			c.add(sample)
		}
	}
	c.buckets[s.Generation>>c.shift].add(s)
}

func (c *curve) samples() []Sample {
	var samples []Sample
	for _, b := range &c.buckets {
		if b.known {
			samples = append(samples, b.Sample)
		}
	}
	return samples
}
