package engine3d_test

import (
	"context"
	"fmt"
	"log"

	"lifelab/engine3d"
	"lifelab/life"
	"lifelab/rulebook"
)

// Ten thousand random cells in a 100³ torus, under B3/S23 over 26 neighbours.
func ExampleNew() {
	world := life.Torus(life.Size{W: 100, H: 100, D: 100})
	cells, err := life.Soup{Size: world.Size(), Seed: 1, Count: 10000}.Cells(world, 0)
	if err != nil {
		log.Fatal(err)
	}
	rule := rulebook.Counting{Neighbourhood: rulebook.Moore3D, Birth: 1 << 3, Survival: 1<<2 | 1<<3, States: 2}
	engine, err := engine3d.New(life.Setup{
		Law:   rule.Law(),
		Space: world,
		Cells: cells,
	}, life.Options{Threads: 2})
	if err != nil {
		log.Fatal(err)
	}
	tally, err := engine.Advance(context.Background(), 50, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Population)
	// Output: 158410
}

// Under this rule a cell appears wherever just one lies within two steps, so one cell becomes a cube with a hole.
func ExampleNew_range() {
	rule, err := rulebook.ParseLaw("3DR2,C0,S,B1", 3)
	if err != nil {
		log.Fatal(err)
	}
	var seed life.Builder
	seed.Set(life.Point{}, 1)
	cells, err := seed.Cells()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine3d.New(life.Setup{Law: rule.Law, Cells: cells}, life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	tally, err := engine.Advance(context.Background(), 1, nil)
	fmt.Println(tally.Population, engine.Snapshot().Bounds(), err)
	// Output: 124 x -2..2, y -2..2, z -2..2 <nil>
}
