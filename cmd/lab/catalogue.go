package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) catalogueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "catalogue [FILE...]",
		Aliases: []string{"catalog"},
		Short:   "Add known objects to your catalogue, with their source",
		Long: `Identify pattern files, and the lines of 5S and GliderDB lists, and store the still lifes,
oscillators and spaceships among them under a source. Then identify, search, reports and the viewer know them in
every rule where they work, and the view catalogue has them. If a file or a line cannot be read, nothing is stored.
Without FILE it lists your sources.`,
		Example: `  lab catalogue ships/*.rle --source "My notebook" --by "A. Lovelace"
  lab catalogue orthogonal.sss.txt --source "5S"
  lab catalogue --remove --source "5S"`,
		ValidArgsFunction: completePatterns,
	}
	cmd.Flags().String("source", "", "where they come from, as any `TEXT`")
	cmd.Flags().String("by", "", "credit them all to this `NAME` (default: whom each file or line names)")
	cmd.Flags().Bool("remove", false, "take the --source out again")
	addFlags(cmd, "rule", "engine")
	addNoWALFlag(cmd)
	return a.verb(cmd, a.catalogue)
}

func (a *app) catalogue(ctx context.Context, args []string) error {
	source, remove := a.settings["source"], a.settings["remove"]
	switch {
	case remove.On() && (len(args) > 0 || !source.Set()):
		return remove.Refuse(errors.New("it takes out a whole source; give that with --source, and no FILE"))
	case remove.On():
		return a.uncatalogue(ctx, source.Text())
	case len(args) == 0 && source.Layer == config.Flag:
		return refusal.Errorf("name the files to add under that source, or give --remove to take it out")
	case len(args) == 0:
		return a.listSources()
	}
	specimens, err := lab.Specimens(ctx, args, a.settings, a.options)
	if err != nil {
		return err
	}
	l, err := a.openForJobs()
	if err != nil {
		return err
	}
	done, err := l.Catalogue(ctx, specimens, source.Text(), a.settings["by"].Text(), a.watcher())
	if err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(shape.NewCatalogued(source.Text(), done))
	}
	const most = 10
	for _, o := range done.LeftOut[:min(len(done.LeftOut), most)] {
		a.console.Notef("left out %s: %s", o.Place, o.Reason)
	}
	if more := len(done.LeftOut) - most; more > 0 {
		a.console.Notef("left out %s more; --json lists them all", terminal.Count(int64(more)))
	}
	a.console.Printf("%s: %s added, %s there already, %s left out\n", terminal.Printable(source.Text()),
		terminal.Count(done.Added), terminal.Count(done.Had), terminal.Count(int64(len(done.LeftOut))))
	return nil
}

func (a *app) uncatalogue(ctx context.Context, source string) error {
	l, err := a.open(db.Existing)
	if err != nil {
		return err
	}
	removed, err := l.Uncatalogue(ctx, source)
	if err != nil {
		return err
	}
	result := db.Source{Source: source, Entries: removed}
	return a.tell(result, "%s: %s removed", terminal.Printable(source), terminal.Count(removed))
}

func (a *app) listSources() error {
	var sources []db.Source
	l, err := a.openIfThere()
	if l != nil {
		sources, err = l.DB().Sources()
	}
	switch {
	case err != nil:
		return err
	case a.json():
		return a.console.JSON(shape.OrEmpty(sources))
	case len(sources) == 0:
		a.console.Notef("you have catalogued nothing yet; `lab patterns --atlas` lists what the lab carries")
		return nil
	}
	row := func(s db.Source) []db.Value { return []db.Value{shape.Figure(s.Entries), s.Source} }
	return a.print().Table(true, []string{"entries", "source"}, shape.Each(sources, row))
}
