package main

import (
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/reg"
)

// packageTypes are the types that a signature may name, which the package is to declare.
// Assembly only takes pointers to them, so it needs no more than their names.
var packageTypes = []string{"tree", "counters", "job"}

// function starts an assembly function.
func function(name, signature string) {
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
	asm.Function(name)
	asm.Attributes(attr.NOSPLIT)
	asm.Pragma("noescape")
	asm.Signature(parsed)
}

// param loads a parameter into a new register.
func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// finish ends a function that has used vector registers.
func finish() {
	asm.VZEROUPPER()
	asm.RET()
}
