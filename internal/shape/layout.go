package shape

import (
	"slices"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

// A Placed is an object where it lies or, with no code, all the cells that are in none.
type Placed struct {
	Code       *string `json:"code"`
	Name       *string `json:"name"`
	Kind       *string `json:"kind"`
	Period     *int64  `json:"period"`
	Population int64   `json:"population"`
	X          int64   `json:"x"`
	Y          int64   `json:"y"`
	Z          int64   `json:"z"`
	DX         *int64  `json:"dx"`
	DY         *int64  `json:"dy"`
	DZ         *int64  `json:"dz"`
}

func newPlaced(o lab.Placed, cells int64) Placed {
	known := o.Code != ""
	return Placed{
		Code: IfNotZero(o.Code), Name: IfNotZero(o.Name), Kind: IfNotZero(o.Kind), Period: IfNotZero(o.Period),
		Population: cells, X: o.Corner.X, Y: o.Corner.Y, Z: o.Corner.Z,
		DX: ifKnown(o.Move.X, known), DY: ifKnown(o.Move.Y, known), DZ: ifKnown(o.Move.Z, known),
	}
}

// Layout prints the objects of a generation, and notes what it leaves out.
func (p Printer) Layout(at life.Setup, layout lab.Layout) error {
	all := Each(layout.Objects, func(o lab.Placed) Placed { return newPlaced(o, int64(len(o.Cells))) })
	if !layout.Settled && len(all) > 0 {
		p.Notef("generation %d is not proved to have settled: these objects recur if left alone, "+
			"but may yet be disturbed", at.Generation)
	}
	if rest := layout.Rest; rest.Population() > 0 {
		p.Notef("in no object: %s, at %s", terminal.Plural(rest.Population(), "cell"), rest.Bounds())
		all = append(all, newPlaced(lab.Placed{Corner: rest.Bounds().Min}, rest.Population()))
	}
	if p.AsJSON {
		return p.JSON(all)
	}
	axes := at.Law.Dimensions()
	columns := slices.Concat([]string{"x", "y", "z"}[:axes], []string{"name", "kind", "heading", "cells", "code"})
	return p.Table(true, columns, Each(layout.Objects, func(o lab.Placed) []db.Value {
		return append([]db.Value{o.Corner.X, o.Corner.Y, o.Corner.Z}[:axes],
			o.Name, DescribeKind(db.Object(o.Object)), o.Heading(), int64(len(o.Cells)), o.Code)
	}))
}
