package life

import (
	"errors"
	"fmt"
)

const (
	// ballRadius is the radius of every ball, in the units in which a hollow soup is worked out.
	ballRadius = 1024
	// maxHollowSide keeps that arithmetic far from overflow.
	maxHollowSide = 1 << 30
)

// A hollowBall is a soup cut down to a ball, less a smaller ball that is off its centre.
type hollowBall struct {
	Soup
	hole       Point
	holeRadius int64
}

func (s Soup) validateHollow() error {
	switch {
	case s.Count > 0:
		return errors.New("a hollow soup has a density, and no count of cells")
	case max(s.Size.W, s.Size.H, s.Size.D) > maxHollowSide:
		return fmt.Errorf("a hollow soup has sides of at most 2^30, not %s", s.Size)
	}
	return nil
}

// ball follows the recipe that is given with [Soup.Hollow].
func (s Soup) ball() hollowBall {
	state := uint64(s.Seed)
	draw := func() uint64 {
		state += splitMixStep
		return splitMix(state)
	}
	ball := hollowBall{Soup: s}
	shrink := int64(draw() % 1024)
	shrunk := func(side int64) int64 { return side - (side/2+1)*shrink/1024 }
	ball.Size = Size{shrunk(s.Size.W), shrunk(s.Size.H), shrunk(s.Size.D)}
	ball.holeRadius = 384 + int64(draw()%513)
	var hole [3]int64
	for axis := range hole {
		offset := int64(draw()%1025) - 512
		if axis >= s.Mirror && axis < s.Size.Dimensions() {
			hole[axis] = offset
		}
	}
	ball.hole, ball.Seed = pointOf(hole), int64(draw()>>1)
	return ball
}

// boxWithin puts the ball in the middle of a box.
func (h hollowBall) boxWithin(box Box) Box {
	room, size := box.Size(), h.Size.At(Point{}).Size()
	return size.At(box.Min.Add(Point{(room.W - size.W) / 2, (room.H - size.H) / 2, (room.D - size.D) / 2}))
}

func (h hollowBall) shellDrawer() drawer {
	solid := h.plainDrawer()
	return func(p Point, rows []uint64) {
		solid(p, rows)
		for y := range rows {
			rows[y] &= h.shell(p.Add(Point{Y: int64(y)}))
		}
	}
}

// shell has a bit for each of up to 64 cells, from p rightwards, that is in the ball and not in its hole.
func (h hollowBall) shell(p Point) (word uint64) {
	scaled := func(i, side int64) int64 { return (2*i + 1 - side) * ballRadius / side }
	at := Point{Y: scaled(p.Y, h.Size.H), Z: scaled(p.Z, max(h.Size.D, 1))}
	for bit := range min(64, h.Size.W-p.X) {
		at.X = scaled(p.X+bit, h.Size.W)
		if at.Squared() <= ballRadius*ballRadius && at.Sub(h.hole).Squared() > h.holeRadius*h.holeRadius {
			word |= 1 << bit
		}
	}
	return word
}
