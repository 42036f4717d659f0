package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/pattern/library"
	"lifelab/internal/shape"
	"lifelab/internal/sys/shell"
	"lifelab/lab"
	"lifelab/life"
)

func (a *app) patternsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "patterns",
		Short: "List the patterns and soups that can be run by name, or the objects that the lab knows",
		Long: `List the library. Each entry brings the rule, world and start that it needs, which --json shows
in full and flags override. The atlas has the 3D ships and oscillators that the lab itself has found,
and is listed with the published objects that the lab carries.`,
		Example: `  lab patterns
  lab run acorn
  lab patterns --atlas --rule 4555`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().Bool("atlas", false, "list the atlas and the published objects instead")
	cmd.Flags().String("rule", "", "list those of them that live in this `RULE`")
	return a.verb(cmd, a.patterns)
}

// atlasEntries takes both readings of a rule such as B5/S45, in 2D and in 3D.
func (a *app) atlasEntries(ctx context.Context) (entries []db.Entry, _ error) {
	rule := a.settings["rule"]
	if !rule.Set() {
		return atlas.All(), nil
	}
	own, errOwn := lab.ParseRule(ctx, rule.Text(), 0, a.options)
	solid, errSolid := lab.ParseRule(ctx, rule.Text(), 3, a.options)
	if errOwn != nil && errSolid != nil {
		return nil, rule.Refuse(errSolid)
	}
	for _, law := range slices.Compact([]life.Law{solid, own}) {
		if law == (life.Law{}) {
			continue
		}
		for _, e := range atlas.In(law) {
			e.Rule = law.String()
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (a *app) listAtlas(ctx context.Context) error {
	entries, err := a.atlasEntries(ctx)
	if err != nil {
		return err
	}
	objects := atlas.Group(entries)
	slices.SortStableFunc(objects, func(a, b lab.Known) int { // ships first, and then the smallest
		return cmp.Or(cmp.Compare(min(b[0].DX, 1), min(a[0].DX, 1)), cmp.Compare(a[0].Population, b[0].Population))
	})
	if a.json() {
		return a.console.JSON(shape.Each(objects, shape.NewKnownObject))
	}
	if len(entries) == 0 {
		a.console.Notef("the lab's catalogue has nothing for that rule")
		return nil
	}
	row := func(known lab.Known) []db.Value {
		e := known[0]
		view := shell.Join("lab", "view", e.Code, "--rule", e.Rule)
		return []db.Value{e.Name, shape.DescribeKind(e.Object), e.Population, known.Standing(), view}
	}
	return a.print().Table(true, []string{"name", "kind", "cells", "known", "view it with"}, shape.Each(objects, row))
}

type patternJSON struct {
	Name       string            `json:"name"`
	About      string            `json:"about"`
	Discoverer *string           `json:"discoverer"`
	Settings   map[string]string `json:"settings"`
}

func (a *app) patterns(ctx context.Context, _ []string) error {
	if a.settings["atlas"].On() || a.settings["rule"].Set() {
		return a.listAtlas(ctx)
	}
	if a.json() {
		return a.console.JSON(shape.Each(library.All(), func(e library.Entry) patternJSON {
			return patternJSON{e.Name, e.About, shape.IfNotZero(e.Discoverer), e.Settings}
		}))
	}
	row := func(e library.Entry) []db.Value {
		if e.Discoverer != "" {
			e.About += " (" + e.Discoverer + ")"
		}
		return []db.Value{e.Name, e.Settings["rule"], e.About}
	}
	return a.print().Table(true, []string{"name", "rule", "what it is"}, shape.Each(library.All(), row))
}
