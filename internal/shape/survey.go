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

// A SurveySize is what a survey would try.
type SurveySize struct {
	Name  string `json:"name"`
	Rules int64  `json:"rules"`
}

type ListedSurvey struct {
	SurveySize
	Standing
}

type Survey struct {
	SurveySize
	*SurveyTally
	*Story
	Definitions []string         `json:"definitions"`
	Classes     map[string]int64 `json:"classes"`
	Bays        int64            `json:"bays"`
	WithShips   int64            `json:"with_ships"`
	Linear      int64            `json:"with_linear_growth"`
	Ships       []SurveyObject   `json:"ships"`
}

// A SurveyTally says how the rules of one command fared, in the words of a [RunTally].
type SurveyTally struct {
	Recorded int64 `json:"recorded"`
	Found    int64 `json:"found"`
	Failed   int64 `json:"failed"`
}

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
	whole := Survey{
		SurveySize: SurveySize{s.Name, s.Rules}, Story: story, Definitions: append([]string{}, definitions...),
		Classes: s.Classes, Bays: s.Bays, WithShips: s.WithShips, Linear: s.Linear, Ships: []SurveyObject{},
	}
	if tally != nil {
		whole.SurveyTally = &SurveyTally{tally.Recorded, tally.Found, tally.Failed}
	}
	for _, o := range s.SurveyShips.Ships {
		known, err := atlas.Look(database, surveyedLaw(database, o.Rule), o.Object)
		if err != nil {
			return err
		}
		whole.Ships = append(whole.Ships, SurveyObject{
			Object: Object{newTraits(o.Object), o.Count}, Escaped: o.Escaped, Rule: o.Rule, Rules: o.Rules,
			MinRule: IfNotZero(o.MinRule), MaxRule: IfNotZero(o.MaxRule), Soup: o.Soup, Renown: newRenown(known),
		})
	}
	return p.JSON(whole)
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

// A MergedSurvey says how many rules a merge added to a survey.
type MergedSurvey struct {
	Name  string `json:"name"`
	Added int64  `json:"added"`
}
