package start

import (
	"fmt"
	"strings"

	"lifelab/life"
	"lifelab/rulebook"

	"lifelab/internal/pattern/format"
	"lifelab/internal/pattern/library"
	"lifelab/internal/plan"
	"lifelab/internal/settle/apgcode"
)

// public returns what a name stands for in any folder and database, or nil.
func public(argument string) (*source, error) {
	if id, ok := strings.CutPrefix(argument, "catagolue:"); ok && id != "" {
		pattern, err := format.CatagolueSoup(id)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", argument, err)
		}
		return &source{label: argument, pattern: pattern}, nil
	}
	if apgcode.Is(argument) {
		cells, dimensions, err := apgcode.Decode(argument)
		if err != nil {
			return nil, err
		}
		pattern := format.Unplaced(cells)
		pattern.Dimensions = dimensions
		return &source{label: argument, pattern: pattern, isCode: true}, nil
	}
	if entry, ok := library.Lookup(argument); ok {
		return &source{label: entry.Name, pattern: entry.Pattern(), own: entry.Settings}, nil
	}
	return nil, nil
}

// IsPublic reports whether a label stands for some cells of a plan, with no file or database at hand.
func IsPublic(label string, cells *life.Cells, p plan.Plan) bool {
	from, _ := public(label)
	if from == nil || from.pattern == nil {
		return false
	}
	named, err := from.pattern.Position(rulebook.ParsedLaw{Law: p.Law, Space: p.Space})
	return err == nil && plan.CellsKey(named) == plan.CellsKey(cells)
}

// HasWorld reports whether a public name brings a world of its own.
func HasWorld(label string) bool {
	from, _ := public(label)
	return from != nil && from.own["size"] != ""
}
