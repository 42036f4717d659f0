package scene

import (
	"image"
	"math"

	"lifelab/internal/view/camera"
	"lifelab/life"
)

// MaxCubes is the most cells that are drawn one by one.
const MaxCubes = 400_000

// A Cube is one cell of a sparse volume.
type Cube struct {
	At life.Point
	// Around has bit x + 3y + 9z set if there is a cell at the offset (x-1, y-1, z-1).
	Around uint32
	Tone   uint8
}

// Sparse reports whether cells are few for their bounds, so that rays would travel far.
func Sparse(cells *life.Cells) bool {
	return cells.Population() <= MaxCubes && cells.Population() < cells.Bounds().Size().Volume()/40
}

// NewCubes lists the cells. ByBirth needs the cells of the generation before.
func NewCubes(cells, before *life.Cells, colouring Colouring) []Cube {
	occupied := map[life.Point]*life.Layer{}
	for block := range cells.Blocks() {
		if occupied[block.Corner] = &block.Layers[0]; len(block.Layers) > 1 {
			union := block.Occupied()
			occupied[block.Corner] = &union
		}
	}
	cubes := make([]Cube, 0, cells.Population())
	for block := range cells.Blocks() {
		var near surroundings
		for i := range int64(len(near)) {
			offset := life.Point{X: (i%3 - 1) * life.BlockSide, Y: (i/3%3 - 1) * life.BlockSide, Z: i/9 - 1}
			near[i] = occupied[block.Corner.Add(offset)]
		}
		earlier := blockAt(before, block.Corner)
		eachCell(*occupied[block.Corner], func(x, y int) {
			at := block.Corner.Add(life.Point{X: int64(x), Y: int64(y)})
			cubes = append(cubes, Cube{at, near.around(x, y), colouring.tone(block.State(x, y), earlier.State(x, y))})
		})
	}
	return cubes
}

// surroundings are a block and those that touch it, in the order of Cube.Around.
type surroundings [27]*life.Layer

func (s *surroundings) around(x, y int) (mask uint32) {
	row := func(block, y int) uint64 {
		if s[block] == nil {
			return 0
		}
		return s[block][y&(life.BlockSide-1)]
	}
	for i := range 9 {
		y := y + i%3 - 1
		middle := i/3*9 + (y>>life.BlockLevel+1)*3 + 1
		var three uint64
		switch x {
		case 0:
			three = row(middle, y)<<1 | row(middle-1, y)>>63
		case life.BlockSide - 1:
			three = row(middle, y)>>62 | row(middle+1, y)<<2
		default:
			three = row(middle, y) >> (x - 1)
		}
		mask |= uint32(three&7) << (3 * i)
	}
	return mask
}

// SpriteStride is the number of values in a sprite: its middle and side in pixels, and its depth
// from 0 to 1; its cube's middle, from the eye, and half side; and the low and high bits of Around,
// and the tone.
const SpriteStride = 11

// maxSprite is a side that every driver can draw as one point.
const maxSprite = 62

// Sprites appends squares of the screen that together cover each cube.
func Sprites(sprites []float32, cubes []Cube, lens camera.Lens, viewport image.Rectangle) []float32 {
	left, top, right, bottom := float64(viewport.Min.X), float64(viewport.Min.Y), float64(viewport.Max.X), float64(viewport.Max.Y)
	from, furthest := len(sprites), 1.0
	for _, cube := range cubes {
		v := camera.Corner(cube.At).Sub(lens.Eye).Add(camera.Vec{0.5, 0.5, 0.5})
		depth := v.Dot(lens.Forward)
		if depth < 1 {
			continue
		}
		half := max(0.5, 0.7*depth/lens.Focal) // however far, a cell covers a pixel
		x, y := v.Dot(lens.Right)/depth, v.Dot(lens.Down)/depth
		scale := half * lens.Focal / (depth - half*taxicab(lens.Forward))
		reachX, reachY := scale*taxicab(lens.Right.Sub(lens.Forward.Times(x))), scale*taxicab(lens.Down.Sub(lens.Forward.Times(y)))
		x, y = lens.Centre.X+x*lens.Focal, lens.Centre.Y+y*lens.Focal
		x0, y0 := math.Round(max(x-reachX, left)), math.Round(max(y-reachY, top))
		x1, y1 := math.Round(min(x+reachX, right)), math.Round(min(y+reachY, bottom))
		// Along any ray, cells of a grid come in the order of their taxicab distance from the eye.
		order := taxicab(v)
		furthest = max(furthest, order)
		side := min(max(x1-x0, y1-y0), maxSprite)
		for y := y0; y < y1; y += side {
			for x := x0; x < x1; x += side {
				// A point whose middle is outside the viewport may be dropped whole.
				sprites = append(sprites, float32(min(x+side/2, right-side/2)), float32(min(y+side/2, bottom-side/2)),
					float32(side), float32(order), float32(v[0]), float32(v[1]), float32(v[2]), float32(half),
					float32(cube.Around&0xffff), float32(cube.Around>>16), float32(cube.Tone))
			}
		}
	}
	for i := from + 3; i < len(sprites); i += SpriteStride {
		sprites[i] *= float32(0.99 / furthest)
	}
	return sprites
}

// Specks appends the middle of each cell, from the eye, and its tone.
func Specks(specks []float32, cells, before *life.Cells, colouring Colouring, eye camera.Vec) []float32 {
	for block := range cells.Blocks() {
		earlier := blockAt(before, block.Corner)
		middle := camera.Corner(block.Corner).Sub(eye).Add(camera.Vec{0.5, 0.5, 0.5})
		eachCell(block.Occupied(), func(x, y int) {
			specks = append(specks, float32(middle[0]+float64(x)), float32(middle[1]+float64(y)), float32(middle[2]),
				float32(colouring.tone(block.State(x, y), earlier.State(x, y))))
		})
	}
	return specks
}

func taxicab(v camera.Vec) float64 { return math.Abs(v[0]) + math.Abs(v[1]) + math.Abs(v[2]) }
