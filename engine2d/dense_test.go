package engine2d_test

import (
	"context"
	"fmt"
	"log"

	"lifelab/engine2d"
	"lifelab/life"
)

// A blinker turns over every generation: two cells are born and two die.
func ExampleNewDense() {
	var blinker life.Builder
	blinker.SetRun(life.Point{X: -1}, 3, 1)
	cells, err := blinker.Cells()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine2d.NewDense(life.State{
		Rule:  life.Rule{Neighbourhood: life.Moore, Birth: 1 << 3, Survival: 1<<2 | 1<<3, States: 2},
		World: life.World{Size: life.Size{W: 16, H: 16}},
		Cells: cells,
	}, life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	each := make([]life.Tally, 3)
	if _, err := engine.Advance(context.Background(), 3, each); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", each[2])
	fmt.Println(engine.Snapshot().Bounds())
	// Output:
	// {Generation:3 Population:3 Births:2 Deaths:2}
	// x 0..0, y -1..1
}
