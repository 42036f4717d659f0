// Package paint draws a scene.Picture in plain Go, as the shaders draw it on a graphics card.
//
// The picture is cut into bands of rows, which the threads take in turn. A band gets all its layers while it is in the
// cache, and no pixel depends on another, so the image is the same on any number of threads.
//
// Each layer is the twin of a shader, and a test in package viewer holds the two together:
//
//	triangles.go          canvas.frag
//	board.go              board.frag
//	lens.go, light.go     solid.glsl
//	points.go             sprite.frag, speck.vert
//	volume.go, trace*.go  volume.frag
package paint

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"lifelab/internal/engine/pool"
	"lifelab/internal/sys/host"
	"lifelab/internal/view/scene"
)

const bandRows = 16

// A Painter draws one picture at a time, and keeps its memory for the next.
type Painter struct {
	// Threads is the most to use, or 0 for one on each core.
	Threads int

	image                 image.RGBA
	behind, marks, panels triangles
	points                points
	bands                 []band
}

// A layer draws its part of a band. Many bands are drawn at once.
type layer func(*band)

// Paint returns an image that is good until the next call.
func (p *Painter) Paint(ctx context.Context, picture *scene.Picture) (*image.RGBA, error) {
	size := picture.Size
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > scene.MaxPixels {
		const unfit = "cannot paint %dx%d pixels; a side may have from 1 to %d"
		return nil, fmt.Errorf(unfit, size.X, size.Y, scene.MaxPixels)
	}
	whole := image.Rectangle{Max: size}
	if p.image.Rect != whole {
		p.image = *image.NewRGBA(whole)
	}
	viewport, backdrop := picture.Viewport.Intersect(whole), pixelOf(picture.Backdrop.Colour())
	p.behind.load(&picture.Behind, viewport)
	p.marks.load(&picture.Marks, viewport)
	p.panels.load(&picture.Panels, whole)
	cells := p.cells(picture, viewport)

	count := bandsIn(size.Y)
	threads := min(cmp.Or(p.Threads, host.Cores()), count)
	p.bands = append(p.bands, make([]band, max(threads-len(p.bands), 0))...)
	pool.New(threads).Run(count, func(worker, number int) {
		if ctx.Err() != nil {
			return
		}
		b, rows := &p.bands[worker], whole.Intersect(image.Rect(0, number*bandRows, size.X, (number+1)*bandRows))
		b.image, b.number, b.clip = &p.image, number, rows
		b.clear(backdrop)
		if b.clip = rows.Intersect(viewport); !b.clip.Empty() {
			p.behind.paint(b)
			cells(b)
			p.marks.paint(b)
		}
		b.clip = rows
		p.panels.paint(b)
	})
	return &p.image, ctx.Err()
}

func (p *Painter) cells(picture *scene.Picture, viewport image.Rectangle) layer {
	switch solid := picture.Solid; {
	case picture.Board != nil:
		return newBoard(picture.Board).paint
	case solid == nil:
		return func(*band) {}
	case solid.Volume != nil:
		return newVolume(solid, viewport).paint
	default:
		return p.points.load(solid, viewport)
	}
}

func bandsIn(rows int) int { return (rows + bandRows - 1) / bandRows }

// bins list for each band the items that reach into it, in the order in which they were added.
type bins [][]int32

func (b *bins) reset(clip image.Rectangle) {
	*b = append(*b, make(bins, max(bandsIn(clip.Max.Y)-len(*b), 0))...)
	for i := range *b {
		(*b)[i] = (*b)[i][:0]
	}
}

// add takes the pixels of the clip that an item may cover.
func (b bins) add(item int, cover image.Rectangle) {
	for i := cover.Min.Y / bandRows; i < bandsIn(cover.Max.Y) && !cover.Empty(); i++ {
		b[i] = append(b[i], int32(item))
	}
}
