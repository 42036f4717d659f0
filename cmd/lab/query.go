package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/number"
	"lifelab/internal/input/refusal"
	"lifelab/internal/sys/textfile"
	"lifelab/internal/terminal"
)

func (a *app) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query SQL",
		Short: "Ask the database a question in SQL",
		Long: `Run read-only SQL, with median and stddev added. The main tables are runs, generations,
objects, census, searches and findings, and the views run_objects, generation_measures, sweep_results,
search_objects, survey_results and survey_objects.`,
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
	text, errText := a.queryText(args)
	params, errParams := a.params(text)
	if err := cmp.Or(errFormat, errText, errParams); err != nil {
		return err
	}
	l, err := a.open(db.Browse)
	if err != nil {
		return err
	}
	sheet := a.console.NewSheet(format)
	if err := l.DB().Query(ctx, text, params, sheet); err != nil {
		return err
	}
	return sheet.Close()
}

func (a *app) queryText(args []string) (text string, err error) {
	switch file := a.settings["file"]; {
	case len(args) == 1 && file.Layer == config.Flag:
		return "", file.Refuse(errors.New("the SQL is on the command line too; give only one"))
	case len(args) == 1:
		text = args[0]
	case file.Set():
		text, err = textfile.Read(file.Text())
		if err != nil {
			return "", file.Refuse(err)
		}
	}
	if strings.TrimSpace(text) == "" {
		return "", refusal.Errorf(`there is no SQL to run; try lab query "SELECT * FROM runs"`)
	}
	return text, nil
}

var (
	paramForm = regexp.MustCompile(`(?s)^[:@$]?([A-Za-z]\w*)=(.*)$`)
	quoted    = regexp.MustCompile(`(?s)^'(.*)'$`)
	// A value such as 007 is text, since it would not print the same as a number.
	padded = regexp.MustCompile(`^-?0\d`)
	// 0,35 and 1,000 are numbers to whoever typed them, and would compare as text.
	commaNumber = regexp.MustCompile(`^-?(0,\d+|[1-9]\d{0,2}(,\d{3})+(\.\d+)?)$`)
)

// params reads --param for a query. Values are bound, never pasted into the SQL.
func (a *app) params(query string) (params []sql.NamedArg, err error) {
	given := a.settings["param"]
	for _, text := range given.Texts {
		m := paramForm.FindStringSubmatch(text)
		if m == nil {
			reason := errors.New("it must be name=value, with a name that starts with a letter")
			return nil, given.With(text).Refuse(reason)
		}
		isPattern := regexp.MustCompile(`(?i:LIKE)\s*[:@$]` + m[1] + `\b`).MatchString(query)
		value, err := paramValue(m[2], isPattern)
		if err != nil {
			return nil, given.With(text).Refuse(err)
		}
		params = append(params, sql.Named(m[1], value))
	}
	slices.Reverse(params) // the driver takes the first, and the last given should win
	return params, nil
}

// paramValue is a number if the text is one in any flag, unless LIKE takes it: there 35% is a pattern.
func paramValue(text string, isPattern bool) (db.Value, error) {
	if m := quoted.FindStringSubmatch(text); m != nil {
		return m[1], nil
	}
	if commaNumber.MatchString(text) && !isPattern {
		return nil, errors.New("it may be a number or text; write a number as 0.35 or 1000, and text in 'quotes'")
	}
	exact, notNumber := number.Exact(text)
	if notNumber != nil || isPattern || padded.MatchString(text) {
		return text, nil //nolint:nilerr // whatever is no number is text
	}
	// As in SQL, 2.0 and 1e3 are real.
	if exact.IsInt() && exact.Num().IsInt64() && !strings.ContainsAny(text, ".eE%") {
		return exact.Num().Int64(), nil
	}
	if nearest, _ := exact.Float64(); !math.IsInf(nearest, 0) {
		return nearest, nil
	}
	return text, nil
}
