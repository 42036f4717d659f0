package main

import (
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/reg"
)

// function starts an assembly function. Its signature may name the type tree, which the
// package is to declare as an alias of circuit.Tree, and point to a struct named job.
func function(name, signature string) {
	scope := types.NewPackage("kernels", "kernels")
	tree := types.NewTypeName(token.NoPos, scope, "tree", nil)
	types.NewNamed(tree, types.NewArray(types.Typ[types.Byte], 32), nil)
	scope.Scope().Insert(tree)
	job := types.NewTypeName(token.NoPos, scope, "job", nil)
	types.NewNamed(job, types.NewStruct(nil, nil), nil)
	scope.Scope().Insert(job)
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
