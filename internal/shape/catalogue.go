package shape

import (
	"cmp"
	"fmt"
	"strings"

	"lifelab/db"
	"lifelab/lab"
)

// A Credit is a source that has an object.
type Credit struct {
	Source string  `json:"source"`
	By     *string `json:"by"`
	Year   *int64  `json:"year"`
}

// Renown says whether an object is in the lab's catalogue or the user's, and who has it.
type Renown struct {
	Known     bool     `json:"known"`
	Sources   []Credit `json:"sources"`
	AtlasRule *string  `json:"atlas_rule"`
}

func newRenown(known lab.Known) Renown {
	credit := func(e db.Entry) Credit { return Credit{e.Source, IfNotZero(e.By), IfNotZero(e.Year)} }
	return Renown{len(known) > 0, Each(known.Sources(), credit), IfNotZero(known.InAtlas().Rule)}
}

// nameOrStanding heads an object's line among those that soups left.
func nameOrStanding(o db.Object, known lab.Known) string {
	if remark := known.Remark(o.Kind); o.Name == "" && remark != "" {
		return "(" + remark + ")"
	}
	return o.Name
}

// SourceFacts have a line for each source of an object, and one for the atlas.
func SourceFacts(known lab.Known) (facts [][2]string) {
	for _, e := range known.Sources() {
		parts := []string{e.Source}
		if e.Origin == db.User && e.Name != "" {
			parts = append(parts, "as "+e.Name)
		}
		if e.By != "" {
			parts = append(parts, "by "+e.By)
		}
		if e.Year != 0 {
			parts = append(parts, fmt.Sprint(e.Year))
		}
		facts = append(facts, [2]string{"source", strings.Join(parts, "; ")})
	}
	if e := known.InAtlas(); e.Rule != "" {
		how := map[string]string{"invent": "invented with", "find": "found by a solver in"}[e.Source]
		facts = append(facts, [2]string{"atlas", "in the lab's atlas, " + cmp.Or(how, "from a soup of") + " " + e.Rule})
	}
	return facts
}

// A KnownObject is one of the lab's own catalogue.
type KnownObject struct {
	Traits
	Rule    string `json:"rule"`
	MinRule string `json:"min_rule"`
	MaxRule string `json:"max_rule"`
	Renown
}

func NewKnownObject(known lab.Known) KnownObject {
	e := known[0]
	return KnownObject{newTraits(e.Object), e.Rule, e.MinRule, e.MaxRule, newRenown(known)}
}

func NewCatalogued(source string, done lab.Catalogued) Fields {
	return Fields{{"source", source}, {"added", done.Added}, {"found", done.Had}, {"left_out", OrEmpty(done.LeftOut)}}
}
