package survey

import (
	"strings"

	"lifelab/db"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/terminal"
)

// A Summary is a whole stored survey in a few figures.
type Summary struct {
	Name  string
	Rules int64
	// Classes counts the rules of each class.
	Classes map[string]int64
	// Bays counts the rules that meet Bays's criteria, WithShips those in which a ship is known,
	// and Linear those with a soup that grew linearly.
	Bays, WithShips, Linear int64
	// Outdated counts the rules that an earlier protocol tried.
	Outdated    int64
	SurveyShips *db.SurveyShips
}

// Summarise reads a survey that may have no rules yet.
func Summarise(database *db.DB, name string) (Summary, error) {
	s := Summary{Name: name, Classes: map[string]int64{}}
	count := func(total *int64, counts bool) {
		if counts {
			*total++
		}
	}
	for row, err := range database.SurveyRows(name) {
		if err != nil {
			return s, err
		}
		s.Rules++
		s.Classes[row.Class]++
		count(&s.Bays, row.Bays)
		count(&s.Outdated, row.Protocol < protocol.Version)
		count(&s.WithShips, row.Ships > 0)
		count(&s.Linear, row.LinearSoup != "")
	}
	ships, err := database.SurveyShips(name)
	s.SurveyShips = ships
	return s, err
}

// Facts are labels, each with a line.
func (s Summary) Facts() [][2]string {
	var classes []string
	for _, class := range protocol.Classes {
		if s.Classes[class] > 0 {
			classes = append(classes, class+" "+terminal.Count(s.Classes[class]))
		}
	}
	kinds := terminal.Plural(int64(len(s.SurveyShips.Ships)), "kind")
	facts := [][2]string{
		{"rules", terminal.Count(s.Rules)},
		{"classes", strings.Join(classes, ", ") + " (as observed)"},
		{"ships", kinds + ", flying in " + terminal.Plural(s.WithShips, "rule")},
		{"Bays's", "in " + terminal.Plural(s.Bays, "rule") + " a soup gave a ship, and large soups stayed bounded"},
		{"linear", "in " + terminal.Plural(s.Linear, "rule") + " a soup grew linearly"},
	}
	if s.Outdated > 0 {
		tried := "an earlier protocol tried " + terminal.Plural(s.Outdated, "rule")
		facts = append(facts, [2]string{"outdated", tried + "; `lab resume --outdated` tries them again"})
	}
	return facts
}
