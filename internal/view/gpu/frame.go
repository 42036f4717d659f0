// Package gpu turns pictures into work for a graphics card, which OpenGL 3.3 and WebGL 2 carry out alike.
// A picture is drawn in layers:
//
//	triangles    the floor, the grid and the far edges of the world
//	cells        a board from a texture of tones; or a volume, by casting a ray from each pixel
//	             through its bits; or a sparse volume, as a point sprite for each cell
//	triangles    the near edges, the marks on cells, and the panels
//
// No mesh is built, so a frame costs about the same however many cells are alive.
package gpu

import (
	"embed"
	"strings"
	"unsafe"

	"lifelab/internal/input/lazy"
	"lifelab/internal/view/scene"
)

// A Frame is the work of drawing one picture. Its colours come multiplied by their opacity.
// It shares memory with the picture, so it is good for only as long.
type Frame struct {
	Width, Height int
	// Backdrop fills the frame before any pass.
	Backdrop [4]float32
	// Programs and Textures are those that no earlier frame has brought.
	Programs []Program `json:",omitempty"`
	Textures []Texture `json:",omitempty"`
	Passes   []Pass
	// Follows marks a frame that starts from what earlier ones kept.
	Follows bool
}

// A Program is a pair of shaders.
type Program struct {
	Name, Vertex, Fragment string
	// Attributes has the number of values in each attribute of a vertex.
	// With none, the program draws three vertices, which cover the frame.
	Attributes []int `json:",omitempty"`
	// Points are opaque, and hide each other by depth. Other programs blend triangles, in order.
	Points bool
}

// A Texture has a unit of its own, and is read without filtering.
type Texture struct {
	Unit, Width, Height int
	Layout
	Data []byte `json:"-"`
}

// A Layout is how texels are stored, in OpenGL's numbers.
type Layout struct{ Internal, Format, Type uint32 }

var (
	coverage = Layout{0x8229, 0x1903, 0x1401} // R8, RED, UNSIGNED_BYTE
	colours  = Layout{0x8058, 0x1908, 0x1401} // RGBA8, RGBA, UNSIGNED_BYTE
	octets   = Layout{0x8232, 0x8d94, 0x1401} // R8UI, RED_INTEGER, UNSIGNED_BYTE
	words    = Layout{0x8236, 0x8d94, 0x1405} // R32UI, RED_INTEGER, UNSIGNED_INT
)

// The textures' units. The painter itself fills Still, for a pass that keeps.
const (
	Still = iota
	atlasUnit
	paletteUnit
	tonesUnit
	bitsUnit
	clearanceUnit
	Units
)

// A Pass is one run of a program.
type Pass struct {
	Program string
	// Clip is the x, y, width and height, from the bottom left, of all that the pass may change.
	Clip [4]int
	// Wipe fills the clip with the backdrop first. Keep copies the whole frame to Still afterwards.
	Wipe, Keep bool `json:",omitempty"`
	// Ints and Floats are uniforms, which the program need not use. Nine floats are a matrix.
	Ints   map[string]int
	Floats map[string][]float64
	// Vertices are 32-bit floats, and Layer names the part of the picture that they are.
	Layer    string `json:",omitempty"`
	Vertices []byte `json:"-"`
}

func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// A Dialect is the lines that open a shader.
type Dialect string

const (
	OpenGL Dialect = "#version 330 core\n"
	WebGL  Dialect = "#version 300 es\nprecision highp float;\nprecision highp int;\n" +
		"precision highp sampler2D;\nprecision highp usampler2D;\n"
)

//go:embed shaders
var shaders embed.FS

// source joins files under shaders/, whose names are parted by spaces.
func (d Dialect) source(defines, files string) string {
	source := string(d) + defines
	for file := range strings.FieldsSeq("common.glsl " + files) {
		text, _ := shaders.ReadFile("shaders/" + file) // they are compiled in
		source += string(text)
	}
	return source
}

var softwareRenderer = lazy.Regexp(`(?i)llvmpipe|softpipe|swrast|software|swiftshader|basic render`)

// Moving is the quality that a renderer of this name can keep up during play.
func Moving(renderer string) scene.Quality {
	if softwareRenderer.MatchString(renderer) {
		return scene.Draft
	}
	return scene.Shadowed
}
