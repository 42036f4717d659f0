package main

import "fmt"

// The kernels of internal/engine/dense. Its doc.go draws the layout, and its kernels.go says what
// each kernel must do.

const (
	// A band is so many slices, which a kernel takes together so that they can share sums.
	squareBand = 8
	cubeBand   = 2
	// columnBand is the most slices that a column kernel takes.
	columnBand = 16
	// chunkBytes is the most that the kernels with scratch space take of a slice in one call.
	chunkBytes = 2048
	// sumsStride parts the bit planes of sums, each a chunk and a margin.
	sumsStride = chunkBytes + widestBytes
	// wideSpan is the least difference between a span's ends at which a wide tree is quicker.
	wideSpan = 16
)

// A family is a field of dense's kernelSet: kernels with one signature, the quickest first.
type family struct {
	name, parameters string
	spans            []span
	circuit          func(*stream, span)
}

// A span is the numbers that a kernel is right for. Its family says what they are numbers of.
type span struct{ low, high int }

func exactly(numbers ...int) (spans []span) {
	for _, n := range numbers {
		spans = append(spans, span{n, n})
	}
	return spans
}

func (s span) String() string {
	if s.low == s.high {
		return fmt.Sprint(s.low)
	}
	return fmt.Sprintf("%dto%d", s.low, s.high)
}

func (s span) wide() bool { return s.high-s.low >= wideSpan }

// deciding starts the parameters of every kernel that applies a rule.
const deciding = "c *counters, dst, src, mask *byte, n int"

// fused says that one kernel sums, decides and counts, as the target has the registers for that and counts bits in
// one instruction. Otherwise a kernel for each is quicker.
func fused() bool { return target == avx512 }

func families() []family {
	const ageing = "c *counters, live, states, was, is *byte, n, layer int, last *byte"
	all := []family{
		{"near", deciding + ", offsets *[18]int, rule *tree", exactly(4, 6, 8, 12, 18), near},
		{"square", deciding + ", slice int, rule *tree", []span{{3, 4}, {0, 9}}, square},
		{"conway", deciding + ", slice int", []span{{3, 4}}, conwaySquare},
		{"age", ageing, exactly(2, 3, 4, 5, 6, 7, 8), age},
	}
	if fused() {
		return all
	}
	cubeSpans := []span{{1, 4}, {5, 8}, {0, 7}, {4, 11}, {0, 15}, {0, 27}}
	return append(all,
		family{"section", "sums, above, src, below *byte, n, slice int", exactly(1, cubeBand), section},
		family{"cube", deciding + ", sums *byte, rule *tree", cubeSpans, cube})
}

func init() {
	register(output{
		stem:     "internal/engine/dense/kernels",
		sets:     []*instructionSet{avx2, avx512, neon},
		assembly: denseAssembly,
		portable: densePortable,
	})
}

func denseAssembly() string {
	fields := fmt.Sprintf("blend: %s,\nread: %s,\ndraw: %s,\n", blendSlabs(), readSlab(), drawSlab())
	fields += fmt.Sprintf("differ: %s,\nhold: %s,\nflip: %s,\n", differLines(), holdLines(), flipLines())
	fields += fmt.Sprintf("seed: %s,\ndraws: %s,\n", seedWords(), drawKernels())
	if fused() {
		fields += fmt.Sprintf("fused: true,\ncount: %s,\n", countStream())
		fields += "column: []spanned[columnKernel]{\n"
		for _, counts := range columnSpans {
			fields += fmt.Sprintf("{%d, %d, %d, %s},\n", counts.low, counts.high, counts.offset(), columns(counts))
		}
		fields += "},\n"
	} else {
		fields += fmt.Sprintf("count: %s,\nplanes: counterPlanes,\n", countCells())
	}
	return kernelSet(fields, (*stream).assembly)
}

func densePortable() string {
	code := fmt.Sprintln("const (",
		"\nsquareBand =", squareBand, "\ncubeBand =", cubeBand, "\ncolumnBand =", columnBand,
		"\nsumsStride =", sumsStride, "\ncounterPlanes =", counterPlanes, "\nwideSpan =", wideSpan,
		"\nchunkBytes =", chunkBytes, "\nwidestBytes =", widestBytes, "\n)")
	fields := "draws: portableDraws,\n"
	for _, name := range []string{"blend", "read", "draw", "count", "differ", "hold", "flip", "seed"} {
		fields += fmt.Sprintf("%s: %[1]sPortable,\n", name)
	}
	set := kernelSet(fields, func(s *stream) { code += s.portable() })
	return fmt.Sprintf("%svar portableKernels = %s\n", code, set)
}

// kernelSet writes every stream, and returns the Go expression that lists them after some other fields.
func kernelSet(fields string, write func(*stream)) string {
	code := fmt.Sprintf("&kernelSet{\nvectorBytes: %d,\n%s", target.bytes, fields)
	for _, f := range families() {
		code += fmt.Sprintf("%s: []spanned[%[1]sKernel]{\n", f.name)
		for _, span := range f.spans {
			s := &stream{name: f.name + span.String(), parameters: f.parameters}
			f.circuit(s, span)
			write(s)
			code += fmt.Sprintf("{%d, %d, 0, %s},\n", span.low, span.high, s.name+target.name)
		}
		code += "},\n"
	}
	return code + "}"
}
