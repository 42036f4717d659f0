package life

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The encoding is a version byte and then records, each opened by a tag. Squares are numbered
// from 1 as they appear, children first, and named by how far back they are, 0 meaning empty.
const (
	encodingVersion = 1

	tagEnd    = 0 // nothing follows
	tagPlane  = 1 // z as a varint, then its root
	tagSquare = 2 // four quarters
	tagLeaf   = 3 // a count of layers; for each, a 64-bit mask of its non-zero rows and then those rows
)

// Encode writes the cells in a versioned form for [DecodeCells]. Each distinct square is written
// once, so equal cells give equal bytes and a huge regular pattern takes few.
func (c *Cells) Encode(w io.Writer) error {
	e := encoder{out: bufio.NewWriter(w), numbers: map[*Quad]uint64{}, distinct: map[uint64][]*Quad{}}
	e.write([]byte{encodingVersion})
	for _, p := range c.allPlanes() {
		root := e.square(p.root)
		e.write(e.appendReference(binary.AppendVarint([]byte{tagPlane}, p.z), root))
	}
	e.write([]byte{tagEnd})
	return e.out.Flush()
}

type encoder struct {
	out      *bufio.Writer
	written  uint64
	numbers  map[*Quad]uint64
	distinct map[uint64][]*Quad // by digest
	record   []byte
}

// write leaves errors to the final Flush, for which bufio keeps the first.
func (e *encoder) write(record []byte) { _, _ = e.out.Write(record) }

func (e *encoder) appendReference(record []byte, number uint64) []byte {
	if number == 0 {
		return append(record, 0)
	}
	return binary.AppendUvarint(record, e.written+1-number)
}

// square writes q unless an equal square has been written, and returns its number.
func (e *encoder) square(q *Quad) uint64 {
	if number := e.numbers[q]; q == nil || number != 0 {
		return number
	}
	var quarters [4]uint64
	for i, child := range q.children {
		quarters[i] = e.square(child)
	}
	for _, twin := range e.distinct[q.digest] {
		if sameLayers(twin, q) &&
			slices.EqualFunc(twin.children[:], quarters[:], func(c *Quad, n uint64) bool { return e.numbers[c] == n }) {
			e.numbers[q] = e.numbers[twin]
			return e.numbers[q]
		}
	}
	if q.level == BlockLevel {
		e.record = appendLeaf(e.record[:0], q.Layers())
	} else {
		e.record = append(e.record[:0], tagSquare)
		for _, number := range quarters {
			e.record = e.appendReference(e.record, number)
		}
	}
	e.write(e.record)
	e.written++
	e.numbers[q], e.distinct[q.digest] = e.written, append(e.distinct[q.digest], q)
	return e.written
}

func appendLeaf(record []byte, layers []Layer) []byte {
	record = append(record, tagLeaf, byte(len(layers)))
	for k := range layers {
		var mask uint64
		maskAt := len(record)
		record = binary.LittleEndian.AppendUint64(record, 0)
		for y, row := range &layers[k] {
			if row != 0 {
				mask |= 1 << y
				record = binary.LittleEndian.AppendUint64(record, row)
			}
		}
		binary.LittleEndian.PutUint64(record[maskAt:], mask)
	}
	return record
}

// DecodeCells reads what [Cells.Encode] wrote.
// It stops with [ErrMemory] before the cells take more than maxMemory bytes, unless that is 0.
func DecodeCells(r io.Reader, maxMemory int64) (*Cells, error) {
	d := decoder{in: bufio.NewReader(r)}
	version := d.byte()
	if d.err == nil && version != encodingVersion {
		return nil, fmt.Errorf("the cells are in encoding %d, which needs a newer version of this program", version)
	}
	var planes []plane
	for tag := d.byte(); tag != tagEnd && d.err == nil; tag = d.byte() {
		switch tag {
		case tagLeaf:
			d.squares = append(d.squares, d.keep(d.leaf()))
		case tagSquare:
			d.squares = append(d.squares, d.keep(d.square()))
		case tagPlane:
			z, err := binary.ReadVarint(d.in)
			d.note(err)
			root := d.reference()
			d.require(root != nil && root.level > BlockLevel && (len(planes) == 0 || z > planes[len(planes)-1].z))
			planes = append(planes, plane{z, root})
		default:
			d.require(false)
		}
		if maxMemory > 0 && d.bytes+int64(len(d.squares)*8+len(planes)*planeBytes) > maxMemory {
			return nil, fmt.Errorf("%w: the cells need more than %d bytes", ErrMemory, maxMemory)
		}
	}
	if d.err != nil {
		return nil, fmt.Errorf("the encoded cells are damaged: %w", d.err)
	}
	return stack(planes)
}

type decoder struct {
	packer
	in      *bufio.Reader
	squares []*Quad
	err     error
}

func (d *decoder) note(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) require(ok bool) {
	if !ok {
		d.note(fmt.Errorf("the record after square %d makes no sense", len(d.squares)))
	}
}

func (d *decoder) byte() byte {
	b, err := d.in.ReadByte()
	d.note(err)
	return b
}

func (d *decoder) word() uint64 {
	b, err := d.in.Peek(8)
	d.note(err)
	if err != nil {
		return 0
	}
	word := binary.LittleEndian.Uint64(b)
	_, _ = d.in.Discard(8) // cannot fail after Peek
	return word
}

func (d *decoder) reference() *Quad {
	back, err := binary.ReadUvarint(d.in)
	d.note(err)
	d.require(back <= uint64(len(d.squares)))
	if back == 0 || d.err != nil {
		return nil
	}
	return d.squares[uint64(len(d.squares))-back]
}

func (d *decoder) leaf() *Quad {
	count := d.byte()
	d.require(count <= 8)
	if d.err != nil {
		return nil
	}
	layers := make([]Layer, count)
	for k := range layers {
		for y, mask := 0, d.word(); mask != 0; y, mask = y+1, mask>>1 {
			if mask&1 != 0 {
				layers[k][y] = d.word()
			}
		}
	}
	return NewLeaf(layers)
}

func (d *decoder) square() *Quad {
	var quarters [4]*Quad
	var level uint8
	for i := range quarters {
		quarters[i] = d.reference()
		if quarters[i] != nil {
			d.require(quarters[i].level < maxLevel && (level == 0 || level == quarters[i].level))
			level = quarters[i].level
		}
	}
	if d.err != nil {
		return nil
	}
	return Join(quarters)
}
