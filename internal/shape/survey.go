package shape

import (
	"cmp"

	"lifelab/db"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
	"lifelab/rulebook"
)

type SurveyObject struct {
	Object
	Escaped int64   `json:"escaped"`
	Rule    string  `json:"rule"`
	Rules   int64   `json:"rules"`
	MinRule *string `json:"min_rule"`
	MaxRule *string `json:"max_rule"`
	Soup    string  `json:"soup"`
	Renown
}

// surveyedLaw reads a rule as a survey has stored it. It is zero if that cannot be done.
func surveyedLaw(database *db.DB, rule string) life.Law {
	if parsed, err := rulebook.ParseLaw(rule, 0); err == nil {
		return parsed.Law
	}
	law, _ := database.RuleFile(rule)
	return law
}

// survey takes the tally of the command that has just added to the survey, if one has.
func (p Printer) survey(database *db.DB, name string, tally *lab.Tally) error {
	s, errSummary := survey.Summarise(database, name)
	definitions, errDefinitions := database.SurveyDefinitions(name)
	story, errStory := p.readStory(database, "survey", name)
	err := cmp.Or(errStory, errSummary, errDefinitions)
	if err != nil {
		return err
	}
	if !p.AsJSON {
		p.Facts("survey "+terminal.Printable(name), append(story.Facts(p.Hint), s.Facts()...))
		err = p.printSurveyShips(database, name, s.SurveyShips.Ships)
		p.hintResults("survey", name)
		return err
	}
	ships := []SurveyObject{}
	for _, o := range s.SurveyShips.Ships {
		known, err := atlas.Look(database, surveyedLaw(database, o.Rule), o.Object)
		if err != nil {
			return err
		}
		ships = append(ships, SurveyObject{
			Object: Object{newTraits(o.Object), o.Count}, Escaped: o.Escaped, Rule: o.Rule, Rules: o.Rules,
			MinRule: IfNotZero(o.MinRule), MaxRule: IfNotZero(o.MaxRule), Soup: o.Soup, Renown: newRenown(known),
		})
	}
	fields := NewSize("survey", s.Name, s.Rules)
	if tally != nil {
		counts := Fields{{"recorded", tally.Recorded}, {"found", tally.Found}, {"failed", tally.Failed}}
		fields = append(fields, counts...)
	}
	return p.JSON(append(fields.With(*story), Fields{
		{"definitions", OrEmpty(definitions)},
		{"classes", s.Classes},
		{"bays", s.Bays},
		{"with_ships", s.WithShips},
		{"with_linear_growth", s.Linear},
		{"ships", ships},
	}...))
}

// printSurveyShips lists the smallest.
func (p Printer) printSurveyShips(database *db.DB, name string, ships []db.SurveyObject) error {
	const most = 12
	var laws []life.Law
	var rows [][]db.Value
	for _, s := range ships[:min(len(ships), most)] {
		law := surveyedLaw(database, s.Rule)
		known, err := atlas.Look(database, law, s.Object)
		if err != nil {
			return err
		}
		seen := terminal.Figure(terminal.Plural(s.Rules, "rule"))
		view := shell.Join("lab", "view", s.Code, "--rule", s.Rule)
		row := []db.Value{nameOrStanding(s.Object, known), DescribeKind(s.Object), s.Population, seen, view}
		laws, rows = append(laws, law), append(rows, row)
	}
	p.printRuleFiles(laws...)
	err := p.Table(false, []string{"name", "kind", "cells", "seen in", "view it with"}, rows)
	p.printMore(len(ships)-most, selectFrom("survey_objects", "survey", name)+" AND kind = 'spaceship'")
	return err
}
