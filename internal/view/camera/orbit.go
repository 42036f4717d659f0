package camera

import (
	"image"
	"math"
)

const (
	// focalRatio is the focal length over the viewport's height: a field of view of about 30°.
	focalRatio = 1.9
	// near is the least depth at which anything is seen.
	near = 0.05

	DefaultYaw, DefaultPitch = 32.0, 24.0
)

// An Orbit looks at a target from a distance, with z up. At a yaw of 0 and a pitch of 90 it sees
// x growing right and y down, as on a board.
type Orbit struct {
	Viewport image.Rectangle
	Target   Vec
	Distance float64
	// Yaw and Pitch are in degrees.
	Yaw, Pitch float64
}

// Turn moves the eye around the target.
func (o *Orbit) Turn(yaw, pitch float64) {
	o.Yaw, o.Pitch = math.Mod(o.Yaw+yaw, 360), min(max(o.Pitch+pitch, -90), 90)
}

// Pan drags the target by so many pixels.
func (o *Orbit) Pan(dx, dy float64) {
	lens := o.Lens()
	o.Target = o.Target.Sub(lens.Right.Times(dx).Add(lens.Down.Times(dy)).Times(o.Distance / lens.Focal))
}

// Zoom magnifies by a factor.
func (o *Orbit) Zoom(factor float64) { o.Distance = min(max(o.Distance/factor, 2), 1e20) }

// Face looks straight along an axis.
func (o *Orbit) Face(axis int) {
	o.Yaw, o.Pitch = [...]float64{90, 0, 0}[axis], [...]float64{0, 0, 90}[axis]
}

// Fit frames a box as closely as the present direction allows.
func (o *Orbit) Fit(box Box) {
	const fill = 0.94
	o.Target, o.Distance = box.Centre(), 2
	lens := o.Lens()
	// reach is how far the box pokes through a side of the view from an eye at the target.
	reach := func(side Vec, slope float64) float64 {
		furthest := math.Inf(-1)
		for i := range 8 {
			furthest = max(furthest, box.Corner(i).Sub(o.Target).Dot(side.Sub(lens.Forward.Times(slope))))
		}
		return furthest
	}
	across, down := fill*float64(o.Viewport.Dx())/2/lens.Focal, fill*float64(o.Viewport.Dy())/2/lens.Focal
	top, bottom := reach(lens.Down.Times(-1), down), reach(lens.Down, down)
	// Perspective makes the near corner hang low. Moving along z evens that out, and keeps the
	// target over the box's middle; from overhead there is nothing to even out.
	if lens.Down[2] < -0.3 {
		o.Target[2] += (bottom - top) / 2 / lens.Down[2]
		top, bottom = reach(lens.Down.Times(-1), down), reach(lens.Down, down)
	}
	o.Distance = max(o.Distance, max(top, bottom)/down, max(reach(lens.Right.Times(-1), across), reach(lens.Right, across))/across)
}

// Lens returns the projection that the orbit stands for.
func (o *Orbit) Lens() Lens {
	sinYaw, cosYaw := math.Sincos(o.Yaw * math.Pi / 180)
	sinPitch, cosPitch := math.Sincos(o.Pitch * math.Pi / 180)
	forward := Vec{-sinYaw * cosPitch, -cosYaw * cosPitch, -sinPitch}
	return Lens{
		Eye:     o.Target.Sub(forward.Times(o.Distance)),
		Right:   Vec{cosYaw, -sinYaw, 0},
		Down:    Vec{sinYaw * sinPitch, cosYaw * sinPitch, -cosPitch},
		Forward: forward,
		Focal:   focalRatio * float64(o.Viewport.Dy()),
		Centre:  centre(o.Viewport),
	}
}

func centre(r image.Rectangle) Pixel {
	return Pixel{float64(r.Min.X + r.Dx()/2), float64(r.Min.Y + r.Dy()/2)}
}

// A Lens is a perspective projection.
type Lens struct {
	Eye, Right, Down, Forward Vec
	// Focal is the size in pixels of a cell at a depth of 1.
	Focal  float64
	Centre Pixel
}

// Depth is how far v lies ahead of the eye.
func (l *Lens) Depth(v Vec) float64 { return v.Sub(l.Eye).Dot(l.Forward) }

// Depths returns the depths of a box's nearest and furthest corners.
func (l *Lens) Depths(box Box) (nearest, furthest float64) {
	nearest, furthest = math.Inf(1), math.Inf(-1)
	for i := range 8 {
		depth := l.Depth(box.Corner(i))
		nearest, furthest = min(nearest, depth), max(furthest, depth)
	}
	return nearest, furthest
}

// Project returns where v is seen, unless it is behind the eye.
func (l *Lens) Project(v Vec) (Pixel, bool) {
	v = v.Sub(l.Eye)
	depth := v.Dot(l.Forward)
	if depth < near/2 {
		return Pixel{}, false
	}
	return Pixel{l.Centre.X + v.Dot(l.Right)*l.Focal/depth, l.Centre.Y + v.Dot(l.Down)*l.Focal/depth}, true
}

// Outline projects the part of a convex polygon, or of a line, that lies ahead of the eye.
func (l *Lens) Outline(corners ...Vec) []Pixel {
	outline := make([]Pixel, 0, len(corners)+1)
	add := func(v Vec) {
		if p, seen := l.Project(v); seen {
			outline = append(outline, p)
		}
	}
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		depthA, depthB := l.Depth(a), l.Depth(b)
		if depthA >= near {
			add(a)
		}
		if (depthA < near) != (depthB < near) && (len(corners) > 2 || i == 0) {
			add(a.Towards(b, (near-depthA)/(depthB-depthA)))
		}
	}
	return outline
}

// Pierce returns where the ray through a pixel meets the plane at a position on an axis.
func (l *Lens) Pierce(p Pixel, axis int, position float64) (Vec, bool) {
	ray := l.Forward.Add(l.Right.Times((p.X - l.Centre.X) / l.Focal)).Add(l.Down.Times((p.Y - l.Centre.Y) / l.Focal))
	depth := (position - l.Eye[axis]) / ray[axis]
	if !(depth > near && depth < math.MaxFloat32) {
		return Vec{}, false
	}
	return l.Eye.Add(ray.Times(depth)).With(axis, position), true
}

// Cover returns the part of a viewport in which a box may be seen.
func (l *Lens) Cover(box Box, viewport image.Rectangle) image.Rectangle {
	var cover image.Rectangle
	for i := range 8 {
		p, seen := l.Project(box.Corner(i))
		if !seen {
			return viewport
		}
		x, y := int(min(max(p.X, -1e6), 1e6)), int(min(max(p.Y, -1e6), 1e6))
		cover = cover.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	return cover.Intersect(viewport)
}
