package format

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

const npyMagic = "\x93NUMPY"

var (
	npyType    = lazy.Regexp(`['"]descr['"]\s*:\s*['"]([<>|=]?)(b1|[iu][1248]|f[48])['"]`)
	npyShape   = lazy.Regexp(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
	npyFortran = lazy.Regexp(`['"]fortran_order['"]\s*:\s*True`)
	npySide    = lazy.Regexp(`\d+`)

	errArrayCutShort = errors.New("the NumPy array is cut short; save or copy it again")
)

// An npyArray is what the header of a .npy file says.
type npyArray struct {
	// shape has x, y, z and the generation, as far as the array has them once its axes of length 1 are dropped.
	shape []int64
	// axes has the place of each of those among the file's own, from the last.
	axes      []int
	fortran   bool
	bigEndian bool
	kind      byte
	itemBytes int
}

func readNpyHeader(in io.Reader) (npyArray, error) {
	var lead [len(npyMagic) + 6]byte
	const version, length = len(npyMagic), len(npyMagic) + 2
	_, err := io.ReadFull(in, lead[:length+2])
	if err == nil && lead[version] > 1 {
		_, err = io.ReadFull(in, lead[length+2:])
	}
	header := make([]byte, min(binary.LittleEndian.Uint32(lead[length:]), 1<<16))
	if err == nil {
		_, err = io.ReadFull(in, header)
	}
	if err != nil {
		return npyArray{}, errArrayCutShort
	}
	kind, shape := npyType.FindSubmatch(header), npyShape.FindSubmatch(header)
	if kind == nil || shape == nil {
		return npyArray{}, errors.New("the NumPy array does not hold plain numbers; save it with .astype('uint8')")
	}
	a := npyArray{fortran: npyFortran.Match(header), bigEndian: string(kind[1]) == ">"}
	a.kind, a.itemBytes = kind[2][0], int(kind[2][1]-'0')
	sides := npySide.FindAll(shape[1], -1)
	spare := len(sides) - 2
	for i, text := range sides {
		side, _ := strconv.ParseInt(string(text), 10, 64) // too great a side gives the greatest
		if side == 1 && spare > 0 {
			spare--
			continue
		}
		a.shape, a.axes = slices.Insert(a.shape, 0, side), slices.Insert(a.axes, 0, len(sides)-1-i)
	}
	if len(a.shape) < 2 || len(a.shape) > 4 || slices.Contains(a.shape, 0) {
		return a, fmt.Errorf("the NumPy array has the shape (%.60s); save one indexed [y, x] or [z, y, x]", shape[1])
	}
	return a, nil
}

func (a npyArray) value(item []byte) float64 {
	if a.bigEndian {
		slices.Reverse(item)
	}
	var word [8]byte
	copy(word[:], item)
	bits, unused := binary.LittleEndian.Uint64(word[:]), 64-8*a.itemBytes
	switch {
	case a.kind == 'i':
		return float64(int64(bits<<unused) >> unused)
	case a.kind != 'f':
		return float64(bits)
	case a.itemBytes == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// step moves to the next item in the file, and reports whether there is one.
func (a npyArray) step(index *[4]int64) bool {
	for axis := range a.shape {
		if a.fortran {
			axis = len(a.shape) - 1 - axis
		}
		index[axis]++
		if index[axis] < a.shape[axis] {
			return true
		}
		index[axis] = 0
	}
	return false
}

// readNpy reads an array as it comes, so that memory goes only on its cells.
func (r *reader) readNpy(in *bufio.Reader) error {
	a, err := readNpyHeader(in)
	if err != nil {
		return err
	}
	var index [4]int64
	var narrow [][][]byte // the first rows of an array that may be a list of positions
	item := make([]byte, a.itemBytes)
	for more := true; more; more = a.step(&index) {
		if _, err := io.ReadFull(in, item); err != nil {
			return errArrayCutShort
		}
		value, at := a.value(item), life.Point{X: index[0], Y: index[1], Z: index[2]}
		if value != float64(uint8(min(max(value, 0), math.MaxUint8))) {
			return fmt.Errorf("the array has %g at %s, which is not 0, 1 or a higher state; "+
				"save it as array > 0, or positions as CSV with the header x,y", value, at)
		}
		if a.mayListPositions() && at.Y < sampleLines {
			narrow = append(narrow, make([][][]byte, max(at.Y+1-int64(len(narrow)), 0))...)
			narrow[at.Y] = append(narrow[at.Y], strconv.AppendInt(nil, int64(value), 10))
		}
		if value != 0 && index[3] == 0 {
			if err := r.put(at, 1, int64(value)); err != nil {
				return err
			}
		}
	}
	if narrow != nil && mayBePositions(narrow) {
		return errors.New("the array's rows may be positions or states; " +
			"save positions as CSV with the header x,y, or states with .astype('uint8')")
	}
	r.describeArray(a)
	if rest, _ := in.Peek(len(npyMagic)); string(rest) == npyMagic {
		r.note("only the first of the file's arrays is read")
	}
	return nil
}

// mayListPositions is true of the shape and type that numpy.argwhere gives.
func (a npyArray) mayListPositions() bool {
	return len(a.shape) == 2 && a.shape[0] <= 3 && a.itemBytes > 1
}

func (r *reader) describeArray(a npyArray) {
	r.pattern.anchor, r.pattern.box = byBox, life.Size{W: a.shape[0], H: a.shape[1], D: 1}
	if last := len(a.axes) - 1; last < a.axes[last] && a.axes[last] < 4 {
		r.pattern.unsqueezed = &unsqueezing{a.axes, r.maxMemory}
	}
	if len(a.shape) == 2 {
		return
	}
	r.pattern.Dimensions, r.pattern.box.D = 3, a.shape[2]
	if len(a.shape) == 3 {
		r.note("the array's three long axes are taken as z, y and x; of a flat world's generations, save one alone")
	} else if a.shape[3] > 1 {
		r.note("only the first of the array's %d generations is read", a.shape[3])
	}
}

// An unsqueezing gives an array back the axes of length 1 that lay among its last four.
type unsqueezing struct {
	axes      []int
	maxMemory int64
}

// spread returns a point of the squeezed array as x, y, z and the generation, with others on the axes of length 1.
func (u *unsqueezing) spread(p life.Point, others int64) (_ life.Point, generation int64) {
	squeezed, all := p.Axes(), [4]int64{others, others, others, others}
	for i, axis := range u.axes {
		all[axis] = squeezed[i]
	}
	return life.Point{X: all[0], Y: all[1], Z: all[2]}, all[3]
}

// placeArray is Place under a 3D rule, which needs a third axis if there are only two, as its world may need others.
func (p *Pattern) placeArray(world life.Space, rule life.Law) (*life.Cells, error) {
	suits := func(box life.Size) bool { return world.Unbounded() || fits(box.At(life.Point{}), world) }
	sides, _ := p.unsqueezed.spread(life.Point{X: p.box.W, Y: p.box.H, Z: p.box.D}, 1)
	box, array := life.Size{W: sides.X, H: sides.Y, D: sides.Z}, *p
	array.unsqueezed = nil
	if !suits(box) || p.Dimensions == 3 && suits(p.box) {
		return array.Place(world, rule)
	}
	cells := life.Builder{MaxMemory: p.unsqueezed.maxMemory}
	for at, state := range p.Cells.All() {
		if at, generation := p.unsqueezed.spread(at, 0); generation == 0 {
			cells.Set(at, state)
		}
	}
	spread, err := cells.Cells()
	if err != nil {
		return nil, err
	}
	array.Cells, array.box = spread, box
	return array.Place(world, rule)
}
