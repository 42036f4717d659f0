package settle

import (
	"context"
	"encoding/binary"
	"runtime"

	"lifelab/internal/engine"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// A catalogue holds what was learnt of shapes under one law. It saves time and changes no answer.
type catalogue struct {
	geometry
	room room

	trials  map[string]trial
	objects map[string]*Object
	// held is about the bytes in both.
	held int64

	// These are made when a census first needs them.
	coder    *apgcode.Coder
	contacts *contacts
	plane    *catalogue // for the objects of a tube

	// These are kept only to reuse their memory.
	engines engine.Recycler
	scratch field
	key     []byte
	boxes   []boxTree
}

func newCatalogue(law life.Law, world life.Space, memory room) *catalogue {
	c := &catalogue{geometry: newGeometry(law, world), room: memory}
	c.trials, c.objects = map[string]trial{}, map[string]*Object{}
	c.engines.MaxMemory = int64(memory)
	return c
}

// catalogueFor returns the catalogue of a tube, or else that of the unbounded world.
func (p *Prover) catalogueFor(law life.Law, world life.Space) *catalogue {
	if !world.Tube() {
		world = life.Space{}
	}
	if c := p.catalogue; c == nil || c.law != law || c.world != world || c.room != p.room() {
		p.catalogue = newCatalogue(law, world, p.room())
	}
	p.catalogue.trim()
	return p.catalogue
}

// mostHeld is for one catalogue. Each core may have one, and most of a large one is shapes that were seen once.
var mostHeld = min(16<<20, 256<<20/int64(runtime.GOMAXPROCS(0)))

// trim forgets everything if there is much of it. It frees nothing while bodies hold the orbits.
func (c *catalogue) trim() {
	if c.held > min(mostHeld, c.room.forLists()/4) {
		c.trials, c.objects, c.held, c.plane = map[string]trial{}, map[string]*Object{}, 0, nil
	}
}

// fit returns an error unless lists of so many bytes fit beside what is held.
func (c *catalogue) fit(bytes int64) error { return c.room.fitLists(c.held + bytes) }

// hold is fit for bytes that are to stay.
func (c *catalogue) hold(bytes int64) error {
	err := c.fit(bytes)
	if err == nil {
		c.held += bytes
	}
	return err
}

// keyOf spells the cells in a way that only congruent ones share. It lasts until the next call.
func (c *catalogue) keyOf(cells []cell) []byte {
	key, anchor := c.key[:0], c.anchor(cells[0].Point)
	for _, each := range cells {
		p := each.Sub(anchor)
		key = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(key, p.X), p.Y), p.Z)
		key = append(key, each.State)
	}
	c.key = key
	return key
}

// try returns what running the cells alone for limit generations shows, whatever longer runs have shown.
func (c *catalogue) try(ctx context.Context, cells []cell, limit int64) (known trial, err error) {
	const entryBytes = 96
	known = c.trials[string(c.keyOf(cells))]
	if !known.ended && known.steps < limit {
		known, err = c.runAlone(ctx, cells, limit)
		if err != nil {
			return trial{}, err
		}
		c.trials[string(c.key)] = known
		c.held += int64(len(c.key)) + entryBytes
	}
	if known.steps > limit {
		return trial{steps: limit}, nil
	}
	return known, nil
}
