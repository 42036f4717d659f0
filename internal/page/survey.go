package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/terminal"
	"lifelab/rulebook"
)

const mostMaps = 12

// OfSurvey returns a survey's page.
func OfSurvey(ctx context.Context, database *db.DB, name string, choice engine.Choice) (*Page, error) {
	if err := database.CheckSurvey(name); err != nil {
		return nil, err
	}
	summary, errSummary := survey.Summarise(database, name)
	rules, errRules := mostTelling(database, name)
	maps, errMaps := survey.Maps(database, name)
	definitions, errDefinitions := database.SurveyDefinitions(name)
	if err := cmp.Or(errSummary, errRules, errMaps, errDefinitions); err != nil {
		return nil, err
	}
	p := &Page{Kind: "Survey", Title: name, Facts: summary.Facts()}
	for i, flags := range definitions {
		definitions[i] = command("survey", "--name", name) + " " + flags
	}
	p.Command = strings.Join(definitions, "\n")
	if summary.Rules > mostRows {
		p.notef("The table has %s of the rules: those that meet Bays's criteria, and then those with the most ships.",
			terminal.Count(mostRows))
	}
	listed := p.listRules(rules, summary.SurveyShips)
	if len(maps) > mostMaps {
		p.notef("The heat maps are the largest %d of %d.", mostMaps, len(maps))
	}
	for _, m := range maps[:min(len(maps), mostMaps)] {
		p.Maps = append(p.Maps, newHeatMap(m, listed))
	}
	var exhibits []exhibit
	for _, ship := range summary.SurveyShips.Ships {
		parsed, err := rulebook.RuleFinder(database.RuleFile).ParseLaw(ship.Rule, 0)
		if err != nil {
			return nil, err
		}
		found := "in " + ship.Rule
		if ship.Rules > 1 {
			found = fmt.Sprintf("in %s, such as %s", terminal.Plural(ship.Rules, "rule"), ship.Rule)
		}
		exhibits = append(exhibits, exhibit{ship.Object, parsed.Law, found, ship.Soup})
	}
	return p, p.addGallery(ctx, "Ships", exhibits, choice)
}

// mostTelling returns as many rules as the table takes, never holding many more.
func mostTelling(database *db.DB, name string) (rules []db.SurveyRow, _ error) {
	trim := func() {
		slices.SortStableFunc(rules, func(a, b db.SurveyRow) int {
			if a.Bays != b.Bays {
				return map[bool]int{true: -1, false: 1}[a.Bays]
			}
			return cmp.Or(cmp.Compare(b.Ships, a.Ships),
				cmp.Compare(slices.Index(protocol.Classes, a.Class), slices.Index(protocol.Classes, b.Class)))
		})
		rules = rules[:min(len(rules), mostRows)]
	}
	for rule, err := range database.SurveyRows(name) {
		if err != nil {
			return nil, err
		}
		rules = append(rules, rule)
		if len(rules) == 2*mostRows {
			trim()
		}
	}
	trim()
	return rules, nil
}

func (p *Page) listRules(rules []db.SurveyRow, ships *db.SurveyShips) (listed map[string]bool) {
	columns := []string{"rule", "class", "ships", "Bays's", "critical soup", "density", "activity"}
	p.Table = &table{Title: "Rules", Columns: columns}
	listed = map[string]bool{}
	for _, r := range rules {
		spelling := r.Law.String()
		cards := slices.DeleteFunc(ships.In(r.Law), func(place int) bool { return place >= mostCards })
		var bays, critical entry
		if r.Bays {
			bays.Text = "meets"
		}
		if r.CriticalSoup > 0 {
			critical = entryOf(r.CriticalSoup)
		}
		entries := []entry{{Text: spelling}, {Text: r.Class, Class: r.Class}, leadingTo(r.Ships, cards), bays, critical}
		entries = append(entries, entriesOf(r.Density, r.Activity)...)
		again := command("survey", "--rule", spelling)
		p.Table.Rows = append(p.Table.Rows, row{anchor("rule", spelling), again, entries})
		listed[spelling] = true
	}
	return listed
}
