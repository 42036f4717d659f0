package lab

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/number"
	"lifelab/internal/pattern/rulefile"
	"lifelab/rulebook"
)

// Statuses are those that a run or an experiment may have.
var Statuses = []string{string(db.Running), string(db.Interrupted), string(db.Failed), string(db.Done)}

// NewFilter reads the settings since, rule and status of `lab ls`.
func NewFilter(flags Flags, now time.Time) (f db.Filter, _ error) {
	settings, errSettings := flags.Layered(config.TextFlags("since", "rule", "status"))
	status, errStatus := settings["status"].OneOf(Statuses...)
	f.Status = db.Status(status)
	var errSince, errRule error
	if since := settings["since"]; since.Set() {
		f.Since, errSince = parseSince(since.Text(), now)
		errSince = since.Refuse(errSince)
	}
	if rule := settings["rule"]; rule.Set() {
		errRule = rule.Refuse(takeRule(&f, rule.Text()))
	}
	return f, cmp.Or(errSettings, errStatus, errSince, errRule)
}

var ruleFileName = lazy.Regexp(`^\pL[^\s:/\\,]*$`)

// takeRule takes every reading of a rule: in 2D, in 3D, and as the name of a rule file.
func takeRule(f *db.Filter, text string) error {
	text, _, _ = rulebook.CutWorld(text)
	_, err := rulebook.ParseLaw(text, 0)
	for _, dimensions := range []int{2, 3} {
		if parsed, err := rulebook.ParseLaw(text, dimensions); err == nil {
			f.Laws = append(f.Laws, parsed.Law)
		}
	}
	if rulefile.IsPath(text) {
		text = text[strings.LastIndexAny(text, `/\`)+1 : strings.LastIndex(text, ".")]
	}
	if ruleFileName.MatchString(text) {
		f.RuleName = text
	}
	if f.Laws == nil && f.RuleName == "" {
		return cmp.Or(errors.Unwrap(err), err)
	}
	return nil
}

// parseSince reads an age, or a date in the zone of now.
func parseSince(text string, now time.Time) (time.Time, error) {
	if age, err := number.Duration(text); err == nil {
		return now.Add(-age), nil
	}
	layouts := []string{time.DateOnly, "2006-01-02 15:04", "2006-01-02T15:04", time.DateTime, time.RFC3339}
	for _, layout := range layouts {
		if at, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return at, nil
		}
	}
	return now, errors.New("it must be an age such as 90min, 12h, 7d or 2w, or a date such as 2026-03-31")
}
