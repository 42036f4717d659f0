package interpreter

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"
)

type machine struct {
	general [32]uint64
	vectors [32]vector
	// The flags are those of comparing left with right, as signed numbers.
	left, right int64

	function *function
	next     int
	// Being here keeps these on the heap, where they do not move.
	arguments []uint64
	locals    []byte
	result    vector
}

var machines = sync.Pool{New: func() any { return new(machine) }}

type operation func(m *machine, in *instruction)

func (m *machine) run(f *function) {
	m.locals = slices.Grow(m.locals, f.localBytes)
	m.general[stackPointer] = uint64(uintptr(unsafe.Pointer(unsafe.SliceData(m.locals))))
	for m.function, m.next = f, 0; m.next < len(f.code); {
		in := &f.code[m.next]
		m.next++
		in.do(m, in)
	}
}

func (m *machine) address(o *operand) uint64 {
	return o.value + m.general[o.register] + m.general[o.index]*o.scale
}

// bytes returns the first n of an operand, where they lie.
//
//go:nocheckptr
func (m *machine) bytes(o *operand, n int) []byte {
	var at unsafe.Pointer
	switch o.place {
	case inGeneral:
		at = unsafe.Pointer(&m.general[o.register])
	case inVector:
		at = unsafe.Pointer(&m.vectors[o.register])
	case inConstant:
		at = unsafe.Pointer(&o.value)
	case inMemory:
		at = unsafe.Add(at, m.address(o))
	}
	return (*[vectorBytes]byte)(at)[:n]
}

// read returns n bytes of an operand as an unsigned number.
func (m *machine) read(o *operand, n int) (value uint64) {
	copy((*[8]byte)(unsafe.Pointer(&value))[:], m.bytes(o, n))
	return value
}

// write stores n bytes of a number. Four bytes clear the rest of a general register, and any do that of a vector.
func (m *machine) write(o *operand, n int, value uint64) {
	switch {
	case o.place == inVector:
		m.vectors[o.register] = vector{}
	case o.place == inGeneral && n == 4:
		m.general[o.register] = 0
	}
	copy(m.bytes(o, n), (*[8]byte)(unsafe.Pointer(&value))[:])
}

func moving(read, written int) operation {
	return func(m *machine, in *instruction) { m.write(&in.operands[1], written, m.read(&in.operands[0], read)) }
}

// arithmetic changes its last operand, by any first one, and sets the flags by the result.
func arithmetic(f func(old, by uint64) uint64) operation {
	return func(m *machine, in *instruction) {
		to := &in.operands[len(in.operands)-1]
		result := f(m.read(to, 8), m.read(&in.operands[0], 8))
		m.write(to, 8, result)
		m.left, m.right = int64(result), 0
	}
}

func masking(bytes int) operation {
	return func(m *machine, in *instruction) {
		both := m.read(&in.operands[0], bytes) & m.read(&in.operands[1], bytes)
		m.left, m.right = int64(both<<(64-8*bytes)), 0
	}
}

func jump(taken func(left, right int64) bool) operation {
	return func(m *machine, in *instruction) {
		if taken(m.left, m.right) {
			m.next = m.function.labels[in.operands[0].label]
		}
	}
}

func nothing(*machine, *instruction) {}

var operations = map[string]operation{
	"MOVQ": moving(8, 8), "MOVL": moving(4, 4), "MOVW": moving(2, 2), "MOVB": moving(1, 1),
	"MOVLQZX": moving(4, 8), "MOVWQZX": moving(2, 8), "MOVBQZX": moving(1, 8),
	"KMOVQ": moving(8, 8), "VMOVQ": moving(8, 8),
	"LEAQ": func(m *machine, in *instruction) { m.write(&in.operands[1], 8, m.address(&in.operands[0])) },

	"ADDQ":  arithmetic(func(old, by uint64) uint64 { return old + by }),
	"SUBQ":  arithmetic(func(old, by uint64) uint64 { return old - by }),
	"ANDQ":  arithmetic(func(old, by uint64) uint64 { return old & by }),
	"ORQ":   arithmetic(func(old, by uint64) uint64 { return old | by }),
	"XORQ":  arithmetic(func(old, by uint64) uint64 { return old ^ by }),
	"SHLQ":  arithmetic(func(old, by uint64) uint64 { return old << (by % 64) }),
	"SHRQ":  arithmetic(func(old, by uint64) uint64 { return old >> (by % 64) }),
	"IMULQ": arithmetic(func(old, by uint64) uint64 { return old * by }),
	"INCQ":  arithmetic(func(old, _ uint64) uint64 { return old + 1 }),
	"DECQ":  arithmetic(func(old, _ uint64) uint64 { return old - 1 }),
	"NEGQ":  arithmetic(func(old, _ uint64) uint64 { return -old }),
	"IMUL3Q": func(m *machine, in *instruction) {
		m.write(&in.operands[2], 8, m.read(&in.operands[0], 8)*m.read(&in.operands[1], 8))
	},
	"POPCNTQ": func(m *machine, in *instruction) {
		m.write(&in.operands[1], 8, uint64(bits.OnesCount64(m.read(&in.operands[0], 8))))
	},
	"XCHGQ": func(m *machine, in *instruction) {
		first, second := m.read(&in.operands[0], 8), m.read(&in.operands[1], 8)
		m.write(&in.operands[0], 8, second)
		m.write(&in.operands[1], 8, first)
	},

	"CMPQ": func(m *machine, in *instruction) {
		m.left, m.right = int64(m.read(&in.operands[0], 8)), int64(m.read(&in.operands[1], 8))
	},
	"TESTL": masking(4), "TESTQ": masking(8),
	"JMP": jump(func(_, _ int64) bool { return true }),
	"JE":  jump(func(left, right int64) bool { return left == right }),
	"JZ":  jump(func(left, right int64) bool { return left == right }),
	"JNE": jump(func(left, right int64) bool { return left != right }),
	"JNZ": jump(func(left, right int64) bool { return left != right }),
	"JL":  jump(func(left, right int64) bool { return left < right }),
	"JLE": jump(func(left, right int64) bool { return left <= right }),
	"JG":  jump(func(left, right int64) bool { return left > right }),
	"JGE": jump(func(left, right int64) bool { return left >= right }),
	"RET": func(m *machine, _ *instruction) { m.next = len(m.function.code) },

	"PREFETCHT0": nothing, "VZEROUPPER": nothing,
}
