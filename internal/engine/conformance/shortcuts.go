package conformance

import (
	"math/bits"
	"math/rand/v2"
	"sync"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// chases are of a glider that looks free for a long while, with one that is free on the opposite heading.
func chases() (cases []history) {
	type object struct {
		at   life.Point
		rows []uint64
	}
	southEast, northWest := []uint64{0b010, 0b100, 0b111}, []uint64{0b111, 0b001, 0b010}
	lightweightEast := []uint64{0b01001, 0b10000, 0b10001, 0b11110}
	for _, c := range []struct {
		rule  string
		other object
	}{
		{"B3/S23", object{life.Point{X: 70, Y: 70}, []uint64{0b11, 0b11}}},
		{"B36/S23", object{life.Point{X: 140, Y: 140}, northWest}},
		{"B38/S238", object{life.Point{X: -70, Y: 70}, lightweightEast}},
	} {
		var b life.Builder
		for _, o := range []object{{life.Point{}, southEast}, {life.Point{X: -60, Y: -60}, northWest}, c.other} {
			b.AddRows(o.at, 0, o.rows)
		}
		cases = append(cases, record(life.Setup{Law: testkit.Law(c.rule, 2), Cells: testkit.Must(b.Cells())}, 320))
	}
	return cases
}

// nearCountingCases are of rules without symmetry that differ from a counting one in so many blocks.
// An engine may have a kernel of its own for up to eight.
func nearCountingCases() (cases []lawCase) {
	const centre = 16
	random := rand.New(rand.NewPCG(1, 17))
	for i, exceptions := range []int{1, 1, 8, 8, 9, 9, 250, 250} {
		table := rulebook.BlockTable{States: 2 + i%2*3}
		var common []int // the blocks that share their count with others
		for block := range table.Live {
			neighbours := bits.OnesCount(uint(block &^ centre))
			table.Live[block] = neighbours == 3 || neighbours == 2 && block&centre != 0
			if 0 < neighbours && neighbours < 8 {
				common = append(common, block)
			}
		}
		for _, k := range random.Perm(len(common))[:exceptions] {
			table.Live[common[k]] = !table.Live[common[k]]
		}
		soup := life.Soup{Size: life.Size{W: 70, H: 40}, Seed: int64(i), Density: 0.45}
		start := life.Setup{Law: table.Law(), Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
		cases = append(cases, lawCase{start, sync.OnceValue(func() history { return record(start, 4) })})
	}
	return cases
}
