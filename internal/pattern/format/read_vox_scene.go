package format

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifelab/life"
)

// A voxScene is MagicaVoxel's graph of transforms, groups and shapes, whose root is node 0.
// Its axes are right-handed, as the lab's are, so they are taken as they stand.
type voxScene struct {
	models       []voxModel
	size         life.Size // of the next model
	nodes        map[int32]voxNode
	hiddenLayers map[int32]bool
	// hidden and animated say that something is left out.
	hidden, animated bool
}

// A voxNode places its children, which in a shape are models and otherwise nodes.
type voxNode struct {
	place           voxPlacement
	children        []int32
	layer           int32
	isShape, hidden bool
}

// A voxPlacement turns, and then moves.
type voxPlacement struct {
	turn life.Transform
	move life.Point
}

var unmoved = voxPlacement{turn: life.Identity()}

// within returns the placement of a child.
func (p voxPlacement) within(parent voxPlacement) voxPlacement {
	turned := parent.turn.Apply
	turn := life.Transform{X: turned(p.turn.X), Y: turned(p.turn.Y), Z: turned(p.turn.Z)}
	return voxPlacement{turn, turned(p.move).Add(parent.move)}
}

// cell returns where a voxel goes. A model turns about the low corner of its middle voxel.
func (p voxPlacement) cell(voxel life.Point, size life.Size) life.Point {
	low := voxel.Add(size.Centred().Min)
	a, b := p.turn.Apply(low), p.turn.Apply(low.Add(life.Point{X: 1, Y: 1, Z: 1}))
	return life.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)}.Add(p.move)
}

func (s *voxScene) add(name string, f *voxFields) {
	switch name {
	case "SIZE":
		s.size = life.Size{W: int64(f.number()), H: int64(f.number()), D: int64(f.number())}
	case "XYZI":
		s.models = append(s.models, voxModel{s.size, f.bytes(voxelBytes * int64(f.number()))})
		f.damaged = f.damaged || min(s.size.W, s.size.H, s.size.D) < 1
	case "LAYR":
		layer := f.number()
		s.hiddenLayers[layer] = f.dictionary()["_hidden"] == "1"
	case "nTRN", "nGRP", "nSHP":
		id := f.number()
		s.nodes[id] = s.readNode(name, f)
	}
}

func (s *voxScene) readNode(name string, f *voxFields) voxNode {
	node := voxNode{place: unmoved, layer: -1, isShape: name == "nSHP", hidden: f.dictionary()["_hidden"] == "1"}
	frames, first := 0, 0
	// earliest reads a frame, and reports whether it comes before those so far.
	earliest := func() (map[string]string, bool) {
		frame := f.dictionary()
		number, _ := strconv.Atoi(frame["_f"])
		frames++
		s.animated = s.animated || frames > 1
		if frames > 1 && number >= first {
			return frame, false
		}
		first = number
		return frame, true
	}
	switch name {
	case "nGRP":
		f.each(func() { node.children = append(node.children, f.number()) })
	case "nSHP":
		f.each(func() {
			model := f.number()
			if _, ok := earliest(); ok {
				node.children = []int32{model}
			}
		})
	case "nTRN":
		node.children = []int32{f.number()}
		f.number() // reserved
		node.layer = f.number()
		f.each(func() {
			if frame, ok := earliest(); ok {
				node.place, ok = parsePlacement(frame["_r"], frame["_t"])
				f.damaged = f.damaged || !ok
			}
		})
	}
	return node
}

// parsePlacement reads a move, and a matrix in a byte: the columns of the first two rows' entries, then three signs.
func parsePlacement(rotation, translation string) (_ voxPlacement, ok bool) {
	var move [3]int32
	const unturned = "4"
	bits, errTurn := strconv.ParseUint(strings.TrimSpace(cmp.Or(rotation, unturned)), 10, 7)
	_, errMove := fmt.Sscan(cmp.Or(translation, "0 0 0"), &move[0], &move[1], &move[2])
	first, second := bits&3, bits>>2&3
	if errTurn != nil || errMove != nil || first == second || max(first, second) > 2 {
		return voxPlacement{}, false
	}
	sign := func(row int) int64 { return 1 - 2*int64(bits>>(4+row)&1) }
	var columns [3]life.Point
	columns[first].X, columns[second].Y, columns[3-first-second].Z = sign(0), sign(1), sign(2)
	turn := life.Transform{X: columns[0], Y: columns[1], Z: columns[2]}
	return voxPlacement{turn, life.Point{X: int64(move[0]), Y: int64(move[1]), Z: int64(move[2])}}, true
}

// Copies of copies let a small file show any number of voxels.
const (
	maxSceneDepth  = 1 << 10
	maxSceneNodes  = 1 << 22
	maxSceneVoxels = maxFileBytes / voxelBytes
)

var errSceneTooLarge = errors.New("the scene shows over 2^22 objects or 2^28 voxels; hide some, or export a part")

// walk visits each model that is shown.
func (s *voxScene) walk(visit func(voxModel, voxPlacement) error) error {
	if len(s.nodes) == 0 {
		s.animated = len(s.models) > 1 // as files were before they had scenes
		return visit(s.models[0], unmoved)
	}
	visits := 0
	var enter func(id int32, parent voxPlacement, depth int) error
	enter = func(id int32, parent voxPlacement, depth int) (err error) {
		node, found := s.nodes[id]
		visits++
		switch {
		case !found || depth > maxSceneDepth:
			return errModelDamaged
		case visits > maxSceneNodes:
			return errSceneTooLarge
		case node.hidden || s.hiddenLayers[node.layer]:
			s.hidden = true
			return nil
		}
		place := node.place.within(parent)
		for _, child := range node.children {
			switch {
			case !node.isShape:
				err = enter(child, place, depth+1)
			case child < 0 || int(child) >= len(s.models):
				err = errModelDamaged
			default:
				err = visit(s.models[child], place)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return enter(0, unmoved, 0)
}

// survey returns the box round the models that are shown, with their empty margins.
func (s *voxScene) survey() (box life.Box, err error) {
	voxels := 0
	err = s.walk(func(model voxModel, place voxPlacement) error {
		one, size := life.Size{W: 1, H: 1, D: 1}, model.size
		last := life.Point{X: size.W - 1, Y: size.H - 1, Z: size.D - 1}
		box = box.Union(one.At(place.cell(life.Point{}, size))).Union(one.At(place.cell(last, size)))
		voxels += len(model.voxels) / voxelBytes
		if voxels > maxSceneVoxels {
			return errSceneTooLarge
		}
		return nil
	})
	if err == nil && box.Empty() {
		err = errors.New("the scene hides all of its models; show one in MagicaVoxel")
	}
	return box, err
}
