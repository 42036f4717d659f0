package engine2d_test

import (
	"context"
	"fmt"
	"log"

	"lifelab/engine2d"
	"lifelab/life"
	"lifelab/rulebook"
)

// A blinker turns over every generation: two cells are born and two die.
func ExampleNew() {
	var blinker life.Builder
	blinker.SetRun(life.Point{X: -1}, 3, 1)
	cells, err := blinker.Cells()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine2d.New(life.Setup{
		Law:   rulebook.Counting{Neighbourhood: rulebook.Moore, Birth: 1 << 3, Survival: 1<<2 | 1<<3, States: 2}.Law(),
		Space: life.Torus(life.Size{W: 16, H: 16}),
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

// Under this rule a cell appears wherever just one lies within two steps, so one cell becomes a square ring.
func ExampleNew_range() {
	rule, err := rulebook.ParseLaw("R2,C0,S,B1", 2)
	if err != nil {
		log.Fatal(err)
	}
	var seed life.Builder
	seed.Set(life.Point{}, 1)
	cells, err := seed.Cells()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine2d.New(life.Setup{Law: rule.Law, Cells: cells}, life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	tally, err := engine.Advance(context.Background(), 1, nil)
	fmt.Println(tally.Population, engine.Snapshot().Bounds(), err)
	// Output: 24 x -2..2, y -2..2 <nil>
}

// A glider goes one cell along a diagonal every four generations. It flies in tlife, a Hensel rule, as in Life.
func ExampleNew_hashLife() {
	rule, err := rulebook.ParseLaw("B3/S2-i34q", 2)
	if err != nil {
		log.Fatal(err)
	}
	var glider life.Builder
	glider.Set(life.Point{X: 1}, 1)
	glider.Set(life.Point{X: 2, Y: 1}, 1)
	glider.SetRun(life.Point{Y: 2}, 3, 1)
	cells, err := glider.Cells()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := engine2d.New(life.Setup{Law: rule.Law, Cells: cells}, life.Options{Name: "hashlife"})
	if err != nil {
		log.Fatal(err)
	}
	tally, err := engine.Advance(context.Background(), 4_000_000_000, nil)
	fmt.Println(tally.Population, engine.Snapshot().Bounds(), err)
	// Output: 5 x 1000000000..1000000002, y 1000000000..1000000002 <nil>
}
