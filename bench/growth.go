//go:build linux

package main

import "fmt"

// growthTable shows what ten times the work does to time and memory.
func (b *bench) growthTable() {
	cases := []struct{ name, command, small, large string }{
		{"Cells, 3D", "run --density 0.2 --seed 1 --generations 500 --size", "238x238x238", "512x512x512"},
		{"Cells, 2D", "run --seed 1 --generations 2000 --size", "2590x2590", "8192x8192"},
		{"Cells, unbounded soup", "run --seed 1 --generations 2000 --soup", "1024x1024", "3238x3238"},
		{"Generations, 100³", "run cube --seed 1 --generations", "2e4", "2e5"},
		{"Generations, 2D glider", "run glider --generations", "1e6", "1e7"},
		{"Generations, 3D glider", "run xq4_66-996 --rule 4555 --generations", "1e6", "1e7"},
		{"Runs, sweep of 64² to 100", "sweep --size 64x64 --generations 100 --seed", "1..10000", "1..100000"},
	}
	fmt.Println("\n| Ten times the | From | To |\n|---|---|---|")
	for _, c := range cases {
		if b.only.MatchString(c.name) {
			t := b.inTurn(b.verb(c.command, c.small), b.verb(c.command, c.large))
			fmt.Printf("| %s | %s: %s | %s: %s |\n", c.name, c.small, t[0], c.large, t[1])
		}
	}
}
