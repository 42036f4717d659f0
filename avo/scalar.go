package main

import (
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Functions, loops and general registers, which are the same for every set.

// packageTypes are the types that a signature may name, which the package is to declare.
// Assembly only takes pointers to them, so it needs no more than their names.
var packageTypes = []string{"tree", "counters", "job", "interval", "key"}

// function starts an assembly function, and returns its name, which ends with the target's.
func function(stem, signature string) string {
	scope := types.NewPackage("kernels", "kernels")
	for _, name := range packageTypes {
		declared := types.NewTypeName(token.NoPos, scope, name, nil)
		types.NewNamed(declared, types.NewStruct(nil, nil), nil)
		scope.Scope().Insert(declared)
	}
	parsed, err := gotypes.ParseSignatureInPackage(scope, signature)
	if err != nil {
		panic(err)
	}
	asm.Function(stem + target.name)
	asm.Attributes(attr.NOSPLIT)
	asm.Pragma("noescape")
	asm.Signature(parsed)
	return stem + target.name
}

// param loads a parameter into a new register.
func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// finish ends a function that has used vector registers.
func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

func copyOf(r operand.Op) reg.GPVirtual {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func constant(n int) reg.GPVirtual { return copyOf(operand.U32(n)) }

// repeat emits a loop that runs count times, at least once, and leaves count at 0.
func repeat(label string, count reg.Register, body func()) {
	asm.Label(label)
	body()
	asm.DECQ(count)
	asm.JNZ(operand.LabelRef(label))
}

// advance moves addresses on by so many vectors.
func advance(vectors int, addresses ...reg.Register) {
	for _, address := range addresses {
		asm.ADDQ(operand.U32(vectors*target.bytes), address)
	}
}

// pointTo returns a register that holds an address.
func pointTo(m operand.Mem) reg.GPVirtual {
	address := asm.GP64()
	asm.LEAQ(m, address)
	return address
}

// alignedLocal returns the address of some vectors on the stack.
func alignedLocal(vectors int) reg.Register {
	bytes := (vectors + 1) * target.bytes
	if bytes > 256 {
		asm.Attributes(0) // the frame may be too large to go unchecked
	}
	address := pointTo(asm.AllocLocal(bytes).Offset(target.bytes - 1))
	asm.ANDQ(operand.I8(-target.bytes), address)
	return address
}
