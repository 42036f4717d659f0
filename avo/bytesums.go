package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/bytewise that find and judge totals.

// A lane is the size of the numbers in a vector: 1<<lane bytes.
type lane int

const byteLanes = 3

func (l lane) String() string { return fmt.Sprint(8 << int(l)) }

func (l lane) choose(instructions ...func(...operand.Op)) func(...operand.Op) { return instructions[l] }

func (l lane) add(a ...operand.Op)      { l.choose(asm.VPADDB, asm.VPADDW, asm.VPADDD)(a...) }
func (l lane) subtract(a ...operand.Op) { l.choose(asm.VPSUBB, asm.VPSUBW, asm.VPSUBD)(a...) }

// excess is 0 in the lanes where a number is at most a limit.
func (l lane) excess(number, limit vector) vector {
	if l == 2 {
		return gate("^", number, apply(asm.VPMINUD, limit, number))
	}
	return apply(l.choose(asm.VPSUBUSB, asm.VPSUBUSW), limit, number)
}

// widened loads a vector's worth of signed numbers into wider lanes.
func widened(numbers operand.Mem, from, to lane) vector {
	switch {
	case from == to:
		return loadVector(numbers)
	case from == 1:
		return apply(asm.VPMOVSXWD, numbers)
	case to == 1:
		return apply(asm.VPMOVSXBW, numbers)
	}
	return apply(asm.VPMOVSXBD, numbers)
}

// eachWidening writes a kernel for each pair of lanes up to the widest, and returns the Go expression that lists them.
func eachWidening(widest lane, kernel func(from, to lane) string) string {
	code := "[lanes][lanes]addKernel{\n"
	for from := range widest + 1 {
		code += "{"
		for to := from; to <= widest; to++ {
			code += fmt.Sprintf("%d: %s, ", to, kernel(from, to))
		}
		code += "},\n"
	}
	return code + "}"
}

// eachOffset emits a loop, which may not run at all, over a slice of ints.
func eachOffset(label string, offsets, count reg.Register, body func(offset reg.Register)) {
	i := copyOf(count)
	asm.TESTQ(i, i)
	asm.JZ(operand.LabelRef(label + "Done"))
	repeat(label, i, func() { body(copyOf(operand.Mem{Base: offsets, Disp: -8}.Idx(i, 8))) })
	asm.Label(label + "Done")
}

// addBatch takes several vectors at a time, which share the cost of going through the offsets.
func addBatch() string {
	const vectors = 4
	name := function("batch", "func(sums, cells []byte, plus, minus []int)")
	sums, cells := base("sums"), base("cells")
	plus, pluses, minus, minuses := base("plus"), length("plus"), base("minus"), length("minus")
	upTo("cells", length("sums"), vectors*target.bytes, func(i reg.Register) {
		var totals [vectors]vector
		for k := range totals {
			totals[k] = zeroVector()
		}
		taking := func(instruction func(...operand.Op)) func(reg.Register) {
			return func(offset reg.Register) {
				for k, total := range totals {
					instruction(vectorAt(cells, k).Idx(offset, 1), total, total)
				}
			}
		}
		eachOffset("plus", plus, pluses, taking(asm.VPADDB))
		eachOffset("minus", minus, minuses, taking(asm.VPSUBB))
		for k, total := range totals {
			move(total, vectorAt(sums, k).Idx(i, 1))
		}
		advance(vectors, cells)
	})
	finish()
	return name
}

const addSignature = "func(results, earlier, numbers []byte)"

// eachNumbers emits the rest of a kernel that makes each vector of results from one of numbers.
func eachNumbers(from, to lane, result func(numbers vector, place func(reg.Register) operand.Mem) vector) {
	results, numbers := base("results"), base("numbers")
	upTo("line", length("results"), widestBytes, func(i reg.Register) {
		for k := range lineVectors() {
			place := func(slice reg.Register) operand.Mem { return vectorAt(slice, k).Idx(i, 1) }
			narrow := operand.Mem{Base: numbers, Disp: k * target.bytes >> (to - from)}
			move(result(widened(narrow, from, to), place), place(results))
		}
		asm.ADDQ(operand.U8(widestBytes>>(to-from)), numbers)
	})
	finish()
}

func addNumbers(from, to lane) string {
	name := function(fmt.Sprintf("add%sto%s", from, to), addSignature)
	earlier := base("earlier")
	eachNumbers(from, to, func(numbers vector, place func(reg.Register) operand.Mem) vector {
		return apply(to.add, place(earlier), numbers)
	})
	return name
}

// smears writes a kernel for each odd length of run, and returns the Go expression that lists them.
func smears() string {
	const shortest, longest = 5, 15
	code := "[longestSmear + 1]smearKernel{\n"
	for run := shortest; run <= longest; run += 2 {
		code += fmt.Sprintf("%d: %s,\n", run, smearCells(run))
	}
	return code + "}"
}

// smearCells adds each number to the one before, and then shifts those sums along the rest of the run.
func smearCells(run int) string {
	name := function(fmt.Sprint("smear", run), "func(results, earlier, cells []byte, plus, minus []int)")
	results, earlier, pairs := base("results"), base("earlier"), length("plus")
	var first, last [2]reg.Register
	for side, offsets := range []string{"plus", "minus"} {
		first[side], last[side] = base("cells"), base("cells")
		asm.ADDQ(operand.Mem{Base: base(offsets)}, first[side])
		asm.ADDQ(wordsAt(base(offsets), pairs).Offset(-8), last[side])
	}
	sums := 0
	sumOf := func(term func(reg.Register) operand.Op) vector {
		sums++
		sum, done := apply(asm.VPSUBB, term(first[1]), inRegister(term(first[0]))), fmt.Sprint("summed", sums)
		asm.CMPQ(pairs, operand.U8(1))
		asm.JE(operand.LabelRef(done))
		asm.VPADDB(term(last[0]), sum, sum)
		asm.VPSUBB(term(last[1]), sum, sum)
		asm.Label(done)
		return sum
	}
	back := func(own, behind vector, by int) vector { return apply(asm.VPALIGNR, operand.U8(16-by), behind, own) }
	// Only the last block of these is needed, and a whole vector would reach back too far.
	ones := sumOf(func(t reg.Register) operand.Op { return target.everyBlock(operand.Mem{Base: t, Disp: -16}) })
	twos := apply(asm.VPADDB, ones, back(ones, ones, 1))
	eachVector(length("results"), func(in func(reg.Register) operand.Mem) {
		one := sumOf(func(t reg.Register) operand.Op { return in(t) })
		onesBehind := blockBehind(ones, one)
		two := apply(asm.VPADDB, one, back(one, onesBehind, 1))
		twosBehind := blockBehind(twos, two)
		sum := apply(asm.VPADDB, two, back(one, onesBehind, run-1))
		for by := 2; by < run-1; by += 2 {
			asm.VPADDB(back(two, twosBehind, by), sum, sum)
		}
		move(one, ones)
		move(two, twos)
		move(apply(asm.VPADDB, in(earlier), sum), in(results))
	})
	finish()
	return name
}

// blockBehind returns the vector that starts 16 bytes before one, given the vector before that.
func blockBehind(before, own vector) vector {
	switch target {
	case neon:
		return before
	case avx2:
		behind := newVector()
		asm.VPERM2I128(operand.U8(0x03), before, own, behind)
		return behind
	}
	return target.slide(before, own, target.bytes/4-4)
}

// accumulateNumbers sums within each block of 16 bytes by doubling, then across the blocks likewise,
// and adds a carry that has the sum of all before in every lane.
func accumulateNumbers(from, to lane) string {
	name := function(fmt.Sprintf("accumulate%sto%s", from, to), addSignature)
	size, blocks, zero := 1<<to, target.bytes/16, zeroVector()
	lastLane := shortTable("lastLane"+to.String(), func(i int) int { return 16 - size + i%size })
	carry := apply(asm.VPSHUFB, lastLane, target.everyBlock(operand.Mem{Base: base("earlier"), Disp: size - 16}))
	lastBlock := shuffleWords("lastBlock", func(i int) int { return 4*(blocks-1) + i%4 })
	eachNumbers(from, to, func(v vector, _ func(reg.Register) operand.Mem) vector {
		for by := size; by < 16; by *= 2 {
			to.add(apply(asm.VPALIGNR, operand.U8(16-by), zero, v), v, v)
		}
		own := apply(asm.VPSHUFB, lastLane, v)
		through := own
		for by := 1; by < blocks; by *= 2 {
			through = apply(to.add, target.slide(zero, through, 4*(blocks-by)), through)
		}
		if blocks > 1 {
			to.add(apply(to.subtract, own, through), v, v)
		}
		to.add(carry, v, v)
		to.add(lastBlock(through), carry, carry)
		return v
	})
	return name
}

// shuffleWords returns what rearranges a vector's 32-bit words. It must leave one of a single block as it is.
func shuffleWords(name string, source func(word int) int) func(vector) vector {
	if target.bytes == 16 {
		return func(v vector) vector { return v }
	}
	sources := loadVector(table(name, target.bytes, func(i int) int { return source(i/4) >> (8 * (i % 4)) }))
	return func(v vector) vector { return apply(asm.VPERMD, v, sources) }
}

// narrower returns what makes one vector of bytes from some of numbers. Only 0 becomes 0.
func narrower(l lane) func(part func(k int) vector) vector {
	if l == 0 {
		return func(part func(int) vector) vector { return part(0) }
	}
	// Packing goes block by block, and gives each vector so many words in each.
	words, blocks := 4>>l, target.bytes/16
	inOrder := shuffleWords("unpacked"+l.String(), func(i int) int {
		from, block := i/(words*blocks), i/words%blocks
		return 4*block + words*from + i%words
	})
	return func(part func(int) vector) vector {
		half := part
		if l == 2 {
			half = func(k int) vector { return apply(asm.VPACKSSDW, part(2*k+1), part(2*k)) }
		}
		return inOrder(apply(asm.VPACKSSWB, half(1), half(0)))
	}
}

func judges(stem string, adding bool) string {
	code := "[lanes]judgeKernel{"
	for l := range lane(byteLanes) {
		code += judgeTotals(stem, l, adding) + ", "
	}
	return code + "}"
}

// judgeTotals takes each cell's wish, 1 or 0, and subtracts from it how far its total is outside the interval.
func judgeTotals(stem string, l lane, adding bool) string {
	name := function(stem+l.String(), "func(live, now, totals, soon []byte, birth, survival *interval)")
	live, now, totals := base("live"), base("now"), base("totals")
	var first, more, allowed [2]vector
	for side, name := range []string{"birth", "survival"} {
		fields := operand.Mem{Base: param(name)}
		first[side], more[side] = apply(asm.VPBROADCASTD, fields), apply(asm.VPBROADCASTD, fields.Offset(4))
		allowed[side] = apply(asm.VPBROADCASTD, fields.Offset(8))
	}
	narrow, soon := narrower(l), base("soon")
	eachVector(length("live"), func(in func(reg.Register) operand.Mem) {
		prefetch(in(soon))
		state := loadVector(in(now))
		wishes := [2]vector{apply(asm.VPSUBUSB, state, allowed[0]), apply(asm.VPMINUB, state, allowed[1])}
		for side, wish := range wishes {
			excess := narrow(func(k int) vector {
				return l.excess(apply(l.subtract, first[side], loadVector(vectorAt(totals, k))), more[side])
			})
			asm.VPSUBUSB(excess, wish, wish)
		}
		granted := gate("|", wishes[0], wishes[1])
		if adding {
			logic("|", in(live), granted, granted)
		}
		move(granted, in(live))
		advance(1<<l, totals)
	})
	finish()
	return name
}
