package hashlife

import (
	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/simd"
	"lifelab/life"
	"lifelab/rulebook"
)

type (
	tree = circuit.Tree

	// A leapKernel sets centre to the middle of four two-state leaves after 1 to 8 generations.
	// What comes in over their outer edges is wrong, but cannot reach the middle in that time.
	leapKernel = func(centre, nw, ne, sw, se *leaf, steps int, rule *tree)

	// A window is one layer of 32×32 cells. Word y has row y in its low half and row y+16 in its high half.
	window [leafSide]uint64
	// A paddedWindow has a word more at each end, for the rows above and below those.
	paddedWindow [leafSide + 2]uint64
	// A windowKernel finds the cells that the rule gives life.
	windowKernel = func(next *window, live *paddedWindow, rule *tree)
)

type kernel struct {
	rule   tree
	states int
	leap   leapKernel // nil where there is none for the CPU or the rule
	window windowKernel

	// Scratch space, here so that a call through a func does not move it to the heap.
	live paddedWindow
	next window
}

// A kernelSet is the assembly for one instruction set, by class of rule.
type kernelSet = map[string]leapKernel

var menu = simd.Menu[kernelSet]{
	Engine: "hashlife",
	Samples: func(set kernelSet) ([]life.Engine, error) {
		laws := append(circuit.Samples(2), circuit.SampleBlocks()...)
		return simd.SampleSoups(laws, false, func(s life.Setup) (life.Engine, error) {
			return newEngine(s, life.Options{}, set)
		})
	},
}

func newKernel(law life.Law, rule circuit.RowRule, set kernelSet) kernel {
	k := kernel{rule: rule.Tree, states: rule.States, window: portableKernels[rule.Class]}
	if k.window == nil {
		block, _ := rulebook.AsBlockTable(law)
		k.window = newSquareTable(&block).window
	}
	if rule.States == 2 {
		k.leap = set[rule.Class]
	}
	return k
}

// step is a leapKernel for any number of layers, in plain Go.
func (k *kernel) step(centre, nw, ne, sw, se []leaf, steps int) {
	var storage [maxLayers]window
	layers := storage[:len(centre)]
	for i := range layers {
		for y := range leafSide {
			layers[i][y] = row(&nw[i], y) | row(&ne[i], y)<<16 | row(&sw[i], y)<<32 | row(&se[i], y)<<48
		}
	}
	for range steps {
		k.generation(layers)
	}
	for i := range layers {
		centre[i] = leaf{}
		for y := range leafSide {
			addRow(&centre[i], y, layers[i][(y+8)%leafSide]>>(8+y/8*32))
		}
	}
}

func (k *kernel) generation(layers []window) {
	var dying window
	for i := 1; i < len(layers); i++ {
		for y, cells := range &layers[i] {
			dying[y] |= cells
		}
	}
	for y, cells := range &layers[0] {
		k.live[y+1] = cells &^ dying[y]
	}
	k.live[0], k.live[leafSide+1] = k.live[leafSide]<<32, k.live[1]>>32
	k.window(&k.next, &k.live, &k.rule)
	if len(layers) == 1 {
		layers[0] = k.next
		return
	}
	var state [maxLayers]uint64
	for y, proposal := range &k.next {
		for i := range layers {
			state[i] = layers[i][y]
		}
		circuit.Age(state[:len(layers)], proposal, k.states)
		for i := range layers {
			layers[i][y] = state[i]
		}
	}
}
