package format

import (
	"encoding/binary"
	"strings"
	"testing"
)

func int32s(values ...int32) string { return bytesOf(binary.LittleEndian, values...) }

func dictionary(keysAndValues ...string) string {
	text := int32s(int32(len(keysAndValues) / 2))
	for _, each := range keysAndValues {
		text += int32s(int32(len(each))) + each
	}
	return text
}

func transformNode(id, child, layer int32, frame ...string) string {
	return chunk("nTRN", int32s(id)+dictionary()+int32s(child, -1, layer, 1)+dictionary(frame...))
}

func groupNode(id int32, children ...int32) string {
	return chunk("nGRP", int32s(id)+dictionary()+int32s(int32(len(children)))+int32s(children...))
}

func shapeNode(id, model int32) string {
	return chunk("nSHP", int32s(id)+dictionary()+int32s(1, model)+dictionary())
}

// sceneOf has a screw of five voxels as node 8, a single voxel as node 9, and a root that leads to node 1.
func sceneOf(nodes ...string) string {
	screw := model(3, 2, 2, "\x00\x00\x00\x01\x01\x00\x00\x01\x02\x00\x00\x01\x02\x01\x00\x01\x02\x01\x01\x01")
	return voxFile(screw + model(1, 1, 1, "\x00\x00\x00\x01") + shapeNode(8, 0) + shapeNode(9, 1) +
		transformNode(0, 1, -1) + strings.Join(nodes, ""))
}

const quarterTurn = "17" // about z, from x to y

func TestScenesAreReadAsTheyAreShown(t *testing.T) {
	hiddenLayer := chunk("LAYR", int32s(3)+dictionary("_name", "old", "_hidden", "1")+int32s(-1))
	hiddenNode := chunk("nTRN", int32s(4)+dictionary("_hidden", "1")+int32s(8, -1, 0, 1)+dictionary())
	frames := chunk("nSHP", int32s(1)+dictionary()+int32s(2, 0)+dictionary("_f", "5")+int32s(1)+dictionary("_f", "0"))
	for name, c := range map[string]struct{ file, want string }{
		"moved":  {sceneOf(transformNode(1, 8, 0, "_t", "-9 4 70")), "0,0,0 1,0,0 2,0,0 2,1,0 2,1,1"},
		"turned": {sceneOf(transformNode(1, 8, 0, "_r", quarterTurn)), "1,0,0 1,1,0 1,2,0 0,2,0 0,2,1"},
		// The specification's example takes (x, y, z) to (y, -z, -x).
		"turned on every axis": {sceneOf(transformNode(1, 8, 0, "_r", "105")), "0,1,2 0,1,1 0,1,0 1,1,0 1,0,0"},
		"flipped beside a mark": {
			sceneOf(groupNode(1, 2, 3), transformNode(2, 8, 0, "_r", "20"), transformNode(3, 9, 0, "_t", "2 0 0")),
			"2,0,0 1,0,0 0,0,0 0,1,0 0,1,1 4,1,1",
		},
		"copies in a turned group": {
			sceneOf(transformNode(1, 2, 0, "_r", quarterTurn), groupNode(2, 3, 4, 5), transformNode(3, 9, 0),
				transformNode(4, 9, 0, "_t", "5 0 0"), transformNode(5, 9, 0, "_t", "0 2 1")),
			"2,0,0 2,5,0 0,0,1",
		},
		"hidden": {
			sceneOf(groupNode(1, 2, 3, 4), transformNode(2, 9, 0), transformNode(3, 8, 3), hiddenNode, hiddenLayer),
			"0,0",
		},
		"animated": {sceneOf(frames), "0,0"},
	} {
		if got, err := load(c.file, ""); err != nil || !got.Cells.Equal(cellsAt(c.want)) {
			t.Errorf("%s: cells at %s (%v), want %s", name, got.Cells.Bounds(), err, c.want)
		}
	}
}

func TestBrokenScenesAreRefused(t *testing.T) {
	doubling := groupNode(1, 10) + groupNode(50, 9)
	for id := int32(10); id < 50; id++ {
		doubling += groupNode(id, id+1, id+1)
	}
	for file, want := range map[string]string{
		sceneOf(groupNode(1, 0, 0)):                  "damaged",
		sceneOf(groupNode(1, 2)):                     "damaged",
		sceneOf(shapeNode(1, 2)):                     "damaged",
		sceneOf(transformNode(1, 8, 0, "_r", "5")):   "damaged",
		sceneOf(transformNode(1, 8, 0, "_t", "1 2")): "damaged",
		sceneOf(groupNode(1)):                        "hides all",
		sceneOf(doubling):                            "over 2^22 objects",
	} {
		if _, err := load(file, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", file[150:], err, want)
		}
	}
}

func FuzzVoxScene(f *testing.F) {
	whole := sceneOf(groupNode(1, 2, 9), transformNode(2, 8, 0, "_r", quarterTurn, "_t", "1 2 3"))
	fuzz(f, "", whole)
}
