package settle

import (
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
	"lifelab/rulebook"
)

// nameOf gives an object the name that it has in any rule where it goes through the same phases.
func nameOf(rule life.Law, code string, phases [][]cell) string {
	if name := apgcode.Name(rule, code); name != "" || apgcode.Home(code) == "" {
		return name
	}
	evolution, ok := rulebook.NewEvolution(rule)
	if !ok {
		return ""
	}
	for _, phase := range phases {
		cells, err := gather(phase, life.Point{})
		if err != nil {
			return ""
		}
		evolution.See(cells)
	}
	return apgcode.NameWithin(evolution.Range(), code)
}
