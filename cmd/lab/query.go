package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query SQL",
		Short: "Ask the database a question in SQL",
		Long: `Run read-only SQL, with median, percentile, stddev, corr, regr_slope and regr_intercept added.
The main tables are runs, generations, objects, census, avalanches, searches, findings and notes. The main views
are experiments, run_objects, generation_measures, sweep_results, search_objects, survey_results, survey_objects,
collisions, answers, invented_objects and catalogue.`,
		Example: `  lab query "SELECT run_id, max(population) FROM generations GROUP BY run_id"
  lab query "SELECT * FROM generations WHERE run_id = :id" --param id=1 --format csv
  lab query --file study.sql --json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().String("format", "", "print a `table|csv|json` (default table)")
	completeFlag(cmd, "format", terminal.SheetFormats...)
	cmd.Flags().String("file", "", "read the SQL from this `FILE`, or - for standard input")
	addParamFlag(cmd)
	return a.verb(cmd, a.query)
}

func addParamFlag(cmd *cobra.Command) {
	cmd.Flags().StringArray("param", nil, "give :name in the SQL a value, as `name=value`; may be repeated")
}

func (a *app) query(ctx context.Context, args []string) error {
	format, errFormat := a.settings["format"].OneOf(terminal.SheetFormats...)
	if a.json() && a.settings["json"].Layer >= a.settings["format"].Layer {
		format = "json"
	}
	text, errText := a.settings.Query(args)
	params, errParams := a.settings.Params(text)
	if err := cmp.Or(errFormat, errText, errParams); err != nil {
		return err
	}
	l, done, err := a.openToQuery(ctx, text)
	defer done()
	if err != nil {
		return err
	}
	sheet := a.console.NewSheet(format)
	if err := l.DB().Query(ctx, text, params, sheet); err != nil {
		return err
	}
	return sheet.Close()
}

// openToQuery lets the lab's own catalogue be asked before there is a database, through an empty one that done deletes.
func (a *app) openToQuery(ctx context.Context, query string) (l *lab.Lab, done func(), err error) {
	needed := a.settings["db"].Layer == config.Flag || !strings.Contains(strings.ToLower(query), "catalogue")
	if needed || exists(a.dbPath()) {
		l, err = a.open(db.Browse)
		return l, func() {}, err
	}
	folder, err := os.MkdirTemp("", "lab-")
	if err == nil {
		l, err = a.openFile(filepath.Join(folder, defaultDB), db.Create)
	}
	if err == nil {
		err = l.DB().Write(ctx, func(*db.Tx) error { return nil })
	}
	return l, func() { _, _ = a.close(), os.RemoveAll(folder) }, err
}
