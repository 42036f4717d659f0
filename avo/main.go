// Avo writes the engines' kernels: AVX2 assembly, its Go declarations, and portable Go twins.
// Run it from this folder with `go run .`; what it writes is committed.
//
// A kernel is a circuit of gates (wire.go), built from adders (adder.go) and a rule tree
// (tree.go). The same circuit is emitted as assembly and as Go, so the two cannot drift apart.
// Each engine's file registers its own output.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

const generator = "`go run .` in avo/"

// An output is a package's kernels, in up to three files that share a stem:
// STEM_amd64.s, its declarations in STEM_amd64.go, and STEM_portable.go.
type output struct {
	stem string // from the project's root
	// assembly adds the functions to asm, and returns any Go to go after their declarations.
	assembly func() string
	// portable, which may be nil, returns all that follows the package clause.
	portable func() string
}

var (
	outputs []output
	// asm gathers the instructions of the output being written.
	asm *build.Context
)

// extendedRegister finds the registers that avo will allot but only AVX-512 has.
var extendedRegister = regexp.MustCompile(`.*\b[XY](1[6-9]|[23]\d)\b.*`)

func register(o output) { outputs = append(outputs, o) }

func main() {
	for _, o := range outputs {
		if err := o.write(); err != nil {
			log.Fatalf("%s: %v", o.stem, err)
		}
	}
}

func (o output) write() error {
	stem := filepath.Join("..", o.stem)
	config := printer.Config{Name: generator, Pkg: filepath.Base(filepath.Dir(stem))}
	asm = build.NewContext()
	asm.ConstraintExpr("!purego")
	extra := o.assembly()
	file, err := asm.Result()
	if err != nil {
		return err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(config).Print(file)
	if err != nil {
		return err
	}
	if extended := extendedRegister.Find(text); extended != nil {
		return fmt.Errorf("a kernel needs more than AVX2's 16 vector registers: %s", extended)
	}
	if err := os.WriteFile(stem+"_amd64.s", text, 0o644); err != nil {
		return err
	}
	stubs, err := printer.NewStubs(config).Print(file)
	if err != nil {
		return err
	}
	if err := writeGo(stem+"_amd64.go", string(stubs)+"\n"+extra); err != nil || o.portable == nil {
		return err
	}
	return writeGo(stem+"_portable.go", fmt.Sprintf("// %s\n\npackage %s\n\n%s", config.GeneratedWarning(), config.Pkg, o.portable()))
}

func writeGo(path, source string) error {
	text, err := format.Source([]byte(source))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, text, 0o644)
}
