package start

import (
	"fmt"
	"strings"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// Describe says in a few words what a run starts from.
func Describe(plan db.Plan) string {
	parts := []string{terminal.Printable(plan.Pattern)}
	if plan.IsSoup() {
		parts[0] = DescribeSoup(plan.Soup, plan.Space)
	}
	if plan.UsesSeed() {
		parts = append(parts, fmt.Sprint("seed ", plan.Soup.Seed))
	}
	return strings.Join(append(parts, DescribeEdits(plan)...), ", ")
}

// DescribeEdits gives a few words for each of a plan's edits, and for its chance.
func DescribeEdits(plan db.Plan) (parts []string) {
	point := func(p life.Point) string {
		if plan.Law.Dimensions() == 2 {
			return fmt.Sprintf("(%d,%d)", p.X, p.Y)
		}
		return p.String()
	}
	edits := plan.Edits
	if edits.Shift != (life.Point{}) {
		parts = append(parts, "shifted by "+point(edits.Shift))
	}
	if add := edits.Add; add.Cells != "" {
		added := fmt.Sprintf("with %s at %s", terminal.Printable(add.Pattern), point(add.Offset))
		if add.Turn != 0 {
			added += fmt.Sprint(" in turn ", add.Turn)
		}
		parts = append(parts, added)
	}
	if edits.Flip.Kind != "" {
		parts = append(parts, point(edits.Flip.At)+" flipped")
	}
	if !plan.Chance.None() {
		parts = append(parts, plan.Chance.String())
	}
	return parts
}

// DescribeSoup leaves out the seed, and a size that is the world's.
func DescribeSoup(soup life.Soup, world life.Space) string {
	text := fmt.Sprintf("soup at %v", soup.Density)
	if soup.Count > 0 {
		text = "soup of " + terminal.Plural(soup.Count, "cell")
	}
	if soup.Hollow {
		text = "hollow " + text
	}
	if soup.Size != world.Size() {
		text = soup.Size.String() + " " + text
	}
	if soup.Symmetry != "" {
		text += " with symmetry " + soup.Symmetry
	}
	if soup.Mirror > 0 {
		text += " mirrored in " + "xyz"[:soup.Mirror]
	}
	return text
}
