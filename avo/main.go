// Avo writes the engines' kernels. Run it from this folder with `go run .`, or with the names of some
// engines to write only theirs. What it writes is committed.
//
// A kernel is described once, and written for each instruction set, so its forms cannot drift apart:
//
//	descriptions   dense*.go, tile*.go, hashlife.go, byte*.go,   each registers an engine's output
//	               boxed.go
//	               draws.go                                      chance, for dense and bytewise
//	parts          adder.go, tree.go, shuffle.go                 sums and rules
//	               rows.go, stream.go                            neighbourhoods and loops
//	circuits       wire.go                                       gates on one bit of every cell
//	back ends      emitgo.go                                     a circuit as plain Go
//	               emit.go, ternary.go                           a circuit as vector instructions
//	               set*.go                                       what differs among AVX2, AVX-512 and NEON
//
// What surrounds a circuit (loops, addresses, shifts) is written in the x86 instructions of the avo
// library, for vectors of whatever width the target has. For NEON, the library allots the registers
// and package arm64 then respells each instruction.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

const generator = "`go run .` in avo/"

// An output is a package's kernels, in files that share a stem: STEM_portable.go, and for each set
// assembly such as STEM_avx2_amd64.s, with a Go file that declares it and adds it to the package's menu.
type output struct {
	stem string // from the project's root
	sets []*instructionSet
	// assembly adds the target's functions to asm, and returns the Go expression that goes on the menu.
	assembly func() string
	// portable, which may be nil, returns all that follows the package clause.
	portable func() string
}

var (
	outputs []output
	// target is the set being written, and asm gathers its instructions.
	target *instructionSet
	asm    *build.Context
)

func register(o output) { outputs = append(outputs, o) }

func main() {
	for _, o := range outputs {
		if wanted := os.Args[1:]; len(wanted) > 0 && !slices.Contains(wanted, o.config().Pkg) {
			continue
		}
		for _, set := range o.sets {
			if err := o.writeAssembly(set); err != nil {
				log.Fatalf("%s for %s: %v", o.stem, set.name, err)
			}
		}
		if err := o.writePortable(); err != nil {
			log.Fatalf("%s: %v", o.stem, err)
		}
	}
}

func (o output) config() printer.Config {
	return printer.Config{Name: generator, Pkg: filepath.Base(filepath.Dir(o.stem))}
}

func (o output) writeAssembly(set *instructionSet) error {
	target, asm, tables = set, build.NewContext(), nil
	asm.ConstraintExpr("!purego")
	kernels := o.assembly()
	file, err := asm.Result()
	if err != nil {
		return err
	}
	if err := pass.Concat(pass.Compile, pass.FunctionPass(set.checkRegisters), set.respell).Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(o.config()).Print(file)
	if err != nil {
		return err
	}
	stem := filepath.Join("..", fmt.Sprintf("%s_%s_%s", o.stem, strings.ToLower(set.name), set.architecture))
	if err := os.WriteFile(stem+".s", text, 0o644); err != nil {
		return err
	}
	stubs, err := printer.NewStubs(o.config()).Print(file)
	if err != nil {
		return err
	}
	clause := "package " + o.config().Pkg + "\n"
	code := strings.Replace(string(stubs), clause, clause+"\nimport \"lifelab/internal/engine/simd\"\n", 1)
	return writeGo(stem+".go", fmt.Sprintf("%s\nfunc init() {\nmenu.Add(simd.%s, %s)\n}\n", code, set.name, kernels))
}

func (o output) writePortable() error {
	if o.portable == nil {
		return nil
	}
	target = plainGo
	config := o.config()
	code := fmt.Sprintf("// %s\n\npackage %s\n\n%s", config.GeneratedWarning(), config.Pkg, o.portable())
	return writeGo(filepath.Join("..", o.stem+"_portable.go"), code)
}

func writeGo(path, source string) error {
	text, err := format.Source([]byte(source))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, text, 0o644)
}
