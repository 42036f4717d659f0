package measure

import (
	"context"
	"math/bits"

	"lifelab/internal/engine/pool"
	"lifelab/life"
)

// The Shannon entropy of which cells are occupied in a 2×2 or 2×2×2 window, one starting at every cell.
func init() {
	define(definition{names: []string{"entropy"}, take: entropy, needsBounds: true, room: entropyRoom})
}

// padded is the world, and what its windows see past the high end of each axis.
func padded(space life.Space) life.Box {
	box := space.Box()
	box.Max = box.Max.Add(life.Point{X: 1, Y: 1, Z: int64(space.Size().Dimensions() - 2)})
	return box
}

func entropyRoom(_ life.Law, space life.Space) float64 {
	size := padded(space).Size()
	return float64(size.W/64+1) * 8 * float64(size.H) * float64(size.D)
}

func entropy(_ context.Context, s Scene) ([]float64, error) {
	if err := s.afford(entropyRoom(s.Law, s.Space)); err != nil {
		return nil, err
	}
	r := life.NewRaster(padded(s.Space), 1)
	eachOccupied(s, func(corner life.Point, rows []uint64) bool {
		r.AddRows(corner, 0, rows)
		return true
	})
	fillPadding(r, s.Space)
	if s.Space.Size().Dimensions() == 2 {
		return []float64{entropyOf(countWindows[squareWindows](s, r))}, nil
	}
	return []float64{entropyOf(countWindows[cubeWindows](s, r))}, nil
}

// fillPadding copies in what is seen one cell past the high end of each axis.
func fillPadding(r *life.Raster, space life.Space) {
	world, words := space.Box(), r.Layers[0]
	width := space.Size().W
	if space.Twisted() {
		for p := world.Min; p.Y < world.Max.Y; p.Y++ {
			fillCells(r, space, p, width)
		}
		fillCells(r, space, life.Point{X: world.Min.X, Y: world.Max.Y}, 0)
		return
	}
	for i, wraps := 0, space.Wraps(0); wraps && i < len(words); i += r.Stride {
		words[i+r.Stride-1] |= words[i] & 1 << (width & 63)
	}
	for z, wraps := world.Min.Z, space.Wraps(1); wraps && z < world.Max.Z; z++ {
		copy(r.Row(0, world.Max.Y, z), r.Row(0, world.Min.Y, z))
	}
	if space.Wraps(2) {
		copy(words[r.Stride*int((space.Size().H+1)*space.Size().D):], words)
	}
}

// fillCells fills a row one cell at a time, from some way along it.
func fillCells(r *life.Raster, space life.Space, start life.Point, x int64) {
	for row := r.Row(0, start.Y, start.Z); start.X+x < r.Box.Max.X; x++ {
		if from, found := space.Locate(start.Add(life.Point{X: x})); found {
			row[x/64] |= uint64(r.At(from)) << (x % 64)
		}
	}
}

// A histogram counts the kinds of window.
type histogram[T any] interface {
	*T
	// add counts those that start in the first columns of a raster's row. It may leave out empty ones.
	// The row is where the words start, and the others that it needs lie so many words on.
	add(words []uint64, down, back, columns int)
	// kinds returns the count of each, but for the first, which is the empty one.
	kinds() []uint64
}

func countWindows[T any, H histogram[T]](s Scene, r *life.Raster) []uint64 {
	const taskRows = 64
	size, words := s.Space.Box().Size(), r.Layers[0]
	height, bands := int(size.H), int(size.H+taskRows-1)/taskRows
	parts := make([]T, s.threadsIn(r.Box))
	pool.New(len(parts)).Run(bands*int(size.D), func(worker, task int) {
		top, z := task%bands*taskRows, task/bands
		for y := top; y < min(top+taskRows, height); y++ {
			H(&parts[worker]).add(words[(z*(height+1)+y)*r.Stride:], r.Stride, (height+1)*r.Stride, int(size.W))
		}
	})
	kinds := H(&parts[0]).kinds()
	for i := 1; i < len(parts); i++ {
		for kind, n := range H(&parts[i]).kinds() {
			kinds[kind] += n
		}
	}
	kinds[0] = uint64(size.Volume())
	for _, n := range kinds[1:] {
		kinds[0] -= n
	}
	return kinds
}

func entropyOf(kinds []uint64) float64 {
	var total uint64
	for _, n := range kinds {
		total += n
	}
	sum, ofTotal := 0.0, log2(total)
	for _, n := range kinds {
		if n != 0 {
			sum += float64(float64(n) * float64(ofTotal-log2(n))) // the conversion forbids a fused multiply-add
		}
	}
	return sum / float64(total) / (1 << logFraction)
}

const logFraction = 57

// log2 is in fixed point, a bit for each squaring. The last bit of math.Log2 depends on the processor.
func log2(n uint64) uint64 {
	log, mantissa := uint64(bits.Len64(n)-1), n<<bits.LeadingZeros64(n)
	for range logFraction {
		high, low := bits.Mul64(mantissa, mantissa)
		short := ^high >> 63 // a branch on it would be a guess
		log, mantissa = log<<1|high>>63, high<<short|low>>63&short
	}
	return log
}
