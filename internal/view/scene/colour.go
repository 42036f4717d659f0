// Package scene prepares cells for the shaders: a board as one tone for each square of the
// screen, and a volume as packed bits to cast rays through, or as a list of cubes if it is sparse.
package scene

import (
	"image/color"
	"math"
)

// A Colouring says what decides a cell's colour.
type Colouring uint8

const (
	// ByPosition goes by the distance from the middle of the world.
	ByPosition Colouring = iota
	// ByHeight goes by z, which in space-time is the generation.
	ByHeight
	ByState
	ByBirth
)

// Colourings names the colourings that can be chosen, in order.
var Colourings = []string{"position", "height", "state", "born"}

func (c Colouring) String() string { return Colourings[c] }

// The tones of ByBirth.
const (
	Survivor = 1 + iota
	Newborn
	Decaying
)

// tone returns the place in the palette of a cell that is not empty, for ByState and ByBirth.
func (c Colouring) tone(state, before uint8) uint8 {
	switch {
	case c != ByBirth:
		return state
	case state > 1:
		return Decaying
	case before == 0:
		return Newborn
	}
	return Survivor
}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	// Background is what distant cells fade into.
	Background = RGB(0x0d1018)
	// Alive is the colour of state 1.
	Alive = RGB(0x7fe3d4)

	spectrum = []color.NRGBA{RGB(0xff5470), RGB(0xff9a4d), RGB(0xffdf80), RGB(0x6fe3c0), RGB(0x38aef0), RGB(0x7d6df5)}
	embers   = []color.NRGBA{RGB(0xffd97a), RGB(0xff8a52), RGB(0xd9487f), RGB(0x6a45b8)}
	depths   = []color.NRGBA{RGB(0x2d62a8), RGB(0x359fc0), Alive, RGB(0xe6ffe9)}
)

// A Palette gives each tone its colour.
type Palette []color.NRGBA

// NewPalette returns the colours of a colouring, for a rule with so many states.
func NewPalette(colouring Colouring, states int) Palette {
	p := make(Palette, 256)
	for tone := range p {
		part := float64(tone) / 255
		switch colouring {
		case ByPosition:
			p[tone] = blend(spectrum, part)
		case ByHeight:
			p[tone] = blend(spectrum, 1-part)
		case ByState:
			if p[tone] = Alive; tone > 1 {
				p[tone] = blend(embers, (float64(tone)-1.5)/float64(max(states-2, 1)))
			}
		}
	}
	if colouring == ByBirth {
		p[Survivor], p[Newborn], p[Decaying] = RGB(0x4f9be8), RGB(0xffd166), RGB(0x7a55b8)
	}
	return p
}

// densityPalette is for a board too far off for single cells to be seen. The fullest square in
// view is the brightest.
func densityPalette(highest uint8) Palette {
	p := make(Palette, 256)
	for tone := range p {
		part := float64(tone) / float64(max(highest, 1))
		p[tone] = blend(depths, part*part)
	}
	return p
}

// blend returns the colour a part of the way along evenly spaced stops.
func blend(stops []color.NRGBA, part float64) color.NRGBA {
	at := min(max(part, 0), 1) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*(at-float64(i)))) }
	a, b := stops[i], stops[i+1]
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}
