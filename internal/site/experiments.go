package site

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"time"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/page"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

const mostExperiments, latestRuns = 500, 10

// A topic is a run or an experiment, with how far it has got.
type topic struct {
	// Kind is "run" or an experiment's, and Name may be an id.
	Kind, Name string
	Status     db.Status
	Progress   string
	// Total is not above 0 if it is unknown.
	Done, Total int64
	Updated     time.Time
}

func (t topic) query() string { return url.Values{"kind": {t.Kind}, "name": {t.Name}}.Encode() }

func (t topic) Page() string { return "show?" + t.query() }

func (t topic) OfRuns() bool { return lab.OfRuns(t.Kind) }

// viewFlags are nil for a kind that has nothing for the viewer to step through.
func (t topic) viewFlags() url.Values {
	switch {
	case lab.HasSummary(t.Kind):
		return url.Values{"experiment": {t.Name}}
	case slices.Contains(viewedKinds, t.Kind):
		return url.Values{t.Kind: {t.Name}}
	}
	return nil
}

func (t topic) Viewer() string {
	if t.viewFlags() == nil {
		return ""
	}
	return viewerOf(t.viewFlags())
}

func runPage(id int64) string { return topic{Kind: "run", Name: strconv.FormatInt(id, 10)}.Page() }

func ofExperiment(e db.Experiment) topic {
	return topic{e.Kind, e.Name, e.Status, shape.Progress(e), e.Done, e.Total, e.UpdatedAt}
}

func ofRun(r db.Run) topic {
	t := topic{Kind: "run", Name: strconv.FormatInt(r.ID, 10), Status: r.Status, Done: r.LastGeneration}
	t.Progress = fmt.Sprintf("%s, at generation %s", r.Status, terminal.Count(t.Done))
	if r.Status != db.Done && !r.Goal.UntilSettled {
		t.Total = r.Goal.Generations
		t.Progress += " of " + terminal.Count(t.Total)
	}
	return t
}

// ofSearch is for one that has no name, and so is no experiment.
func ofSearch(s db.StoredSearch) topic {
	progress := fmt.Sprintf("%s of %s", terminal.Plural(s.Soups, "soup"), s.Law)
	return topic{Kind: "search", Name: strconv.FormatInt(s.ID, 10), Progress: progress, Done: s.Soups}
}

// findTopic also returns what its notes are filed under, which is nothing for a search without a name.
func findTopic(database *db.DB, query url.Values) (topic, db.Topic, error) {
	switch kind, name := query.Get("kind"), query.Get("name"); {
	case kind == "" || name == "":
		return topic{}, db.Topic{}, refusal.Errorf("the address names no run or experiment")
	case kind == "run":
		r, err := database.Run(name)
		return ofRun(r), db.Topic{RunID: r.ID}, err
	case kind == "search" && db.CheckName(name) != nil:
		searches, err := database.SearchesCalled(name)
		if err != nil {
			return topic{}, db.Topic{}, err
		}
		return ofSearch(searches[0]), db.Topic{}, nil
	default:
		e, err := database.Experiment(kind, name)
		return ofExperiment(e), db.Topic{Kind: kind, Name: name}, err
	}
}

// An overview is what the first page shows.
type overview struct {
	Topics  []topic
	LeftOut int64
	Runs    []runRow
}

func overviewOf(database *db.DB) (o overview, _ error) {
	experiments, errExperiments := database.Experiments()
	searches, errSearches := database.SearchesIn(db.Filter{Loose: true})
	runs, errRuns := database.FindRuns(db.RunSearch{From: math.MaxInt64, Most: latestRuns})
	if db.IsUnreadable(errSearches) {
		errSearches = nil
	}
	searches = slices.DeleteFunc(searches, func(s db.StoredSearch) bool { return s.Name != "" })
	all := slices.Concat(shape.Each(searches, ofSearch), shape.Each(experiments, ofExperiment))
	slices.Reverse(all)
	// Those that are running lead, and do not change places as they go.
	running := func(t topic) bool { return t.Status == db.Running }
	idle := func(t topic) bool { return !running(t) }
	all = slices.Concat(slices.DeleteFunc(slices.Clone(all), idle), slices.DeleteFunc(all, running))
	o.Topics, o.Runs = all[:min(len(all), mostExperiments)], shape.Each(runs, newRunRow)
	o.LeftOut = int64(len(all) - len(o.Topics))
	return o, cmp.Or(errExperiments, errSearches, errRuns)
}

func (s Site) home(_ context.Context, v visit) error {
	o, err := overviewOf(v.lab.DB())
	if err != nil {
		return err
	}
	return s.write(v.reply, "Experiments", "home", o)
}

// A standing is a topic now, on a page that was made when Seen of it was done.
type standing struct {
	topic
	Seen int64
}

func (s standing) Source() string { return fmt.Sprintf("live?%s&seen=%d", s.query(), s.Seen) }

// live answers with the part of a page that changes.
func (Site) live(_ context.Context, v visit) error {
	if v.URL.RawQuery == "" {
		o, err := overviewOf(v.lab.DB())
		return cmp.Or(err, templates().ExecuteTemplate(v.reply, "home", o))
	}
	t, _, err := findTopic(v.lab.DB(), v.URL.Query())
	seen, _ := strconv.ParseInt(v.FormValue("seen"), 10, 64)
	return cmp.Or(err, templates().ExecuteTemplate(v.reply, "standing", standing{t, seen}))
}

// show answers with the page that `lab report` writes.
func (s Site) show(ctx context.Context, v visit) error {
	t, noted, err := findTopic(v.lab.DB(), v.URL.Query())
	if err != nil {
		return err
	}
	report, err := page.Of(ctx, v.lab, t.Kind, t.Name)
	if err != nil { // which leaves its progress to watch, and notes to write
		report = &page.Page{Kind: t.Kind, Title: t.Name, Notes: []string{explain(ctx, err).Error()}}
		v.status = statusOf(err)
	}
	report.View = t.viewFlags()
	var form *noteForm
	if noted != (db.Topic{}) {
		form = &noteForm{Action: "note?" + t.query()}
	}
	head, err := render("topic", struct {
		Standing standing
		Note     *noteForm
	}{standing{t, t.Done}, form})
	return cmp.Or(err, s.frame(v.reply, report, "", head, ""))
}
