package shape

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab/internal/terminal"
	"lifelab/lab"
)

// This file has what differs between the kinds of experiment, in what their verbs and `show` print.

// Show describes a stored experiment.
func (p Printer) Show(ctx context.Context, l *lab.Lab, kind, name string) error {
	p.again = p.Command(ctx, l, kind, name)
	switch kind {
	case "sweep":
		return p.showSweep(l.DB(), name)
	case "collide":
		return p.collide(l.DB(), name, nil)
	case "search":
		return p.showSearches(l.DB(), name)
	case "survey":
		return p.survey(l.DB(), name, nil)
	}
	summary, err := l.Summary(kind, name)
	if err != nil {
		return err
	}
	return p.summary(ctx, l, kind, name, summary, false)
}

// Outcome prints what an experiment's verb has just done.
func (p Printer) Outcome(ctx context.Context, l *lab.Lab, kind string, o lab.Outcome) error {
	switch kind {
	case "sweep":
		return p.sweepOutcome(o)
	case "collide":
		return p.collide(l.DB(), o.Name, new(newRunTally(o)))
	case "search":
		return p.Searches(l.DB(), o.Searches, nil)
	case "survey":
		return p.survey(l.DB(), o.Name, &o.Tally)
	}
	return p.summary(ctx, l, kind, o.Name, o.Summary, true)
}

// NewSize names an experiment and counts its parts, as in "rules": 3.
func NewSize(kind, name string, parts int64) Fields {
	return Fields{{"name", IfNotZero(name)}, {terminal.Several(lab.Unit(kind)), parts}}
}

// DryRun says how much an experiment would do, and about how long it would take here if that was timed.
func (p Printer) DryRun(kind string, size lab.Size, e lab.Estimate, threads int) error {
	fields, line := NewSize(kind, size.Name, size.Total), terminal.Plural(size.Total, lab.Unit(kind))
	if kind == "search" {
		fields = fields.after("name", Fields{{"searches", size.Parts}})
		line = terminal.Plural(size.Parts, "search") + ", " + line + " in all"
	} else if lab.OfRuns(kind) {
		fields = append(fields, field{"rows", size.Rows}, field{"bytes", size.Bytes})
		about := "about"
		if size.AtMost {
			about = "at most"
		}
		bytes := humanize.SIWithDigits(size.Bytes, 1, "B")
		line += fmt.Sprintf(", %s %s rows in %s", about, humanize.Commaf(size.Rows), bytes)
		// Most runs until settled, and most avalanches, end long before their caps.
		if size.AtMost && e.Rows > 0 && e.Rows < size.Rows/2 && !e.AtLeast {
			likely, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", e.Rows), 64)
			line += "\nthe few that were tried suggest about " + humanize.Commaf(likely) + " rows"
		}
	}
	if p.AsJSON {
		return p.JSON(append(fields, field{"seconds", IfNotZero(math.Ceil(e.Seconds*1000) / 1000)}))
	}
	if size.Name != "" {
		p.Printf("%s %s: ", kind, terminal.Printable(size.Name))
	}
	p.Printf("%s\n", line)
	if e.Seconds > 0 {
		const timed = "it would take %s on %s here, going by a short trial\n"
		p.Printf(timed, describeEstimate(e), terminal.Plural(int64(threads), "thread"))
	}
	return nil
}

func describeEstimate(e lab.Estimate) string {
	about := terminal.About(e.Seconds)
	switch {
	case e.AtLeast:
		return strings.Replace(about, "about", "at least", 1)
	case e.AtMost:
		return strings.Replace(about, "about", "at most about", 1)
	}
	return about
}
