package remake

// This file is for the files, standard input and stored runs that an experiment's command was given.

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"maps"
	"path"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/input/lazy"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/sys/shell"
	"lifelab/life"
	"lifelab/rulebook"
)

// A respelling takes a stored command, and puts a file of the printed one's own in the place of each input.
type respelling struct {
	kind     kind
	settings config.Settings
	inputs   []db.Input
	starts   *start.Resolver
	speller  *Speller
	files    Command
}

func (r *respelling) command(ctx context.Context, name string) (Command, error) {
	r.starts = start.Replay(r.inputs, r.speller.Lab.Engine.MaxMemory)
	spread, err := grid.Spread(experiment.Through(r.starts, r.settings), r.starts.Rules, r.kind.spread...)
	if err != nil {
		return Command{}, err
	}
	settings, err := r.values(ctx, spread.Settings())
	if cases := settings["cases"]; cases.Set() && err == nil {
		var file string
		file, err = r.cases(ctx, spread)
		settings["cases"] = cases.With(file)
	}
	if err != nil {
		return Command{}, err
	}
	spelt := settings.Spell(r.kind.Name, r.kind.Keys)
	words := slices.Concat([]string{r.kind.Name, "--name", name}, spelt.Words)
	if spelt.File != nil {
		words = append(words, "--config", r.add(newFile("settings", ".yaml", spelt.File)))
	}
	c := r.files.Then(words...)
	for _, v := range spelt.Variables {
		c.Steps[0] = v[0] + "=" + shell.Join(v[1]) + " " + c.Steps[0]
	}
	return c, nil
}

func (r *respelling) add(file *File) (name string) {
	r.files = r.files.with(file)
	return file.Name
}

func (r *respelling) values(ctx context.Context, settings config.Settings) (_ config.Settings, err error) {
	settings = maps.Clone(settings)
	for _, key := range r.kind.Keys {
		value := settings[key]
		value.Texts = slices.Clone(value.Texts)
		for i, text := range value.Texts {
			switch {
			case plan.Lookup(key).Kind == plan.Pattern || key == "parent-of":
				value.Texts[i], err = r.pattern(ctx, text)
			case key == "rule" && strings.HasPrefix(text, "@"):
				value.Texts[i], err = r.ruleList(value.With(text))
			case strings.HasSuffix(key, "rule"):
				value.Texts[i], err = r.rule(text)
			}
			if err != nil {
				return nil, err
			}
		}
		settings[key] = value
	}
	return settings, nil
}

// samePath is true of paths that differ only as systems spell them.
func samePath(a, b string) bool {
	return strings.ReplaceAll(a, `\`, "/") == strings.ReplaceAll(b, `\`, "/")
}

var plainExtension = lazy.Regexp(`^\.\w{1,8}$`)

func (r *respelling) pattern(ctx context.Context, argument string) (string, error) {
	i := slices.IndexFunc(r.inputs, func(in db.Input) bool {
		return samePath(in.Name, argument) && (in.Role == start.PatternFile || in.Role == start.StoredRun)
	})
	if i < 0 {
		return argument, nil
	}
	in, s := r.inputs[i], r.speller
	at, err := r.cellsOf(in)
	var file *File
	switch {
	case err != nil:
	case at.Cells != nil:
		file, err = s.patternFile(ctx, argument, at.Cells, db.Plan{Law: at.Law, Space: at.Space})
	default:
		file, err = s.carry(newFile(argument, plainExtension.FindString(path.Ext(argument)), in.Data))
	}
	if err != nil {
		return "", err
	}
	return r.add(file), nil
}

// cellsOf has no cells for a file that can go as it is. One that names a rule file must be written with that in it.
func (r *respelling) cellsOf(in db.Input) (at life.Setup, _ error) {
	memory := r.speller.Lab.Engine.MaxMemory
	if in.Role == start.StoredRun {
		return start.StoredCells(in, memory)
	}
	for _, rule := range r.inputs {
		if rule.Role != start.RuleFile || !samePath(rule.For, in.Name) {
			continue
		}
		p, errPattern := format.Read(bytes.NewReader(in.Data), memory)
		law, errLaw := lawOf(rule)
		if err := cmp.Or(errPattern, errLaw); err != nil {
			return at, err
		}
		if p.Rule == rule.Name {
			cells, err := p.Position(rulebook.ParsedLaw{Law: law, Space: p.Space})
			return life.Setup{Law: law, Space: p.Space, Cells: cells}, err
		}
	}
	return at, nil
}

func lawOf(rule db.Input) (life.Law, error) {
	rule.For = ""
	return start.Replay([]db.Input{rule}, 0).Rules(nil)(rule.Name)
}

// rule gives a rule file by its name and digest. A name that meant another file beside each pattern stays as it is.
func (r *respelling) rule(text string) (string, error) {
	name, _, _ := rulebook.CutWorld(text)
	var meant life.Law
	for _, in := range r.inputs {
		if in.Role != start.RuleFile || !samePath(in.Name, name) {
			continue
		}
		law, err := lawOf(in)
		if err != nil || meant != (life.Law{}) && meant.Key() != law.Key() {
			return text, err
		}
		meant = law
	}
	if meant == (life.Law{}) {
		return text, nil
	}
	r.files = r.files.with(RuleFiles(meant)...)
	return meant.String() + text[len(name):], nil
}

func (r *respelling) ruleList(list config.Value) (string, error) {
	rules, err := grid.New(config.Settings{"rule": list}, r.starts.Rules(r.settings), "rule")
	if err != nil {
		return "", err
	}
	var lines []byte
	for i := range rules.Len {
		rule, err := r.rule(rules.At(i)["rule"].Text())
		if err != nil {
			return "", err
		}
		lines = append(lines, rule+"\n"...)
	}
	return "@" + r.add(newFile("rules", ".txt", lines)), nil
}

func (r *respelling) cases(ctx context.Context, spread *grid.Grid) (name string, _ error) {
	var all []config.Settings
	for own := range spread.Cases() {
		maps.DeleteFunc(own, func(key string, v config.Value) bool { return v.Place == spread.Settings()[key].Place })
		own, err := r.values(ctx, own)
		if err != nil {
			return "", err
		}
		all = append(all, own)
	}
	return r.add(casesFile(all, r.kind.spread)), nil
}

// casesFile has a column for each of the keys that some case sets.
func casesFile(cases []config.Settings, keys []string) *File {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return !slices.ContainsFunc(cases, func(own config.Settings) bool { return own[key].Text() != "" })
	})
	rows := [][]string{keys}
	for _, own := range cases {
		row := make([]string, len(keys))
		for i, key := range keys {
			row[i] = own[key].Text()
		}
		rows = append(rows, row)
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows) // a buffer takes all
	return newFile("cases", ".csv", text.Bytes())
}
