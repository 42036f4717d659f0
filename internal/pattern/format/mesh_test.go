package format

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

type facet [3][3]float32

func meshFile(t *testing.T, name, rule string, cells *life.Cells) ([]byte, error) {
	var out bytes.Buffer
	series := Series{Law: testkit.Law(rule, 0), Count: 1, Frames: Frame{Cells: cells}.alone}
	_, err := testkit.Must(Named(name)).Write(t.Context(), &out, series)
	return out.Bytes(), err
}

func facetsOfSTL(data []byte) (facets []facet) {
	records := make([]struct {
		Normal  [3]float32
		Corners facet
		Spare   uint16
	}, binary.LittleEndian.Uint32(data[80:]))
	testkit.Must(binary.Decode(data[84:], binary.LittleEndian, records))
	for _, record := range records {
		facets = append(facets, record.Corners)
	}
	return facets
}

// facetsOfGLB turns them upright as Blender does, and counts the materials.
func facetsOfGLB(t *testing.T, data []byte) (facets []facet, materials int) {
	var scene gltf
	end := 20 + int(binary.LittleEndian.Uint32(data[12:]))
	err := json.Unmarshal(data[20:end], &scene)
	if err != nil || int(binary.LittleEndian.Uint32(data[8:])) != len(data) {
		t.Fatalf("the file is not as long as it says, or %v", err)
	}
	stored := func(accessor int) []byte {
		return data[end+8+scene.BufferViews[scene.Accessors[accessor].BufferView]["byteOffset"]:]
	}
	for _, part := range scene.Meshes[0].Primitives {
		vertices := make([][3]float32, scene.Accessors[part.Attributes["POSITION"]].Count)
		triangles := make([][3]uint32, scene.Accessors[part.Indices].Count/3)
		testkit.Must(binary.Decode(stored(part.Attributes["POSITION"]), binary.LittleEndian, vertices))
		testkit.Must(binary.Decode(stored(part.Indices), binary.LittleEndian, triangles))
		for _, triangle := range triangles {
			var f facet
			for i, index := range triangle {
				f[i] = [3]float32{vertices[index][0], -vertices[index][2], vertices[index][1]}
			}
			facets = append(facets, f)
		}
	}
	return facets, len(scene.Materials)
}

// A skin is closed if each edge is gone along as often one way as the other. Its volume is positive if it faces out.
func TestMeshesAreClosedAndHoldTheirCells(t *testing.T) {
	for rule, cellVolume := range map[string]float64{
		"B3/S23": 1, "4555": 1, "B2/S34H": math.Sqrt(3) / 2, "R1,S,B,NL": math.Sqrt(3), "4633H": math.Sqrt(0.5),
	} {
		size := life.Size{W: 9, H: 7, D: 5 * int64(testkit.Law(rule, 0).Dimensions()-2)}
		cells := testkit.Must(life.Soup{Size: size, Seed: 1, Density: 0.5}.Cells(life.Space{},
			0))
		facets := facetsOfSTL(testkit.Must(meshFile(t, "stl", rule, cells)))
		edges, volume := map[[2][3]float32]int{}, 0.0
		for _, f := range facets {
			for i := range 3 {
				j, k := (i+1)%3, (i+2)%3
				edges[[2][3]float32{f[i], f[j]}]++
				volume += float64(f[0][i]*(f[1][j]*f[2][k]-f[1][k]*f[2][j])) / 6
			}
		}
		for edge, times := range edges {
			if edges[[2][3]float32{edge[1], edge[0]}] != times {
				t.Fatalf("%s: the skin is open along %v", rule, edge)
			}
		}
		if want := cellVolume * float64(cells.Population()); math.Abs(volume-want) > 0.01 {
			t.Errorf("%s: the volume is %v, want %v", rule, volume, want)
		}
		if same, _ := facetsOfGLB(t, testkit.Must(meshFile(t, "gltf", rule, cells))); !slices.Equal(same, facets) {
			t.Errorf("%s: glTF and STL differ", rule)
		}
	}
}

func TestAMeshKeepsItsCoordinatesAndHasNoInnerFaces(t *testing.T) {
	var b life.Builder
	b.Set(life.Point{X: 1, Y: 2, Z: 3}, 1)
	b.Set(life.Point{X: 1, Y: 3, Z: 3}, 2)
	facets, materials := facetsOfGLB(t, testkit.Must(meshFile(t, "glb", "3D4/4/5", testkit.Must(b.Cells()))))
	var corners [][3]float32
	for _, f := range facets {
		corners = append(corners, f[:]...)
	}
	low, high := extent(corners)
	if low != [3]float32{0.5, 1.5, 2.5} || high != [3]float32{1.5, 3.5, 3.5} || len(facets) != 20 || materials != 2 {
		t.Errorf("%d triangles in %d materials span %v to %v", len(facets), materials, low, high)
	}
}

// Cells along x, y and z from the origin, each in a state of its own, have a positive triple product.
func TestAMeshIsRightHanded(t *testing.T) {
	var b life.Builder
	for i, p := range []life.Point{{X: 3}, {Y: 3}, {Z: 3}} {
		b.Set(p, uint8(i+1))
	}
	cells := testkit.Must(b.Cells())
	for _, rule := range []string{"3D4/4/5", "3D4/4/5H"} {
		facets := facetsOfSTL(testkit.Must(meshFile(t, "stl", rule, cells)))
		var arms [3][3]float32
		for i, f := range facets {
			for axis := range 3 {
				arms[3*i/len(facets)][axis] += f[0][axis] + f[1][axis] + f[2][axis]
			}
		}
		n := normal([3]float32{}, arms[0], arms[1])
		if n[0]*arms[2][0]+n[1]*arms[2][1]+n[2]*arms[2][2] <= 0 {
			t.Errorf("%s: the axes lie along %v", rule, arms)
		}
	}
}

func TestAFlatMeshReadsAsABoardFromAbove(t *testing.T) {
	corner := facetsOfSTL(testkit.Must(meshFile(t, "stl", "B3/S23", testkit.Cells(life.Point{X: 2, Y: 5}))))[0][0]
	if corner[0] < 1 || corner[1] > -4 {
		t.Errorf("the cell (2,5) has a corner at %v", corner)
	}
}

func TestWhatAMeshCannotHold(t *testing.T) {
	for want, cells := range map[string]*life.Cells{
		"has no cells":  nil,
		"cells a side,": testkit.Cells(life.Point{}, life.Point{X: 1 << 20}),
	} {
		_, err := meshFile(t, "stl", "B3/S23", cells)
		if !errors.Is(err, ErrUnfit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	far := facetsOfSTL(testkit.Must(meshFile(t, "stl", "B3/S23", testkit.Cells(life.Point{X: 1 << 50}))))
	near := facetsOfSTL(testkit.Must(meshFile(t, "stl", "B3/S23", testkit.Cells(life.Point{}))))
	if !slices.Equal(far, near) {
		t.Error("a far cell is not moved to the origin")
	}
}
