package studio

import (
	"lifelab/internal/view/camera"
	"lifelab/life"
)

// A rod is cells, or a world, cut into pieces along their length. It has none unless they are long and thin.
type rod struct {
	pieces []life.Box
	// line goes from the first piece to the last.
	line camera.Vec
}

func (r rod) long() bool { return len(r.pieces) > 0 }

// rodOf cuts up a box. Where there are cells, each piece shrinks to those in it, so a slanting line is thin too.
func rodOf(box life.Box, cells *life.Cells) (r rod) {
	const cuts, shortest, slenderness = 8, 24, 3
	size, axis := camera.BoxOf(box).Size(), 0
	for k := range size {
		if size[k] > size[axis] {
			axis = k
		}
	}
	if size[axis] < shortest {
		return rod{}
	}
	from, to := *camera.Coordinate(&box.Min, axis), *camera.Coordinate(&box.Max, axis)
	length := to/cuts - from/cuts
	for i := range int64(cuts) {
		piece := box
		*camera.Coordinate(&piece.Min, axis) = from + i*length
		if i < cuts-1 {
			*camera.Coordinate(&piece.Max, axis) = from + (i+1)*length
		}
		if cells != nil {
			piece = cells.Crop(piece).Bounds()
		}
		if slenderness*camera.BoxOf(piece).Size().With(axis, 0).Length() > size[axis] {
			return rod{}
		}
		if !piece.Empty() {
			r.pieces = append(r.pieces, piece)
		}
	}
	r.line = camera.BoxOf(r.pieces[len(r.pieces)-1]).Centre().Sub(camera.BoxOf(r.pieces[0]).Centre())
	return r
}

// rod is that of a volume's world if the view holds the world, and otherwise that of its cells.
func (s *Studio) rod() rod {
	const mostToCut = 100_000
	switch cells := s.status.Frame.Cells; {
	case s.rule().Dimensions() == 2:
		return rod{}
	case s.walled() && !s.Follow && !s.config.Film.Strip:
		return rodOf(s.world().Box(), nil)
	case cells.Population() > mostToCut:
		return rodOf(cells.Bounds(), nil)
	default:
		return s.prepared.rod.get(cells, func() rod { return rodOf(cells.Bounds(), cells) })
	}
}

// turnBroadside turns the camera a part of the way to where long thin cells lie across the view.
func (s *Studio) turnBroadside(part float64) {
	if !s.Broadside || s.Cut == Slice {
		return
	}
	yaw, pitch := s.orbit.Yaw, s.orbit.Pitch
	switch r := s.rod(); {
	case r.long():
		yaw, pitch = s.orbit.Broadside(r.line)
	case s.unfitted:
		yaw, pitch = s.Yaw, s.Pitch
	}
	s.orbit.Turn(part*(yaw-s.orbit.Yaw), part*(pitch-s.orbit.Pitch))
}
