package camera

import (
	"image"
	"math"

	"lifelab/life"
)

// The limits of a Flat's scale. At the least, 256 pixels span every possible cell.
const (
	minScale = 1.0 / (1 << 55)
	maxScale = 256
)

// A Flat looks at a board from above. It is exact anywhere that a cell may be.
type Flat struct {
	Viewport image.Rectangle
	// scale is in pixels a cell: a whole number or a power of a half, so that cells are all alike.
	scale float64
	// The middle of the viewport lies within the cell anchor, at offset.
	anchor life.Point
	offset Pixel
}

// Scale is the side of a cell in pixels.
func (f *Flat) Scale() float64 { return max(f.scale, minScale) }

func snap(scale float64) float64 {
	if scale >= 1 {
		return math.Floor(min(scale, maxScale))
	}
	return math.Exp2(math.Floor(math.Log2(max(scale, minScale))))
}

// Fit shows the whole of a box, with cells no larger than so many pixels.
func (f *Flat) Fit(box life.Box, largest float64) {
	const fill = 0.94
	size := box.Size()
	across, down := float64(f.Viewport.Dx())/float64(max(size.W, 1)), float64(f.Viewport.Dy())/float64(max(size.H, 1))
	f.scale = snap(min(fill*min(across, down), largest))
	f.anchor = life.Point{X: box.Min.X + size.W/2, Y: box.Min.Y + size.H/2}
	f.offset = Pixel{float64(size.W%2) / 2, float64(size.H%2) / 2}
}

// Pan drags the board by so many pixels.
func (f *Flat) Pan(dx, dy float64) {
	x, y := f.offset.X-dx/f.Scale(), f.offset.Y-dy/f.Scale()
	f.anchor = life.Point{X: move(f.anchor.X, x), Y: move(f.anchor.Y, y)}
	f.offset = Pixel{x - math.Floor(x), y - math.Floor(y)}
}

// move adds a distance, rounded down, to a coordinate, stopping at the limits.
func move(from int64, by float64) int64 {
	if math.Abs(by) >= life.Limit {
		return floor(float64(from) + by)
	}
	return min(max(from+floor(by), -life.Limit), life.Limit)
}

// Zoom magnifies by about a factor, and by at least one step, keeping what is at a pixel in place.
func (f *Flat) Zoom(factor float64, at Pixel) {
	scale := snap(f.Scale() * factor)
	if factor > 1 && scale == f.Scale() {
		scale = snap(min(scale+1, scale*2))
	}
	middle := centre(f.Viewport)
	f.Pan(middle.X-at.X, middle.Y-at.Y)
	f.scale = scale
	f.Pan(at.X-middle.X, at.Y-middle.Y)
}

// origin is the pixel at the anchor's corner.
func (f *Flat) origin() Pixel {
	middle := centre(f.Viewport)
	return Pixel{middle.X - math.Round(f.offset.X*f.Scale()), middle.Y - math.Round(f.offset.Y*f.Scale())}
}

// Project returns the pixel at a cell's top left corner.
func (f *Flat) Project(p life.Point) Pixel {
	origin := f.origin()
	return Pixel{origin.X + apart(f.anchor.X, p.X)*f.Scale(), origin.Y + apart(f.anchor.Y, p.Y)*f.Scale()}
}

func apart(from, to int64) float64 {
	if (from < 0) == (to < 0) {
		return float64(to - from)
	}
	return float64(to) - float64(from)
}

// CellAt returns the cell seen at a pixel.
func (f *Flat) CellAt(p Pixel) life.Point {
	origin := f.origin()
	return life.Point{X: move(f.anchor.X, (p.X-origin.X)/f.Scale()), Y: move(f.anchor.Y, (p.Y-origin.Y)/f.Scale())}
}

// Middle returns the cell in the middle of the viewport.
func (f *Flat) Middle() life.Point { return f.anchor }

// Visible returns the cells of which any part is seen.
func (f *Flat) Visible() life.Box {
	first := f.CellAt(Pixel{float64(f.Viewport.Min.X), float64(f.Viewport.Min.Y)})
	last := f.CellAt(Pixel{float64(f.Viewport.Max.X) - 1.0/1024, float64(f.Viewport.Max.Y) - 1.0/1024})
	return life.Box{Min: first, Max: last.Add(life.Point{X: 1, Y: 1, Z: 1})}
}

// Beyond counts the cells past the left, right, top and bottom of the viewport. One that is past
// a corner counts for both its sides.
func (f *Flat) Beyond(cells *life.Cells) (counts [4]int64) {
	visible, all := f.Visible(), life.Everywhere()
	sides := [...]life.Box{all, all, all, all}
	sides[0].Max.X, sides[1].Min.X = visible.Min.X, visible.Max.X
	sides[2].Max.Y, sides[3].Min.Y = visible.Min.Y, visible.Max.Y
	for i, side := range sides {
		counts[i] = cells.Crop(side).Population()
	}
	return counts
}
