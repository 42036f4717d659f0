package arm64

import (
	"fmt"
	"strings"
)

// moves are the instructions that only load, store or copy.
var moves = map[string]string{
	"MOVQ": "MOVD", "MOVL": "MOVWU", "MOVW": "MOVH", "MOVB": "MOVB", "MOVBQZX": "MOVBU", "MOVWQZX": "MOVHU",
	"MOVLQZX": "MOVWU", "VMOVDQU": "FMOVQ", "VMOVQ": "FMOVD",
}

// narrowReads load the operands that are less than a whole word or vector.
var narrowReads = map[string]string{
	"TESTL": "MOVWU", "VPBROADCASTD": "FMOVS", "VPBROADCASTQ": "FMOVD",
	"VPMOVSXBW": "FMOVD", "VPMOVSXBD": "FMOVS", "VPMOVSXWD": "FMOVD",
}

// A spelling writes what an instruction does, given its operands in Go's order, the result last.
type spelling func(w *writer, args []argument)

// lines is a spelling in which {0} stands for the first operand, {T} for a spare vector, and {R} for a spare word.
func lines(templates ...string) spelling {
	return func(w *writer, args []argument) {
		names := []string{"{T}", vectorArgument(spareVector).text, "{R}", generalArgument(spareScratch).text}
		for i, a := range args {
			names = append(names, fmt.Sprintf("{%d}", i), a.text)
		}
		for _, template := range templates {
			w.line("%s", strings.NewReplacer(names...).Replace(template))
		}
	}
}

// lanewise spells an instruction whose operands are in the same order on both architectures.
func lanewise(opcode, lanes string) spelling {
	return lines(fmt.Sprintf("%s {0}.%s, {1}.%[2]s, {2}.%[2]s", opcode, lanes))
}

func shift(opcode, lanes string) spelling {
	return lines(fmt.Sprintf("%s {0}, {1}.%s, {2}.%[2]s", opcode, lanes))
}

// A word is an instruction that Go's assembler lacks: its name, and its encoding with every register 0.
type word struct {
	name     string
	encoding uint32
}

var (
	bic         = word{"BIC.16B", 0x4e601c00}
	uqadd       = word{"UQADD.16B", 0x6e200c00}
	uqsub       = word{"UQSUB.16B", 0x6e202c00}
	uabd        = word{"UABD.16B", 0x6e207400}
	ushl        = word{"USHL.2D", 0x6ee04400}
	negate      = word{"NEG.2D", 0x6ee0b800}
	uqsubHalves = word{"UQSUB.8H", 0x6e602c00}
	// These widen the signed lanes in the low half of a vector.
	sxtlBytes  = word{"SXTL.8H", 0x0f08a400}
	sxtlHalves = word{"SXTL.4S", 0x0f10a400}
	// These narrow into the low half of a vector, and with highHalf into the other.
	sqxtnBytes  = word{"SQXTN.8B", 0x0e214800}
	sqxtnHalves = word{"SQXTN.4H", 0x0e614800}
	sqxtun      = word{"SQXTUN.4H", 0x2e612800}
	// These add neighbouring lanes into ones twice as wide.
	uaddlp = []word{{"UADDLP.8H", 0x6e202800}, {"UADDLP.4S", 0x6e602800}, {"UADDLP.2D", 0x6ea02800}}
)

const highHalf = 1 << 30

// encode writes a word, given its registers in Arm's order, the result first.
func (w *writer) encode(instruction word, registers ...argument) {
	var names []string
	for i, r := range registers {
		instruction.encoding |= uint32(r.number) << []int{0, 5, 16}[i]
		names = append(names, r.text)
	}
	w.line("WORD $%#08x // %s %s", instruction.encoding, instruction.name, strings.Join(names, ", "))
}

func encoded(instruction word) spelling {
	return func(w *writer, args []argument) { w.encode(instruction, args[2], args[1], args[0]) }
}

func pack(narrow word) spelling {
	return func(w *writer, args []argument) {
		spare := vectorArgument(spareVector)
		w.encode(narrow, spare, args[1])
		w.encode(word{narrow.name + " (high half)", narrow.encoding | highHalf}, spare, args[0])
		lines("VMOV {T}.B16, {2}.B16")(w, args)
	}
}

// widen spells an instruction that doubles the width of lanes, once for each step.
func widen(steps ...word) spelling {
	return func(w *writer, args []argument) {
		from := args[0]
		for _, step := range steps {
			w.encode(step, args[1], from)
			from = args[1]
		}
	}
}

// sumBytes adds up the bytes in each 64-bit lane.
func (w *writer) sumBytes(v argument) {
	widen(uaddlp...)(w, []argument{v, v})
}

var spellings = map[string]spelling{
	"ADDQ":   lines("ADDS {0}, {1}"),
	"SUBQ":   lines("SUBS {0}, {1}"),
	"INCQ":   lines("ADDS $1, {0}"),
	"DECQ":   lines("SUBS $1, {0}"),
	"NEGQ":   lines("NEGS {0}, {0}"),
	"ANDQ":   lines("ANDS {0}, {1}"),
	"CMPQ":   lines("CMP {1}, {0}"),
	"TESTL":  lines("TSTW {0}, {1}"),
	"TESTQ":  lines("TST {0}, {1}"),
	"XCHGQ":  lines("MOVD {0}, {R}", "MOVD {1}, {0}", "MOVD {R}, {1}"),
	"IMULQ":  lines("MUL {0}, {1}"),
	"IMUL3Q": lines("MOVD {0}, {R}", "MUL {R}, {1}, {2}"),
	// No jump may depend on these, which set no flags.
	"ORQ":  lines("ORR {0}, {1}"),
	"XORQ": lines("EOR {0}, {1}"),
	"SHLQ": lines("LSL {0}, {1}"),
	"SHRQ": lines("LSR {0}, {1}"),

	"JMP": lines("JMP {0}"),
	"JE":  lines("BEQ {0}"),
	"JZ":  lines("BEQ {0}"),
	"JNE": lines("BNE {0}"),
	"JNZ": lines("BNE {0}"),
	"JL":  lines("BLT {0}"),
	"JLE": lines("BLE {0}"),
	"JG":  lines("BGT {0}"),
	"JGE": lines("BGE {0}"),
	"RET": lines("RET"),

	"VZEROUPPER": lines(),
	"VPAND":      lanewise("VAND", "B16"),
	"VPOR":       lanewise("VORR", "B16"),
	"VPXOR":      lanewise("VEOR", "B16"),
	"VPANDN":     func(w *writer, args []argument) { w.encode(bic, args[2], args[0], args[1]) },
	"VPADDB":     lanewise("VADD", "B16"),
	"VPADDW":     lanewise("VADD", "H8"),
	"VPADDD":     lanewise("VADD", "S4"),
	"VPADDQ":     lanewise("VADD", "D2"),
	"VPSUBB":     lanewise("VSUB", "B16"),
	"VPSUBW":     lanewise("VSUB", "H8"),
	"VPSUBD":     lanewise("VSUB", "S4"),
	"VPSUBQ":     lanewise("VSUB", "D2"),
	"VPMINUD":    lanewise("VUMIN", "S4"),
	"VPMINUB":    lanewise("VUMIN", "B16"),
	"VPMAXUB":    lanewise("VUMAX", "B16"),
	"VPCMPEQB":   lanewise("VCMEQ", "B16"),
	"VPUNPCKLBW": lanewise("VZIP1", "B16"),
	"VPUNPCKHBW": lanewise("VZIP2", "B16"),
	"VPUNPCKLWD": lanewise("VZIP1", "H8"),
	"VPUNPCKHWD": lanewise("VZIP2", "H8"),
	"VPADDUSB":   encoded(uqadd),
	"VPSUBUSB":   encoded(uqsub),
	"VPSUBUSW":   encoded(uqsubHalves),
	"VPMOVSXBW":  widen(sxtlBytes),
	"VPMOVSXWD":  widen(sxtlHalves),
	"VPMOVSXBD":  widen(sxtlBytes, sxtlHalves),
	"VPSLLW":     shift("VSHL", "H8"),
	"VPSLLD":     shift("VSHL", "S4"),
	"VPSLLQ":     shift("VSHL", "D2"),
	"VPSRLW":     shift("VUSHR", "H8"),
	"VPSRLD":     shift("VUSHR", "S4"),
	"VPSRLQ":     shift("VUSHR", "D2"),
	"VPACKSSDW":  pack(sqxtnHalves),
	"VPACKSSWB":  pack(sqxtnBytes),
	"VPACKUSDW":  pack(sqxtun),
	"VPALIGNR":   lines("VEXT {0}, {2}.B16, {1}.B16, {3}.B16"),
	"VPOPCNTB":   lines("VCNT {0}.B16, {1}.B16"),

	"VPBROADCASTD": lines("VDUP {0}.S[0], {1}.S4"),
	"VPBROADCASTQ": lines("VDUP {0}.D[0], {1}.D2"),

	// An index must be below 16, or from 128 up.
	"VPSHUFB": lines("VTBL {0}.B16, [{1}.B16], {2}.B16"),
	// A shift must be below 64.
	"VPSLLVQ": encoded(ushl),
	"VPSRLVQ": func(w *writer, args []argument) {
		w.encode(negate, vectorArgument(spareVector), args[0])
		w.encode(ushl, args[2], args[1], vectorArgument(spareVector))
	},
	"VPSHRDD": func(w *writer, args []argument) {
		insert := fmt.Sprintf("VSLI $%d, {1}.S4, {T}.S4", 32-args[0].number)
		lines("VUSHR {0}, {2}.S4, {T}.S4", insert, "VMOV {T}.B16, {3}.B16")(w, args)
	},
	"VPOPCNTQ": func(w *writer, args []argument) {
		lines("VCNT {0}.B16, {1}.B16")(w, args)
		w.sumBytes(args[1])
	},
	"VPSADBW": func(w *writer, args []argument) {
		encoded(uabd)(w, args)
		w.sumBytes(args[2])
	},
	// Each step brings the bits of two lanes together, at the bottom of one twice as wide.
	"VPMOVMSKB": lines(
		"VUSHR $7, {0}.B16, {T}.B16",
		"VUSRA $7, {T}.H8, {T}.H8", "VUSRA $14, {T}.S4, {T}.S4", "VUSRA $28, {T}.D2, {T}.D2",
		"VMOV {T}.B[0], {1}", "VMOV {T}.B[8], {R}", "ORR {R}<<8, {1}"),
}
