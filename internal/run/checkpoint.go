package run

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"

	"lifelab/db"
	"lifelab/life"
)

// chunkBytes is far below SQLite's limit on a blob, so that no large copy is ever made.
const chunkBytes = 1 << 20

var compressors = sync.Pool{New: func() any {
	compressor, _ := zstd.NewWriter(nil, // the options are valid
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(chunkBytes))
	return compressor
}}

var decompressors = sync.Pool{New: func() any {
	const widestWindow = 8 * chunkBytes // a damaged header could ask for gigabytes
	decompressor, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(widestWindow))
	return decompressor
}}

func digestOnly(generation int64, cells *life.Cells) db.Checkpoint {
	return db.Checkpoint{Generation: generation, Digest: cells.Digest().String()}
}

func newCheckpoint(generation int64, cells *life.Cells) db.Checkpoint {
	compressor := compressors.Get().(*zstd.Encoder)
	defer compressors.Put(compressor)
	var out chunker
	compressor.Reset(&out)
	// A chunker never fails, and so neither do these.
	_ = cells.Encode(compressor)
	_ = compressor.Close()
	c := digestOnly(generation, cells)
	c.Chunks, c.Bytes = out.chunks, out.bytes
	out.chunks = nil // the pooled compressor still points at out
	return c
}

type chunker struct {
	chunks [][]byte
	bytes  int64
}

func (c *chunker) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		switch {
		case c.bytes == 0:
			c.chunks = [][]byte{nil}
		case c.bytes%chunkBytes == 0:
			c.chunks = append(c.chunks, make([]byte, 0, chunkBytes))
		}
		last := &c.chunks[len(c.chunks)-1]
		n := min(len(rest), chunkBytes-len(*last))
		*last, rest = append(*last, rest[:n]...), rest[n:]
		c.bytes += int64(n)
	}
	return len(p), nil
}

// decode keeps within maxMemory unless that is 0.
func decode(chunks [][]byte, maxMemory int64) (*life.Cells, error) {
	parts := make([]io.Reader, len(chunks))
	for i, chunk := range chunks {
		parts[i] = bytes.NewReader(chunk)
	}
	stream := decompressors.Get().(*zstd.Decoder)
	defer decompressors.Put(stream)
	defer func() { _ = stream.Reset(nil) }() // lets go of the chunks, and cannot fail
	if err := stream.Reset(io.MultiReader(parts...)); err != nil {
		return nil, err
	}
	cells, err := life.DecodeCells(stream, maxMemory)
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(io.Discard, stream) // the checksum comes last
	return cells, err
}
