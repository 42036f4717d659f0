package interpreter

import (
	"maps"
	"math"
	"math/bits"
	"unsafe"
)

const (
	vectorBytes = 64
	// A block is as far as most instructions can move a byte.
	blockBytes = 16
)

type vector [vectorBytes / 8]uint64

type (
	unsigned interface {
		uint8 | uint16 | uint32 | uint64
	}
	signed interface{ int8 | int16 | int32 }
	lane   interface{ unsigned | signed }
)

func sizeOf[T lane]() int { return int(unsafe.Sizeof(T(0))) }

//go:nocheckptr
func as[T lane](bytes []byte) []T {
	return (*[vectorBytes]T)(unsafe.Pointer(&bytes[0]))[:len(bytes)/sizeOf[T]()]
}

// lanes returns operand i, as wide as the instruction.
func lanes[T lane](m *machine, in *instruction, i int) []T {
	return as[T](m.bytes(&in.operands[i], in.bytes))
}

// making is an operation that fills its last operand. It clears the rest of a register.
func making[T lane](fill func(result []T, m *machine, in *instruction)) operation {
	return func(m *machine, in *instruction) {
		m.result = vector{}
		made := (*[vectorBytes]byte)(unsafe.Pointer(&m.result))[:]
		fill(as[T](made[:in.bytes]), m, in)
		to := &in.operands[len(in.operands)-1]
		if to.place == inVector {
			m.vectors[to.register] = m.result
		} else {
			copy(m.bytes(to, in.bytes), made)
		}
	}
}

// pairing makes its result from two vectors. They are named in Intel's order, in which a is Go's second.
func pairing[From, To lane](fill func(result []To, a, b []From)) operation {
	return making(func(result []To, m *machine, in *instruction) {
		fill(result, lanes[From](m, in, 1), lanes[From](m, in, 0))
	})
}

func lanewise[T lane](f func(a, b T) T) operation {
	return pairing(func(result, a, b []T) {
		for i := range result {
			result[i] = f(a[i], b[i])
		}
	})
}

func shifting[T unsigned](f func(a, by T) T) operation {
	return making(func(result []T, m *machine, in *instruction) {
		for i, a := range lanes[T](m, in, 1) {
			result[i] = f(a, T(in.operands[0].value))
		}
	})
}

func add[T lane](a, b T) T                { return a + b }
func subtract[T lane](a, b T) T           { return a - b }
func lesser[T lane](a, b T) T             { return min(a, b) }
func greater[T lane](a, b T) T            { return max(a, b) }
func addToTop[T unsigned](a, b T) T       { return a + min(b, ^a) }
func subtractToZero[T unsigned](a, b T) T { return a - min(a, b) }
func left[T unsigned](a, by T) T          { return a << by }
func right[T unsigned](a, by T) T         { return a >> by }

func broadcasting(bytes int) operation {
	return making(func(result []byte, m *machine, in *instruction) {
		for i := 0; i < len(result); i += bytes {
			copy(result[i:], m.bytes(&in.operands[0], bytes))
		}
	})
}

func widening[From, To lane]() operation {
	return making(func(result []To, m *machine, in *instruction) {
		for i, a := range as[From](m.bytes(&in.operands[0], len(result)*sizeOf[From]())) {
			result[i] = To(a)
		}
	})
}

// packing narrows a block of a and then one of b into each block, keeping within limits.
func packing[From, To lane](lowest, highest From) operation {
	half := blockBytes / sizeOf[From]()
	return pairing(func(result []To, a, b []From) {
		for i := range a {
			to := i/half*2*half + i%half
			result[to], result[to+half] = To(min(max(a[i], lowest), highest)), To(min(max(b[i], lowest), highest))
		}
	})
}

func permuting[T unsigned]() operation {
	return pairing(func(result, indices, table []T) {
		for i, index := range indices {
			result[i] = table[int(index)%len(table)]
		}
	})
}

// aligning lays each part of one vector after that of another, and starts so many lanes in.
func aligning[T unsigned](partBytes int) operation {
	return making(func(result []T, m *machine, in *instruction) {
		low, high := lanes[T](m, in, 1), lanes[T](m, in, 2)
		part, by := min(partBytes, in.bytes)/sizeOf[T](), int(in.operands[0].value)
		for first := 0; first < len(result); first += part {
			copy(result[first:], low[first+by:first+part])
			copy(result[first+part-by:], high[first:first+by])
		}
	})
}

func ternaryLogic(result []uint64, m *machine, in *instruction) {
	var table [8]uint64
	for k := range table {
		table[k] = -(in.operands[0].value >> k & 1)
	}
	pick := func(by, low, high uint64) uint64 { return low ^ by&(low^high) }
	a, b := lanes[uint64](m, in, 3), lanes[uint64](m, in, 2)
	for i, c := range lanes[uint64](m, in, 1) {
		low := pick(b[i], pick(c, table[0], table[1]), pick(c, table[2], table[3]))
		high := pick(b[i], pick(c, table[4], table[5]), pick(c, table[6], table[7]))
		result[i] = pick(a[i], low, high)
	}
}

func funnel(result []uint32, m *machine, in *instruction) {
	high := lanes[uint32](m, in, 1)
	for i, low := range lanes[uint32](m, in, 2) {
		result[i] = uint32((uint64(high[i])<<32 | uint64(low)) >> (in.operands[0].value % 32))
	}
}

func permuteTwo[T unsigned](result []T, m *machine, in *instruction) {
	tables := [2][]T{lanes[T](m, in, 1), lanes[T](m, in, 0)}
	for i, index := range lanes[T](m, in, 2) {
		result[i] = tables[int(index)/len(result)%2][int(index)%len(result)]
	}
}

// unpacking interleaves the low or the high half of each block of a with that of b.
func unpacking(half int) operation {
	return pairing(func(result, a, b []byte) {
		for i := 0; i < len(result); i += 2 {
			from := i/blockBytes*blockBytes + half*blockBytes/2 + i%blockBytes/2
			result[i], result[i+1] = a[from], b[from]
		}
	})
}

func affine(result []byte, m *machine, in *instruction) {
	matrices := lanes[byte](m, in, 1)
	for i, x := range lanes[byte](m, in, 2) {
		for bit := range 8 {
			result[i] |= byte(bits.OnesCount8(matrices[i/8*8+7-bit]&x)%2) << bit
		}
		result[i] ^= byte(in.operands[0].value)
	}
}

func shuffle(result, table, indices []byte) {
	for i, index := range indices {
		if index < 0x80 {
			result[i] = table[i/blockBytes*blockBytes+int(index)%blockBytes]
		}
	}
}

func sumDifferences(result []uint64, a, b []byte) {
	for i := range a {
		result[i/8] += uint64(max(a[i], b[i]) - min(a[i], b[i]))
	}
}

func countBits(result []uint64, m *machine, in *instruction) {
	for i, a := range lanes[uint64](m, in, 0) {
		result[i] = uint64(bits.OnesCount64(a))
	}
}

func testBytes(m *machine, in *instruction) {
	var mask uint64
	for i, a := range lanes[byte](m, in, 1) {
		mask |= uint64(min(a&lanes[byte](m, in, 0)[i], 1)) << i
	}
	m.write(&in.operands[2], 8, mask)
}

func topBits(m *machine, in *instruction) {
	var mask uint64
	for i, a := range lanes[byte](m, in, 0) {
		mask |= uint64(a>>7) << i
	}
	m.write(&in.operands[1], 8, mask)
}

func testWords(m *machine, in *instruction) {
	var mask uint64
	for i, a := range lanes[uint64](m, in, 0) {
		mask |= min(a&lanes[uint64](m, in, 1)[i], 1) << i
	}
	m.write(&in.operands[2], 8, mask)
}

// squeezing moves words between the lanes that a mask has and as many of the first lanes.
func squeezing(move func(result, from []uint64, masked, first int)) operation {
	return making(func(result []uint64, m *machine, in *instruction) {
		for first, mask := 0, m.read(&in.operands[1], 1); mask != 0; first, mask = first+1, mask&(mask-1) {
			move(result, lanes[uint64](m, in, 0), bits.TrailingZeros64(mask), first)
		}
	})
}

func init() {
	maps.Copy(operations, map[string]operation{
		"VMOVDQU64": making(func(result []byte, m *machine, in *instruction) { copy(result, lanes[byte](m, in, 0)) }),

		"VPANDQ":     lanewise(func(a, b uint64) uint64 { return a & b }),
		"VPANDNQ":    lanewise(func(a, b uint64) uint64 { return ^a & b }),
		"VPORQ":      lanewise(func(a, b uint64) uint64 { return a | b }),
		"VPXORQ":     lanewise(func(a, b uint64) uint64 { return a ^ b }),
		"VPTERNLOGQ": making(ternaryLogic),
		"VPTESTMB":   testBytes,

		"VPADDB": lanewise(add[uint8]), "VPSUBB": lanewise(subtract[uint8]),
		"VPADDW": lanewise(add[uint16]), "VPSUBW": lanewise(subtract[uint16]),
		"VPADDD": lanewise(add[uint32]), "VPSUBD": lanewise(subtract[uint32]),
		"VPADDQ": lanewise(add[uint64]), "VPSUBQ": lanewise(subtract[uint64]),
		"VPMULLQ":  lanewise(func(a, b uint64) uint64 { return a * b }),
		"VPADDUSB": lanewise(addToTop[uint8]), "VPMAXUB": lanewise(greater[uint8]),
		"VPSUBUSB": lanewise(subtractToZero[uint8]), "VPSUBUSW": lanewise(subtractToZero[uint16]),
		"VPMINUB": lanewise(lesser[uint8]), "VPMINUW": lanewise(lesser[uint16]), "VPMINUD": lanewise(lesser[uint32]),
		"VPSADBW": pairing(sumDifferences), "VPOPCNTQ": making(countBits), "VPMOVB2M": topBits,

		"VPSLLW": shifting(left[uint16]), "VPSRLW": shifting(right[uint16]),
		"VPSLLD": shifting(left[uint32]), "VPSRLD": shifting(right[uint32]),
		"VPSLLQ": shifting(left[uint64]), "VPSRLQ": shifting(right[uint64]),
		"VPSLLVQ": lanewise(left[uint64]), "VPSRLVQ": lanewise(right[uint64]), "VPSHRDD": making(funnel),

		"VPBROADCASTD": broadcasting(4), "VPBROADCASTQ": broadcasting(8), "VBROADCASTI32X4": broadcasting(blockBytes),
		"VPMOVSXBW": widening[int8, int16](), "VPMOVSXBD": widening[int8, int32](),
		"VPMOVSXWD": widening[int16, int32](),
		"VPACKSSWB": packing[int16, int8](math.MinInt8, math.MaxInt8),
		"VPACKSSDW": packing[int32, int16](math.MinInt16, math.MaxInt16),
		"VPALIGNR":  aligning[uint8](blockBytes), "VALIGND": aligning[uint32](vectorBytes),
		"VPSHUFB": pairing(shuffle), "VPERMB": permuting[uint8](), "VPERMD": permuting[uint32](),
		"VPERMI2B": making(permuteTwo[uint8]), "VPERMI2D": making(permuteTwo[uint32]),
		"VPUNPCKLBW": unpacking(0), "VPUNPCKHBW": unpacking(1), "VGF2P8AFFINEQB": making(affine),

		"VPTESTMQ":      testWords,
		"VPCOMPRESSQ.Z": squeezing(func(result, from []uint64, masked, first int) { result[first] = from[masked] }),
		"VPEXPANDQ.Z":   squeezing(func(result, from []uint64, masked, first int) { result[masked] = from[first] }),
	})
}
