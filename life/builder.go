package life

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

// What a block costs: its layers, and its share of the builder's map and of the tree above it.
const (
	layerBytes = BlockSide * 8
	nodeBytes  = 256
)

// A Builder gathers cells in any order, though by rising z they may take less memory. The zero value is ready to use.
// After its first error it ignores further cells, and Cells returns that error.
type Builder struct {
	// MaxMemory is the most bytes that the cells may take. Zero means no limit.
	MaxMemory int64

	blocks map[Point]*Block
	recent *Block
	bytes  int64
	err    error

	// While cells come by rising z, the planes below the one in hand are finished and packed.
	z         int64
	unordered bool
	finished  []plane
	packer    packer
}

// Err returns the first error so far, which wraps [ErrMemory] or [ErrOverflow].
func (b *Builder) Err() error { return b.err }

// Set gives the cell at p a state, replacing any that it had.
func (b *Builder) Set(p Point, state uint8) { b.SetRun(p, 1, state) }

// SetRun gives a state to the n cells from p rightwards.
func (b *Builder) SetRun(p Point, n int64, state uint8) {
	if !Everywhere().Contains(p) || n > 0 && p.X > Limit-(n-1) {
		b.err = cmp.Or(b.err, errCoordinate)
	}
	if b.MaxMemory > 0 && n/BlockSide > b.MaxMemory/layerBytes {
		b.spend(b.MaxMemory + 1)
	}
	for n > 0 && b.err == nil {
		x, y := p.X&(BlockSide-1), p.Y&(BlockSide-1)
		length := min(n, BlockSide-x)
		run := lowBits(length) << x
		layers := b.block(p, bits.Len8(state))
		for k := range layers {
			layers[k][y] = layers[k][y]&^run | run*uint64(state>>k&1)
		}
		p.X, n = p.X+length, n-length
	}
}

// At returns the state that the cell at p has so far.
func (b *Builder) At(p Point) uint8 {
	return Block{Layers: b.block(p, 0)}.State(int(p.X&(BlockSide-1)), int(p.Y&(BlockSide-1)))
}

// AddRows ORs rows of 64 cells, the first starting at p and the rest under it, into one layer.
func (b *Builder) AddRows(p Point, layer int, rows []uint64) {
	shift := uint64(p.X) % BlockSide
	for len(rows) > 0 {
		top := int(p.Y & (BlockSide - 1))
		part := rows[:min(len(rows), BlockSide-top)]
		var columns uint64
		for _, row := range part {
			columns |= row
		}
		if columns<<shift != 0 {
			to := b.block(p, layer+1)[layer][top:]
			for y, row := range part {
				to[y] |= row << shift
			}
		}
		if columns>>(BlockSide-shift) != 0 {
			to := b.block(p.Add(Point{X: BlockSide}), layer+1)[layer][top:]
			for y, row := range part {
				to[y] |= row >> (BlockSide - shift)
			}
		}
		p.Y, rows = p.Y+int64(len(part)), rows[len(part):]
	}
}

func blockCorner(p Point) Point { return Point{p.X &^ (BlockSide - 1), p.Y &^ (BlockSide - 1), p.Z} }

// block returns the layers of the block that holds p, having added any missing to make n.
func (b *Builder) block(p Point, n int) []Layer {
	if corner := blockCorner(p); b.recent == nil || b.recent.Corner != corner {
		if p.Z != b.z {
			b.changePlane(p.Z)
		}
		b.recent = b.blocks[corner]
		if b.recent == nil {
			if n == 0 {
				return nil
			}
			if b.blocks == nil {
				b.blocks = map[Point]*Block{}
			}
			b.recent = &Block{Corner: corner}
			b.blocks[corner] = b.recent
			b.spend(nodeBytes)
		}
	}
	if old := b.recent.Layers; len(old) < n {
		b.spend(int64(n-len(old)) * layerBytes)
		b.recent.Layers = make([]Layer, n)
		copy(b.recent.Layers, old)
	}
	return b.recent.Layers
}

func (b *Builder) changePlane(z int64) {
	switch {
	case b.unordered:
	case z < b.z && b.bytes > 0:
		b.unordered = true
		b.reopen()
	case len(b.blocks) >= plainSquares:
		b.finish(b.packer.share)
		b.bytes = b.packer.bytes + int64(len(b.finished))*planeBytes
	}
	b.z = z
}

// reopen makes blocks of the finished planes again.
func (b *Builder) reopen() {
	cells := Cells{planes: b.finished}
	b.finished, b.packer = nil, packer{}
	for block := range cells.Blocks() {
		if b.err != nil {
			return
		}
		b.blocks[block.Corner] = &Block{block.Corner, slices.Clone(block.Layers)}
		b.spend(int64(len(block.Layers))*layerBytes + nodeBytes)
	}
}

func (b *Builder) spend(bytes int64) {
	b.bytes += bytes
	if b.MaxMemory > 0 && b.bytes > b.MaxMemory && b.err == nil {
		b.err = fmt.Errorf("%w: the cells need more than %d bytes", ErrMemory, b.MaxMemory)
	}
}

// Cells returns what was gathered, and leaves the builder empty.
func (b *Builder) Cells() (*Cells, error) {
	all := *b
	*b = Builder{MaxMemory: b.MaxMemory}
	switch {
	case all.err != nil:
		return nil, all.err
	case all.finished == nil:
		all.finish(func(q *Quad) *Quad { return q })
	default:
		all.finish(all.packer.share)
	}
	return stack(all.finished)
}

// finish turns the blocks into planes, passing each square through keep.
func (b *Builder) finish(keep func(*Quad) *Quad) {
	leaves := make([]placedQuad, 0, len(b.blocks))
	for _, block := range b.blocks {
		if leaf := NewLeaf(block.Layers); leaf != nil {
			leaves = append(leaves, placedQuad{block.Corner, keep(leaf)})
		}
	}
	clear(b.blocks)
	slices.SortFunc(leaves, func(a, b placedQuad) int { return cmp.Compare(a.corner.Z, b.corner.Z) })
	for len(leaves) > 0 {
		z, n, level := leaves[0].corner.Z, 0, uint8(0)
		for ; n < len(leaves) && leaves[n].corner.Z == z; n++ {
			level = max(level, quarterLevel(Size{W: 1, H: 1}.At(leaves[n].corner))+1)
		}
		b.finished = append(b.finished, plane{z, assemble(leaves[:n], level, -1<<(level-1), keep)})
		leaves = leaves[n:]
	}
}

// assemble builds the square of a level from the leaves in it, under a root that starts at rootCorner.
func assemble(leaves []placedQuad, level uint8, rootCorner int64, keep func(*Quad) *Quad) *Quad {
	switch {
	case len(leaves) == 0:
		return nil
	case level == BlockLevel:
		return leaves[0].quad
	}
	var quarters [4]*Quad
	for i := range quarters {
		n := 0
		for j, leaf := range leaves {
			x, y := uint64(leaf.corner.X-rootCorner), uint64(leaf.corner.Y-rootCorner)
			if int(x>>(level-1)&1|y>>(level-1)&1<<1) == i {
				leaves[n], leaves[j] = leaf, leaves[n]
				n++
			}
		}
		quarters[i], leaves = assemble(leaves[:n], level-1, rootCorner, keep), leaves[n:]
	}
	return keep(Join(quarters))
}

// SnapshotBytes is about the most memory that cells filling the box can take, with so many layers.
func SnapshotBytes(box Box, layers int) int64 {
	if box.Empty() {
		return 0
	}
	first, last := blockCorner(box.Min), blockCorner(box.Max.Sub(Point{1, 1, 1}))
	across, down := last.X/BlockSide-first.X/BlockSide+1, last.Y/BlockSide-first.Y/BlockSide+1
	return product(Size{across, down, box.Size().D}.Volume(), int64(layers)*layerBytes+nodeBytes)
}
