package start

import (
	"fmt"
	"strconv"

	"lifelab/db"
	"lifelab/life"
)

// SoupFlags returns the flags that make a soup.
func SoupFlags(soup life.Soup) []string {
	words := []string{"--soup", soup.Size.String(), "--density", fmt.Sprint(soup.Density)}
	if soup.Count > 0 {
		words[2], words[3] = "--cells", strconv.FormatInt(soup.Count, 10)
	}
	if soup.Hollow {
		words = append(words, "--soup-shape", "hollow")
	}
	if soup.Symmetry != "" {
		words = append(words, "--symmetry", soup.Symmetry)
	}
	if soup.Mirror > 0 {
		words = append(words, "--mirror", "xyz"[:soup.Mirror])
	}
	return append(words, "--seed", strconv.FormatInt(soup.Seed, 10))
}

// WorldFlags returns the flags that give a rule and its world.
func WorldFlags(law life.Law, space life.Space) []string {
	if space.Unbounded() {
		return []string{"--rule", law.String()}
	}
	return []string{"--rule", law.String(), "--size", space.Sides(), "--edge", space.Edge()}
}

// RunFlags returns the flags of the `lab run` that records a plan up to a goal. A pattern is given by its label,
// so a file must still be there.
func RunFlags(plan db.Plan, goal db.Goal) []string {
	words := WorldFlags(plan.Law, plan.Space)
	switch {
	case plan.IsSoup():
		words = append(words, SoupFlags(plan.Soup)...)
	case plan.UsesSeed():
		words = append(words, "--pattern", plan.Pattern, "--seed", strconv.FormatInt(plan.Soup.Seed, 10))
	default:
		words = append(words, "--pattern", plan.Pattern)
	}
	words = append(words, editFlags(plan)...)
	if !plan.Chance.None() {
		words = append(words, "--synchrony", fmt.Sprint(plan.Chance.Synchrony()))
		words = append(words, "--noise", fmt.Sprint(plan.Chance.Noise()))
	}
	if plan.Every > 1 || plan.PerDecade > 0 {
		words = append(words, "--every", plan.EveryText())
	}
	if goal.UntilSettled {
		words = append(words, "--until", "settled")
	}
	return append(words, "--generations", strconv.FormatInt(goal.Generations, 10))
}

func editFlags(plan db.Plan) (words []string) {
	point := func(p life.Point) string {
		if plan.Law.Dimensions() == 2 {
			return fmt.Sprintf("%d,%d", p.X, p.Y)
		}
		return fmt.Sprintf("%d,%d,%d", p.X, p.Y, p.Z)
	}
	edits := plan.Edits
	if edits.Shift != (life.Point{}) {
		words = append(words, "--shift", point(edits.Shift))
	}
	if add := edits.Add; add.Cells != "" {
		words = append(words, "--add", add.Pattern, "--offset", point(add.Offset), "--turn", strconv.Itoa(add.Turn))
	}
	switch edits.Flip.Kind {
	case db.FlipPoint:
		words = append(words, "--flip", point(edits.Flip.At))
	case db.FlipRandom:
		words = append(words, "--flip", "random")
	}
	return words
}
