package simd

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// Addressable is more memory than any machine has, and little enough that Go can ask for it
// and that sums of such sizes cannot overflow.
const Addressable = min(1<<44, math.MaxInt>>4)

// Aligned returns zeroed memory that starts on a cache line, which is as long as the widest vector.
func Aligned(bytes int) []byte {
	const line = 64
	memory := make([]byte, bytes+line)
	return memory[-uintptr(unsafe.Pointer(&memory[0]))%line:][:bytes]
}

// ReadBits gathers one bit of each of 64 bytes into a word, for n rows. It is the generator's read kernel in plain Go.
func ReadBits(rows *uint64, cells *byte, n, stride, bit int) {
	// Multiplying by gather brings the lowest bits of eight bytes together in the highest byte.
	const lowest, gather = 0x0101010101010101, 0x0102040810204080
	words := unsafe.Slice(rows, n)
	for y := range words {
		line := (*[64]byte)(unsafe.Add(unsafe.Pointer(cells), y*stride))
		var row uint64
		for x := 56; x >= 0; x -= 8 {
			row = row<<8 | binary.LittleEndian.Uint64(line[x:])>>(bit&7)&lowest*gather>>56
		}
		words[y] = row
	}
}
