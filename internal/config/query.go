package config

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/number"
	"lifelab/internal/input/refusal"
	"lifelab/internal/sys/textfile"
)

// Query returns the SQL of the one argument, or of --file.
func (s Settings) Query(args []string) (text string, err error) {
	switch file := s["file"]; {
	case len(args) == 1 && file.Layer == Flag:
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
	paramForm = lazy.Regexp(`(?s)^[:@$]?([A-Za-z]\w*)=(.*)$`)
	quoted    = lazy.Regexp(`(?s)^'(.*)'$`)
	// A value such as 007 is text, since it would not print the same as a number.
	padded = lazy.Regexp(`^-?0\d`)
	// 0,35 and 1,000 are numbers to whoever typed them, and would compare as text.
	commaNumber = lazy.Regexp(`^-?(0,\d+|[1-9]\d{0,2}(,\d{3})+(\.\d+)?)$`)
)

// Params reads --param for a query. Values are bound, never pasted into the SQL.
func (s Settings) Params(query string) (params []sql.NamedArg, err error) {
	given := s["param"]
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
func paramValue(text string, isPattern bool) (driver.Value, error) {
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
