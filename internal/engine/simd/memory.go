package simd

import (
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
