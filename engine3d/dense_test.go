package engine3d_test

import (
	"context"
	"fmt"
	"log"

	"lifelab/engine3d"
	"lifelab/life"
)

// Ten thousand random cells in a 100³ torus, under B3/S23 over 26 neighbours.
func ExampleNewDense() {
	world := life.World{Size: life.Size{W: 100, H: 100, D: 100}}
	cells, err := life.Soup{Size: world.Size, Seed: 1, Count: 10000}.Cells(world.Space(), 0)
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine3d.NewDense(life.State{
		Rule:  life.Rule{Neighbourhood: life.Moore3D, Birth: 1 << 3, Survival: 1<<2 | 1<<3, States: 2},
		World: world,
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
