package db

import (
	"cmp"
	"iter"
	"slices"

	"lifelab/internal/input/refusal"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Surveyed is what the survey's protocol saw of one rule. Every survey that has the rule shares it.
type Surveyed struct {
	Law      life.Law
	Protocol int64
	// Class is dies, settles, chaotic, grows or explodes.
	Class string
	// Density and Activity are cells, and births plus deaths, for each cell of a torus late in a run.
	Density, Activity float64
	// CriticalSoup is the least side at which most soups failed to settle, or 0.
	CriticalSoup int64
	// Soups is how many were tried.
	Soups int64
	// Bays is true if a ship came out of its soups and large soups stayed bounded.
	Bays bool
	// LinearSoup is a command that shows a soup that was seen to grow linearly, or is empty.
	LinearSoup string
	// Finds are in the order of their codes.
	Finds []SurveyFind
}

// A SurveyFind is a ship or a notable oscillator that came out of a rule's soups.
type SurveyFind struct {
	Object
	// Count is the number in settled soups, and Escaped the number seen leaving unsettled ones.
	Count, Escaped int64
	// MinRule and MaxRule are the ends of its range of rules, or empty if its family has none.
	MinRule, MaxRule string
	// Soup is a command that shows the first soup that gave one.
	Soup string
}

// A SurveyRow is a rule in one survey. Its Finds are left out.
type SurveyRow struct {
	Surveyed
	// Ships counts the kinds seen in the rule, or elsewhere in the survey with a range of rules that covers it.
	Ships int64
	// rule is the Law as it is stored.
	rule string
}

const (
	surveyedColumns = `r.protocol, r.class, r.density, r.activity, coalesce(r.critical_soup, 0), r.soups, r.bays,
		r.linear_soup`
	findColumns = objectColumns + ", o.count, o.escaped, o.min_rule, o.max_rule, o.soup"
)

func (s *Surveyed) fields() values {
	linearSoup := (*respelt)(&s.LinearSoup)
	return values{&s.Protocol, &s.Class, &s.Density, &s.Activity, &s.CriticalSoup, &s.Soups, &s.Bays, linearSoup}
}

func (f *SurveyFind) fields() values {
	return append(f.Object.fields(), &f.Count, &f.Escaped,
		(*respelt)(&f.MinRule), (*respelt)(&f.MaxRule), (*respelt)(&f.Soup))
}

// Surveyed returns what is stored of a rule. Its Protocol is 0 if nothing is.
func (v *view) Surveyed(law life.Law) (Surveyed, error) {
	s := Surveyed{Law: law}
	const ofRule = "SELECT " + surveyedColumns + " FROM surveyed_rules r WHERE rule IN (?, ?)"
	found, err := v.one(ofRule, spellings(law), s.fields())
	if !found {
		return s, err
	}
	var f SurveyFind
	const query = "SELECT " + findColumns + " FROM survey_finds o WHERE rule IN (?, ?) ORDER BY code"
	s.Finds, err = list(v, query, spellings(law), &f, f.fields())
	return s, err
}

// Surveys lists the names of those that have any rules, in order.
func (v *view) Surveys() ([]string, error) {
	return v.texts("SELECT DISTINCT survey FROM survey_results ORDER BY survey")
}

// SurveyDefinitions lists the flags of each command that has chosen rules for a survey.
func (v *view) SurveyDefinitions(name string) ([]string, error) {
	var flags string
	const query = "SELECT definition FROM survey_definitions WHERE survey = ? ORDER BY definition"
	all, err := list(v, query, values{name}, &flags, values{(*respelt)(&flags)})
	return slices.Compact(all), err
}

// DefineSurvey notes the flags of a command that chooses rules for a survey.
func (tx *Tx) DefineSurvey(name, flags string) error {
	tx.exec("INSERT OR IGNORE INTO survey_definitions (survey, definition) VALUES (?, ?)",
		asText(name), definitionToStore(flags))
	return tx.err
}

// CheckSurvey refuses a name that no survey has.
func (v *view) CheckSurvey(name string) error {
	found, err := v.one("SELECT 1 FROM survey_results WHERE survey = ?", values{name}, values{new(int)})
	if err == nil && !found {
		return refusal.Errorf("%s has no survey %q; `lab ls --surveys` lists its surveys", v.db.name, name)
	}
	return err
}

// SurveyRows yields a survey's rules in the order of their spellings. Others may write meanwhile.
func (v *view) SurveyRows(survey string) iter.Seq2[SurveyRow, error] {
	const query = "SELECT rule, m.ships, " + surveyedColumns + ` FROM survey_rules m JOIN surveyed_rules r USING (rule)
		WHERE survey = ? AND rule > ? ORDER BY rule LIMIT ?`
	return paged(SurveyRow{}, pageRuns, func(row SurveyRow) ([]SurveyRow, error) {
		fields := append(values{&row.rule, &row.Ships}, row.fields()...)
		page, err := list(v, query, values{survey, row.rule, pageRuns}, &row, fields)
		for i := 0; i < len(page) && err == nil; i++ {
			page[i].Law, err = v.law(page[i].rule)
		}
		return page, err
	})
}

// A SurveyObject is one kind of object in a whole survey, as the calmest rule that gave it found it.
type SurveyObject struct {
	SurveyFind
	Rule string
	// Rules is the number of the survey's rules in which it was seen.
	Rules int64
}

// SurveyObjects lists a survey's kinds: spaceships first, and then the smallest. A code that evolves in
// several ways is several kinds.
func (v *view) SurveyObjects(survey string) ([]SurveyObject, error) {
	var o SurveyObject
	return list(v, "SELECT "+findColumns+`, rule, rules FROM (
			SELECT f.*, count(*) OVER kinds AS rules,
				row_number() OVER (kinds ORDER BY r.bays DESC, f.count DESC, f.escaped DESC, f.rule) AS place
			FROM survey_rules m JOIN surveyed_rules r USING (rule) JOIN survey_finds f USING (rule) WHERE survey = ?
			WINDOW kinds AS (PARTITION BY code, coalesce(min_rule, f.rule), max_rule)
		) o WHERE place = 1 ORDER BY kind != 'spaceship', population, period, code, rule`,
		values{survey}, &o, append(o.fields(), (*respelt)(&o.Rule), &o.Rules))
}

// StoreSurveyed keeps what was seen of a rule, unless a later protocol has seen it, and puts the rule in a survey.
// Two accounts by one protocol must agree. The survey's ships are right again after [Tx.CountShips].
func (tx *Tx) StoreSurveyed(survey string, s Surveyed) (Change, error) {
	if s.Protocol < 1 {
		return Unchanged, refusal.Errorf("cannot store the surveyed rule: it has no protocol")
	}
	if err := CheckName(survey); err != nil {
		return Unchanged, err
	}
	rule := s.Law.String()
	if both := spellings(s.Law); both[0] != both[1] {
		for _, table := range []string{"surveyed_rules", "survey_finds", "survey_rules"} {
			tx.exec("UPDATE "+table+" SET rule = ? WHERE rule = ?", both...)
		}
	}
	ours, err := tx.Surveyed(s.Law)
	switch {
	case err != nil:
		return Unchanged, err
	case ours.Protocol == s.Protocol && !tx.agree(ours, s):
		const form = "two surveys disagree about rule %s, so one was edited or is damaged; " +
			"`lab rm --survey NAME` removes one, to be made again"
		return Unchanged, refusal.Errorf(form, rule)
	case ours.Protocol < s.Protocol:
		tx.replaceSurveyed(s)
	}
	if tx.has("survey_rules WHERE survey = ? AND rule = ?", survey, rule) {
		return Unchanged, tx.err
	}
	tx.exec(`INSERT INTO survey_rules (survey, rule, ships)
		SELECT ?1, ?2, count(*) FROM survey_finds WHERE rule = ?2 AND kind = 'spaceship'`, survey, rule)
	return Added, tx.err
}

const surveyedLawColumns = `dimensions, family, neighbourhood, "range", states, birth_counts, survival_counts`

func surveyedLawValues(law life.Law) values {
	var birth, survival any
	if sum, counts := rulebook.AsSum(law); counts {
		birth, survival = sum.Birth.String(), sum.Survival.String()
	}
	return values{law.Dimensions(), law.Family(), law.Neighbourhood(), law.Range(), law.States(), birth, survival}
}

func (tx *Tx) replaceSurveyed(s Surveyed) {
	rule := s.Law.String()
	tx.storeLawAndMasks(s.Law)
	tx.exec("DELETE FROM survey_finds WHERE rule = ?", rule)
	args := append(values{
		rule, s.Protocol, s.Class, s.Density, s.Activity, orNull(s.CriticalSoup), s.Soups, s.Bays, orNull(s.LinearSoup),
	}, surveyedLawValues(s.Law)...)
	// Unlike a DELETE, this fires no trigger, so the rule stays in its other surveys.
	tx.exec(`REPLACE INTO surveyed_rules (rule, protocol, class, density, activity, critical_soup, soups, bays,
		linear_soup, `+surveyedLawColumns+") VALUES ("+placeholders(len(args))+")", args...)
	for _, f := range s.Finds {
		tx.exec(`INSERT INTO survey_finds (rule, code, name, kind, population, period, dx, dy, dz, count, escaped,
				min_rule, max_rule, soup) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			rule, f.Code, orNull(f.Name), f.Kind, f.Population, f.Period, f.DX, f.DY, f.DZ, f.Count, f.Escaped,
			orNull(f.MinRule), orNull(f.MaxRule), f.Soup)
	}
}

// DeleteSurvey deletes a survey, and what was seen of the rules that no other has. It returns its number of rules.
func (tx *Tx) DeleteSurvey(name string) (rules int64, err error) {
	rules = tx.exec("DELETE FROM survey_rules WHERE survey = ?", name)
	tx.exec("DELETE FROM survey_definitions WHERE survey = ?", name)
	tx.exec("DELETE FROM surveyed_rules WHERE rule NOT IN (SELECT rule FROM survey_rules)")
	return rules, tx.err
}

// MergeSurvey adds one of a snapshot's surveys to that of the same name, and returns how many rules were new to it.
func (tx *Tx) MergeSurvey(from *Snapshot, name string) (added int64, err error) {
	for row, err := range from.SurveyRows(name) {
		if err != nil {
			return added, err
		}
		theirs, errRead := from.Surveyed(row.Law)
		change, errStore := tx.StoreSurveyed(name, theirs)
		if err := cmp.Or(errRead, errStore); err != nil {
			return added, err
		}
		if change == Added {
			added++
		}
	}
	definitions, err := from.SurveyDefinitions(name)
	for _, flags := range definitions {
		err = cmp.Or(err, tx.DefineSurvey(name, flags))
	}
	return added, err
}

// SurveyedRules lists the spellings of a survey's rules.
func (v *view) SurveyedRules(survey string) ([]string, error) {
	rules, err := v.texts("SELECT rule FROM survey_rules WHERE survey = ?", survey)
	for i, rule := range rules {
		rules[i] = respell(rule)
	}
	return rules, err
}
