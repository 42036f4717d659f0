package scene

import (
	"image"
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/internal/view/camera"
	"lifelab/life"
)

// scatter returns cells of three states, in a box that crosses the edges of blocks.
func scatter(seed uint64, size life.Size, n int) *life.Cells {
	random := rand.New(rand.NewPCG(seed, 0))
	var b life.Builder
	for range n {
		p := life.Point{X: random.Int64N(size.W), Y: random.Int64N(size.H), Z: random.Int64N(max(size.D, 1))}
		b.Set(p.Add(size.Centred().Min), uint8(1+random.IntN(3)))
	}
	return testkit.Must(b.Cells())
}

func wantTone(colouring Colouring, cells, before *life.Cells, p life.Point) uint8 {
	switch state := cells.At(p); {
	case colouring == ByState || state == 0:
		return state
	case state > 1:
		return Decaying
	case before.At(p) == 0:
		return Newborn
	}
	return Survivor
}

func TestEveryFormHasTheCellsAndTheirTones(t *testing.T) {
	size := life.Size{W: 140, H: 9, D: 4}
	cells, before := scatter(1, size, 2000), scatter(2, size, 2000)
	for _, colouring := range []Colouring{ByState, ByBirth} {
		v := NewVolume(cells, before, colouring)
		marks := life.Raster{Box: v.Box, Stride: v.Stride, Layers: [][]uint64{v.plane(0)}}
		tones := life.Raster{Box: v.Box, Stride: v.Stride, Layers: [][]uint64{v.plane(1), v.plane(2)}}
		for p := range testkit.Must(life.Soup{Size: size,
			Density: 1}.Cells(life.Torus(size), 0)).All() {
			want := wantTone(colouring, cells, before, p)
			if marks.At(p) != min(want, 1) || want != 0 && tones.At(p) != want {
				t.Fatalf("by %s, the volume has %d, %d at %s", colouring, marks.At(p), tones.At(p), p)
			}
		}
		cubes, specks := NewCubes(cells, before, colouring), Specks(nil, cells, before, colouring, camera.Lens{})
		if int64(len(cubes)) != cells.Population() || len(specks) != 4*len(cubes) {
			t.Fatalf("%d cubes and %d specks for %d cells", len(cubes), len(specks)/4, cells.Population())
		}
		for i, cube := range cubes {
			want := Cube{At: cube.At, Tone: wantTone(colouring, cells, before, cube.At)}
			for bit := range int64(27) {
				want.Around |= uint32(min(cells.At(cube.At.Add(life.Point{X: bit%3 - 1, Y: bit/3%3 - 1,
					Z: bit/9 - 1})), 1)) << bit
			}
			speck := specks[4*i:]
			if cube != want || (camera.Vec{float64(speck[0]), float64(speck[1]),
				float64(speck[2])}).Cell() != cube.At || uint8(speck[3]) != want.Tone {
				t.Fatalf("by %s, got %+v and %v, want %+v", colouring, cube, speck[:4], want)
			}
		}
	}
}

func TestClearanceIsTheDistanceToTheNearestCell(t *testing.T) {
	cells := scatter(3, life.Size{W: 600, H: 40, D: 30}, 9)
	v := NewVolume(cells, nil, ByPosition)
	width, height := int64(v.Bricks[0]), int64(v.Bricks[1])
	for i := range width * height * int64(v.Bricks[2]) {
		want := int64(maxClearance)
		for p := range cells.All() {
			p = p.Sub(v.Box.Min)
			dx, dy, dz := p.X/BrickSide-i%width, p.Y/BrickSide-i/width%height, p.Z/BrickSide-i/width/height
			want = min(want, max(dx, -dx, dy, -dy, dz, -dz))
		}
		if int64(v.Clearance[i]) != want {
			t.Fatalf("brick %d has %d, want %d", i, v.Clearance[i], want)
		}
	}
}

func TestABoardShowsEachCellAtEveryZoom(t *testing.T) {
	size := life.Size{W: 300, H: 200}
	cells, before := scatter(4, size, 400), scatter(5, size, 30_000)
	view := camera.Flat{Viewport: image.Rect(0, 10, 320, 210)}
	view.Fit(life.Size{W: 30, H: 30}.At(life.Point{X: 3}), 24)
	for range 70 {
		b := NewBoard(&view, cells, before, Paint{Colouring: ByBirth})
		lit := map[int]bool{}
		for p := range cells.Crop(view.Visible()).All() {
			at := view.Project(p)
			i := int((at.Y-b.Corner.Y)/b.Side)*b.Width + int((at.X-b.Corner.X)/b.Side)
			lit[i] = true
			wrong := b.Tones[i] == 0 || view.Scale() >= 1 && b.Tones[i] != wantTone(ByBirth, cells, before, p)
			if view.Scale() > 1e-9 && wrong {
				t.Fatalf("at a scale of %g, %s has tone %d", view.Scale(), p, b.Tones[i])
			}
		}
		squares := 0
		for _, tone := range b.Tones {
			squares += int(min(tone, 1))
		}
		if view.Scale() < 0.5 && (squares == 0 || squares > max(len(lit), 4)) {
			t.Fatalf("at a scale of %g, %d squares are lit for %d", view.Scale(), squares, len(lit))
		}
		view.Zoom(0.6, camera.Pixel{X: 160, Y: 110})
	}
}

func TestSpritesCoverTheirCubes(t *testing.T) {
	orbit := camera.Orbit{Viewport: image.Rect(0, 0, 400, 300), Yaw: 20, Pitch: 35}
	for _, orbit.Distance = range []float64{2.5, 4, 30, 200} {
		lens, covered := orbit.Lens(), image.NewAlpha(orbit.Viewport)
		sprites := Sprites(nil, []Cube{{}}, lens, orbit.Viewport)
		for ; len(sprites) > 0; sprites = sprites[SpriteStride:] {
			x, y, side := int(sprites[0]-sprites[2]/2), int(sprites[1]-sprites[2]/2), int(sprites[2])
			for i := range side * side {
				covered.Pix[covered.PixOffset(x+i%side, y+i/side)] = 1
			}
		}
		for corner := range 8 {
			at, _ := lens.Project(camera.Box{Min: camera.Vec{0.2, 0.2, 0.2},
				Max: camera.Vec{0.8, 0.8, 0.8}}.Corner(corner))
			if p := image.Pt(int(at.X), int(at.Y)); p.In(orbit.Viewport) && covered.AlphaAt(p.X, p.Y).A == 0 {
				t.Errorf("from %g away, %v is not covered", orbit.Distance, p)
			}
		}
	}
}

func TestStackPutsTimeAlongZ(t *testing.T) {
	got := Stack([]*life.Cells{testkit.Cells(life.Point{X: -70}), nil, testkit.Cells(life.Point{Y: 3})})
	if !got.Equal(testkit.Cells(life.Point{X: -70}, life.Point{Y: 3, Z: 2})) {
		t.Errorf("got cells at %s", got.Bounds())
	}
}

// Graphics cards hold textures of 16,384 a side.
func TestTheLargestVolumeFitsATexture(t *testing.T) {
	const planes, rowValues = 9, 4 // 256 states, and 64 cells with their margins
	size := life.Size{W: 64, H: 2048, D: 1024}
	values := planes * rowValues * int((size.H+2)*(size.D+2))
	if width := textureWidth(values); !FitsVolume(size.Centred()) || width > 16384 || values/width >= 16384 {
		t.Errorf("%d values are in rows of %d", values, width)
	}
}
