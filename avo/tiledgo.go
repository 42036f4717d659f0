package main

import (
	"fmt"
	"strings"
)

// The portable kernels of internal/engine/tiled, for which a word is two rows of a vector.

func tiledPortable() string {
	code, flat, solid := jobStruct(), "", ""
	for _, c := range planeClasses {
		code += flatPortable(c, 0) + flatPortable(c, 1)
		flat += fmt.Sprintf("%q: {%[1]sFrom0Portable, %[1]sFrom1Portable},\n", c.name)
	}
	for _, c := range solidClasses {
		code += solidPortable(c)
		solid += fmt.Sprintf("%q: %[1]sPortable,\n", c.name)
	}
	code += fmt.Sprintf("var portableFlat = map[string][2]flatKernel{\n%s}\n\n", flat)
	return code + fmt.Sprintf("var portableSolid = map[string]solidKernel{\n%s}\n", solid)
}

// flatPortable starts at the words beside the sheet beyond, so that each word can pass a row on to the next.
func flatPortable(c ruleClass, phase int) string {
	tree := c.newTree()
	makeRow := func(i int) row {
		own, beside := fmt.Sprint("a", i%2), fmt.Sprint("b", i%2)
		if i/2 != phase {
			own, beside = own+"Moved", beside+"Moved"
		}
		var cells [3]*wire
		for x := range cells {
			cells[x] = goInput(fmt.Sprintf("across(%s, %s, %d, %d)", own, beside, phase, x))
		}
		return newRow(cells[0], cells[1], cells[2])
	}
	body := emitGo(c.flatOutputs(tree, 2, makeRow, func(half int, next, centre *wire) []*wire {
		place := fmt.Sprintf("[%d+i] = %%s", 4*half)
		return []*wire{goEffect(next, "next"+place), goEffect(centre, "was"+place)}
	})...)

	var start, prelude strings.Builder
	for k, name := range []string{"a0", "a1", "b0", "b1"} {
		fmt.Fprintf(&start, "%s := around[%d][%d]\n", name, 2+k/2, k%2*4+3*phase)
		word := fmt.Sprintf("around[%d][%d+i]", k/2, k%2*4)
		fmt.Fprintf(&prelude, "%sMoved := down(%s, %[1]s, %[3]d)\n%[1]s = %[2]s\n", name, word, phase)
	}
	loop := []string{"for i := 3; i >= 0; i--", "for i := range 4"}[phase]
	const kernel = "func %sFrom%dPortable(next, was *sheet, around [4]*sheet, rule *tree) {\n%s%s%s {\n%s%s}\n}\n\n"
	return fmt.Sprintf(kernel, c.name, phase, c.goStart(), &start, loop, &prelude, body)
}

func solidPortable(c ruleClass) string {
	tree := c.newTree()
	next, offers := c.next(tree, func(line int) row {
		cell := func(x int) *wire { return goInput(fmt.Sprintf("in[%d][i%%4][i/4+%d][%d]", line/3, line%3, x)) }
		return newRow(cell(0), cell(1), cell(2))
	})
	body := emitGo(append(offers, goEffect(next, "next[i] = %s"))...)
	loop := fmt.Sprintf("for i := range uint(len(next)) {\n%s}\n", body)
	const kernel = "func %sPortable(next *sheet, in *[3]window, rule *tree) {\n%s%s}\n\n"
	return fmt.Sprintf(kernel, c.name, c.goStart(), loop)
}
