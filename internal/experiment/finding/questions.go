// Package finding asks the questions of `lab find` on several cores, and stores their answers.
package finding

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/find"
	"lifelab/internal/input/number"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/terminal"
	"lifelab/life"
	"lifelab/rulebook"
)

const mostQuestions = 100_000

// keys leave out the solver, so that no database can name a program to run.
var keys = []string{
	"rule", "min-rule", "max-rule", "period", "move", "parent-of", "generations", "box", "mirror", "symmetry",
	"max-cells", "smallest", "all", "timeout",
}

// A Find is the questions of one command.
type Find struct {
	name      string
	questions []question
	timeout   time.Duration
	// skipped has why each of the other combinations makes no question.
	skipped []error
}

// A question has its row, as that is stored.
type question struct {
	find.Question
	row db.Question
}

// New reads every combination of the settings. One with no name is named after its questions.
func New(settings config.Settings, name string, starts *start.Resolver) (experiment.Work, error) {
	if err := checkFlags(settings); err != nil {
		return nil, err
	}
	common := find.Question{Smallest: settings["smallest"].On(), All: settings["all"].On()}
	var errCells error
	common.MaxCells, errCells = settings["max-cells"].Whole(0, 1, life.Limit)
	timeout, errTimeout := readTimeout(settings["timeout"])
	// Each is read as is the setting of a run that has the same form.
	lists, err := grid.New(config.Settings{
		"rule": settings["rule"], "pattern": settings["parent-of"], "shift": settings["move"], "soup": settings["box"],
		"generations": settings[stepsKey(settings)],
	}, starts.Rules(nil), "rule", "pattern", "generations", "shift", "soup")
	if err := cmp.Or(errCells, errTimeout, err); err != nil {
		return nil, err
	}
	mirrors, symmetries := words(settings["mirror"]), words(settings["symmetry"])
	if lists.Len > mostQuestions/int64(len(mirrors)*len(symmetries)) {
		return nil, refusal.Errorf("that is more than %s questions; shorten the ranges", terminal.Count(mostQuestions))
	}
	f, seen := &Find{timeout: timeout}, map[string]bool{}
	for _, common.Mirror = range mirrors {
		for _, common.Symmetry = range symmetries {
			skipped := len(f.skipped)
			for i := range lists.Len {
				if q, err := newQuestion(common, lists.At(i), settings, starts); err != nil {
					f.skipped = append(f.skipped, err)
				} else if !seen[q.row.Key] {
					f.questions, seen[q.row.Key] = append(f.questions, q), true
				}
			}
			if int64(len(f.skipped)-skipped) == lists.Len {
				return nil, refusal.Of(f.skipped[skipped])
			}
		}
	}
	var asked []byte
	for _, q := range f.questions {
		asked = fmt.Appendln(asked, q.row.Key)
	}
	f.name = experiment.Name(name, "find", string(asked))
	return f, nil
}

func stepsKey(settings config.Settings) string {
	if settings["parent-of"].Set() {
		return "generations"
	}
	return "period"
}

// checkFlags lets a default be unused, but no flag.
func checkFlags(s config.Settings) error {
	given := func(key string) bool { return s[key].Layer == config.Flag }
	switch parent := s["parent-of"].Set(); {
	case !s["box"].Set() || !parent && !s["period"].Set():
		return refusal.Errorf("say what to seek and where, as in `lab find --period 3 --box 8x8` " +
			"or `lab find --parent-of glider --box 5x5`")
	case parent && given("period"):
		return s["period"].Refuse(errors.New("a parent has none; give --generations"))
	case parent && given("move"):
		return s["move"].Refuse(errors.New("a parent has none; leave it out"))
	case !parent && given("generations"):
		return s["generations"].Refuse(errors.New("it goes with --parent-of; give --period"))
	case s["min-rule"].Set() != s["max-rule"].Set():
		return refusal.Errorf("a range of rules needs both --min-rule and --max-rule")
	case s["rule"].Set() && s["rule"].Layer == s["min-rule"].Layer:
		return s["rule"].Refuse(errors.New("with --min-rule, the rule is part of the answer; leave it out"))
	}
	return nil
}

func readTimeout(value config.Value) (time.Duration, error) {
	if !value.Set() {
		return 0, nil
	}
	text := value.Text()
	if number.IsDecimal(text) {
		text += "s"
	}
	timeout, err := number.Duration(text)
	if err == nil && timeout == 0 {
		err = errors.New("it must be above 0; leave it out for no limit")
	}
	return timeout, value.Refuse(err)
}

// words lists a setting's values, or has one that is empty.
func words(value config.Value) []string {
	all := strings.Split(strings.Join(value.Texts, ","), ",")
	for i, word := range all {
		all[i] = strings.ToLower(strings.TrimSpace(word))
		if soup := new(plan.Draft); plan.Lookup("symmetry").Read(soup, word) == nil {
			all[i] = soup.Soup.Symmetry
		}
	}
	return all
}

// newQuestion completes one with a combination of the lists.
func newQuestion(q find.Question, one, settings config.Settings, starts *start.Resolver) (_ question, err error) {
	rule, box := one["rule"], one["soup"]
	ranged := settings["min-rule"].Layer > rule.Layer
	if ranged {
		rule = settings["min-rule"]
	}
	side, isCube := strings.CutSuffix(box.Text(), config.EverySide)
	dimensions := len(number.Sides(side))
	if isCube {
		dimensions = 0
	}
	var parent start.Start
	if pattern := one["pattern"]; pattern.Set() {
		endless := config.Value{Texts: []string{"none"}, Layer: config.Flag}
		parent, err = starts.Recipe(config.Settings{"pattern": pattern, "rule": rule, "size": endless})
		if err == nil && parent.IsSoup() {
			err = pattern.Refuse(errors.New("it is a soup; give a pattern"))
		}
		q.Rule, q.ParentOf = parent.Law, cmp.Or(parent.Cells, new(life.Cells))
	} else {
		q.Rule, err = readRule(rule, dimensions, starts.Rules(nil))
	}
	if err == nil && ranged {
		q.MaxRule, err = readRule(settings["max-rule"], q.Rule.Dimensions(), starts.Rules(nil))
	}
	if err != nil {
		return question{}, err
	}
	if q.Rule.Source() != "" {
		return question{}, refusal.Errorf("%s is a rule file; find takes counting, Hensel and MAP rules", q.Rule)
	}
	if isCube {
		side = strings.Join(slices.Repeat([]string{side}, q.Rule.Dimensions()), "x")
	}
	var errBox, errMove error
	q.Box, errBox = plan.ParseSize(side)
	q.Period, err = one["generations"].Whole(1, 1, life.Limit)
	if move := one["shift"]; move.Set() && q.ParentOf == nil {
		var draft plan.Draft
		errMove = move.Refuse(plan.Lookup("shift").Read(&draft, move.Text()))
		q.Move = draft.Edits.Shift
	}
	if err := cmp.Or(box.Refuse(errBox), errMove, err); err != nil {
		return question{}, err
	}
	if err := q.Validate(); err != nil {
		return question{}, err
	}
	if ranged {
		starts.NoteBirthOnNothing(q.MaxRule)
	}
	return question{q, rowOf(q, parent.Pattern)}, nil
}

func readRule(value config.Value, dimensions int, files rulebook.RuleFinder) (life.Law, error) {
	text := cmp.Or(value.Text(), plan.Defaults.Rule)
	parsed, err := files.ParseLaw(text, dimensions)
	if dimensions == 0 {
		parsed, err = grid.ParseRule(text, files)
	}
	if err == nil && !parsed.Space.Unbounded() {
		err = value.Refuse(errors.New("objects are sought in an unbounded world; leave out the rule's suffix"))
	}
	return parsed.Law, err
}

func rowOf(q find.Question, parentOf string) db.Question {
	row := db.Question{
		Key: q.String(), Dimensions: q.Rule.Dimensions(), Rule: q.Rule.String(), MaxRule: q.MaxRule.String(),
		Period: q.Period, DX: q.Move.X, DY: q.Move.Y, DZ: q.Move.Z, MaxCells: q.MaxCells,
		BoxWidth: q.Box.W, BoxHeight: q.Box.H, BoxDepth: max(q.Box.D, 1), Mirror: q.Mirror, Symmetry: q.Symmetry,
	}
	if q.ParentOf != nil {
		row.ParentOf, row.Generations, row.Period = parentOf, q.Period, 0
	}
	row.Seeks = map[[2]bool]string{
		{false, false}: "one", {false, true}: "smallest", {true, false}: "all", {true, true}: "all smallest",
	}[[2]bool{q.All, q.Smallest}]
	return row
}

// Size counts a shard's questions.
func (f *Find) Size(shard experiment.Shard) experiment.Size {
	n := shard.Share(int64(len(f.questions)))
	return experiment.Size{Name: f.name, Part: unit, Parts: n, Total: n}
}

// Questions lists all that the command asks.
func (f *Find) Questions() (all []find.Question) {
	for _, q := range f.questions {
		all = append(all, q.Question)
	}
	return all
}
