package format

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

var (
	voxMagic = lazy.Regexp(`(?s)^VOX .{1,4}MAIN`)

	errModelDamaged = errors.New("the MagicaVoxel model is damaged or cut short; save or copy it again")
)

type voxChunk struct {
	Name            [4]byte
	Bytes, Children uint32
}

// A voxModel has four bytes for each voxel: x, y, z and its colour.
type voxModel struct {
	size   life.Size
	voxels []byte
}

// readVox reads what the scene of a MagicaVoxel file shows.
func (r *reader) readVox(in io.Reader) error {
	scene, err := r.readVoxChunks(in)
	if err != nil {
		return err
	}
	box, err := scene.survey()
	if err != nil {
		return err
	}
	if scene.hidden {
		r.note("what the scene hides is left out")
	}
	if scene.animated {
		r.note("only the first frame of the animation is read")
	}
	r.pattern.anchor, r.pattern.box = byBox, box.Size()
	if box.Size().D > 1 {
		r.pattern.Dimensions = 3
	}
	return r.putVoxels(scene, box.Min)
}

func (r *reader) readVoxChunks(in io.Reader) (*voxScene, error) {
	var start struct {
		Magic, Version uint32
		Main           voxChunk
	}
	if binary.Read(in, binary.LittleEndian, &start) != nil {
		return nil, errModelDamaged
	}
	scene, held := &voxScene{nodes: map[int32]voxNode{}, hiddenLayers: map[int32]bool{}}, int64(0)
	chunks := &io.LimitedReader{R: in, N: int64(start.Main.Children)}
	for chunks.N > 0 {
		var chunk voxChunk
		if binary.Read(chunks, binary.LittleEndian, &chunk) != nil {
			return nil, errModelDamaged
		}
		const overhead = 256 // of what a chunk becomes
		held += int64(chunk.Bytes) + overhead
		if r.maxMemory > 0 && held > r.maxMemory && int64(chunk.Bytes) <= chunks.N {
			return nil, fmt.Errorf("%w: the models need more than %d bytes", life.ErrMemory, r.maxMemory)
		}
		content, _ := io.ReadAll(io.LimitReader(chunks, int64(chunk.Bytes)))
		fields := &voxFields{rest: content}
		scene.add(string(chunk.Name[:]), fields)
		if fields.damaged || len(content) < int(chunk.Bytes) {
			return nil, errModelDamaged
		}
	}
	if len(scene.models) == 0 {
		return nil, errors.New("the MagicaVoxel file holds no model")
	}
	return scene, nil
}

func (r *reader) putVoxels(scene *voxScene, corner life.Point) error {
	plain := life.Builder{MaxMemory: r.maxMemory}
	colours := map[byte]bool{}
	err := scene.walk(func(model voxModel, place voxPlacement) error {
		for voxel := range slices.Chunk(model.voxels, voxelBytes) {
			at, colour := life.Point{X: int64(voxel[0]), Y: int64(voxel[1]), Z: int64(voxel[2])}, voxel[3]
			if !model.size.At(life.Point{}).Contains(at) || colour == 0 {
				return fmt.Errorf("the voxel at %s has no colour, or is outside the %s model: %w",
					at, model.size, errModelDamaged)
			}
			colours[colour] = true
			at = place.cell(at, model.size).Sub(corner)
			plain.Set(at, 1)
			if err := r.put(at, 1, int64(colour)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	r.pattern.oneColour = len(colours) == 1
	if len(colours) > 1 {
		r.note("the model's %d colours are all live under a rule of two states, and states under any other",
			len(colours))
	}
	r.pattern.uncoloured, err = plain.Cells()
	return err
}

const voxelBytes = 4

// voxFields reads the content of a chunk. Once it is damaged, all is empty.
type voxFields struct {
	rest    []byte
	damaged bool
}

func (f *voxFields) bytes(n int64) []byte {
	f.damaged = f.damaged || n < 0 || n > int64(len(f.rest))
	if f.damaged {
		return nil
	}
	taken := f.rest[:n]
	f.rest = f.rest[n:]
	return taken
}

func (f *voxFields) number() int32 {
	var word [4]byte
	copy(word[:], f.bytes(4))
	return int32(binary.LittleEndian.Uint32(word[:]))
}

// each reads a count, and then that many of something.
func (f *voxFields) each(read func()) {
	for left := f.number(); left > 0 && !f.damaged; left-- {
		read()
	}
}

func (f *voxFields) text() string { return string(f.bytes(int64(f.number()))) }

func (f *voxFields) dictionary() map[string]string {
	entries := map[string]string{}
	f.each(func() {
		key := f.text()
		entries[key] = f.text()
	})
	return entries
}
