package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/terminal"
)

// A Collide has the collisions that are done, by what they made. Story is for `show`, and the tally for `collide`.
type Collide struct {
	Name       string `json:"name"`
	Collisions int64  `json:"collisions"`
	*Story
	*RunTally
	// Effects counts them by their effects, and Unsettled those that have none.
	Effects   map[string]int64 `json:"effects"`
	Unsettled int64            `json:"unsettled"`
	Yields    []Yield          `json:"yields"`
}

// A Yield is the collisions that made the same. Its run is the quickest of them to settle.
type Yield struct {
	Rule       string   `json:"rule"`
	Products   *string  `json:"products"`
	Effect     *string  `json:"effect"`
	Collisions int64    `json:"collisions"`
	RunID      int64    `json:"run_id"`
	Census     []Object `json:"census"`
}

func NewCollide(name string, yields []db.Yield) Collide {
	c := Collide{Name: name, Effects: map[string]int64{}, Yields: []Yield{}}
	for _, y := range yields {
		n := int64(len(y.Runs))
		if c.Collisions += n; y.Effect == "" {
			c.Unsettled += n
		} else {
			c.Effects[y.Effect] += n
		}
		c.Yields = append(c.Yields, Yield{
			y.Rule, ifKnown(y.Products, y.Effect != ""), IfNotZero(y.Effect), n, y.Runs[0], NewCensus(y.Census),
		})
	}
	return c
}

// DescribeYield names the products, or gives their codes.
func DescribeYield(y db.Yield) string {
	if y.Effect == "" {
		return "not settled"
	}
	parts := Each(y.Census, func(c db.Count) string {
		return strings.TrimPrefix(terminal.Count(c.Count)+" × "+cmp.Or(c.Name, c.Label()), "1 × ")
	})
	if y.Uncounted > 0 {
		parts = append(parts, terminal.Plural(y.Uncounted, "uncounted cell"))
	}
	return cmp.Or(strings.Join(parts, " + "), "nothing")
}

// RulesOf lists those of some yields.
func RulesOf(yields []db.Yield) []string {
	return slices.Compact(slices.Sorted(slices.Values(Each(yields, func(y db.Yield) string { return y.Rule }))))
}

// YieldFacts sum up a collide.
func YieldFacts(yields []db.Yield) [][2]string {
	c := NewCollide("", yields)
	var effects []string
	for _, y := range yields {
		if y.Effect != "" {
			effects = append(effects, y.Effect+" "+terminal.Count(c.Effects[y.Effect]))
		}
	}
	facts := [][2]string{
		{"rule", strings.Join(RulesOf(yields), ", ")},
		{"collisions", terminal.Count(c.Collisions)},
		{"effects", strings.Join(slices.Compact(effects), ", ")},
	}
	if c.Unsettled > 0 {
		const capped = ", which reached --generations or passed --max-population"
		facts = append(facts, [2]string{"not settled", terminal.Count(c.Unsettled) + capped})
	}
	return facts
}

// collide prints what a collide has made. It is given the tally of work that has just been done, or else nil.
func (p Printer) collide(database *db.DB, name string, tally *RunTally) error {
	yields, err := database.Yields(name)
	c := NewCollide(name, yields)
	if c.RunTally = tally; tally == nil && err == nil {
		c.Story, err = p.readStory(database, "collide", name)
	}
	if err != nil {
		return err
	}
	if p.AsJSON {
		return p.JSON(c)
	}
	if heading := "collide " + terminal.Printable(name); tally != nil {
		p.Facts(heading+": "+tally.Describe(), YieldFacts(yields))
	} else {
		p.Facts(heading, append(c.Facts(p.Hint), YieldFacts(yields)...))
	}
	const most = 50
	columns := []string{"collisions", "effect", "quickest run", "products", "rule"}
	if len(RulesOf(yields)) == 1 {
		columns = columns[:len(columns)-1]
	}
	err = p.Table(false, columns, Each(yields[:min(len(yields), most)], func(y db.Yield) []db.Value {
		return []db.Value{Figure(int64(len(y.Runs))), y.Effect, y.Runs[0], DescribeYield(y), y.Rule}[:len(columns)]
	}))
	query := selectFrom("collisions", "name", name)
	p.printMore(len(yields)-most, query)
	p.hintNext(p.Hint("view", "RUN")+", "+p.Hint("plot", "--collide", name)+" or "+p.hintReport("collide", name), query)
	return err
}

// DescribeMakers gives the first, which is the best.
func DescribeMakers(makers []db.Maker) string {
	if len(makers) == 0 {
		return ""
	}
	m, company := makers[0], "alone"
	if m.Besides > 0 {
		company = "with " + terminal.Plural(m.Besides, "other object")
	}
	text := fmt.Sprintf("run %d, %s (%s), %s; %s in %s",
		m.RunID, m.Pattern, m.Rule, company, terminal.Plural(m.Collisions, "such collision"), m.Name)
	if len(makers) > 1 {
		text += ", and --json has those of other collides"
	}
	return text
}
