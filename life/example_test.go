package life_test

import (
	"context"
	"fmt"
	"log"

	"lifelab/engine2d"
	"lifelab/life"
	"lifelab/rulebook"
)

// A glider keeps five cells, and after four generations is itself again, one cell down and right.
func ExampleEngine() {
	rule, err := rulebook.ParseLaw("B3/S23", 2)
	if err != nil {
		log.Fatal(err)
	}
	var glider life.Builder
	for _, p := range []life.Point{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}} {
		glider.Set(p, 1)
	}
	cells, err := glider.Cells()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine2d.New(life.Setup{Law: rule.Law, Cells: cells}, life.Options{})
	if err != nil {
		log.Fatal(err)
	}

	tallies := make([]life.Tally, 4)
	if _, err := engine.Advance(context.Background(), 4, tallies); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", tallies[3])
	fmt.Println(engine.Snapshot().Bounds())
	// Output:
	// {Generation:4 Population:5 Births:2 Deaths:2}
	// x 1..3, y 1..3
}
