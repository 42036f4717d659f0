package lab

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sync/errgroup"

	"lifelab/internal/config"
	"lifelab/internal/experiment"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// A Specimen is one of many patterns: a file, a name or a code, or else a line of a 5S or GliderDB list.
type Specimen struct {
	// Place is the argument as it was given, and for a list also the line.
	Place string
	// Name, By and Year are what its file says of it, if anything.
	Name, By string
	Year     int64
	// Subject is nil for a line of a list.
	Subject *Subject

	// line is zero for a pattern.
	line  format.Listed
	setup func() (life.Setup, error)
}

// Specimens reads patterns and lists. The flags are those of a start, and are for the patterns.
func Specimens(ctx context.Context, arguments []string, flags Flags, options Options) (all []Specimen, _ error) {
	settings, err := flags.Layered(startFlags())
	if err != nil {
		return nil, err
	}
	for _, argument := range arguments {
		named, err := settings.WithArgument("pattern", argument)
		if err != nil {
			return nil, err
		}
		list, input, err := readList(argument, options.Sealed)
		if err != nil {
			return nil, refusal.Errorf("%s: %w", argument, err)
		}
		if len(list) > 0 {
			lines, err := listedSpecimens(ctx, argument, list, settings, options)
			if err != nil {
				return nil, err
			}
			all = append(all, lines...)
			continue
		}
		subject, err := newSubject(ctx, named, input, options, false)
		if err != nil {
			return nil, err
		}
		s := Specimen{Place: argument, Subject: &subject}
		s.Name, s.By = format.NameAndAuthor(subject.credits)
		s.setup = func() (life.Setup, error) { return subject.first, nil }
		all = append(all, s)
	}
	return all, nil
}

// readList also returns standard input, as it was before it was looked at.
func readList(argument string, sealed bool) ([]format.Listed, io.Reader, error) {
	if argument == "-" && !sealed {
		var seen bytes.Buffer
		list, err := format.ReadList(io.TeeReader(os.Stdin, &seen))
		return list, io.MultiReader(&seen, os.Stdin), err
	}
	if info, missing := os.Stat(argument); !sealed && missing == nil && info.Mode().IsRegular() {
		if file, unreadable := os.Open(argument); unreadable == nil { // or else reading it as a pattern says why
			defer file.Close()
			list, err := format.ReadList(file)
			return list, os.Stdin, err
		}
	}
	return nil, os.Stdin, nil
}

func listedSpecimens(
	ctx context.Context, file string, list []format.Listed, settings config.Settings, options Options,
) ([]Specimen, error) {
	const whole = "%s is a list, which gives each pattern whole; leave it out"
	if err := settings.RefuseFlags(plan.StartKeys(), whole, file); err != nil {
		return nil, err
	}
	rules, specimens := options.resolver(ctx, settings, nil).Rules(nil), make([]Specimen, len(list))
	maxMemory := options.choice().MaxMemory
	for i, line := range list {
		specimens[i] = Specimen{
			Place: fmt.Sprintf("%s: line %d", file, line.Line),
			Name:  line.Name, By: line.By, Year: line.Year, line: line,
			setup: func() (life.Setup, error) {
				rule, errRule := rules.ParseLaw(line.Rule, 0)
				pattern, err := line.Pattern(maxMemory)
				if err := cmp.Or(errRule, err); err != nil {
					return life.Setup{}, err
				}
				cells, err := pattern.Position(rule)
				return life.Setup{Law: rule.Law, Space: rule.Space, Cells: cells}, err
			},
		}
	}
	return specimens, nil
}

// IdentifyEach identifies specimens on all threads, once it has seen that each can be read. Visit is called for
// several at once, with each one's index, and with the reason if the lab cannot step it.
func IdentifyEach(
	ctx context.Context, specimens []Specimen, options Options, watch Watcher,
	visit func(i int, law life.Law, id Identity, unfit error) error,
) error {
	options = options.WithDefaults()
	jobs := max(min(options.Threads, len(specimens)), 1)
	options.Threads, options.MaxMemory = options.Threads/jobs, max(options.MaxMemory/int64(jobs), 1)
	each := func(doing string, work func(context.Context, int, life.Setup) error) error {
		return inParallel(ctx, len(specimens), jobs, doing, watch, func(ctx context.Context, i int) error {
			setup, err := specimens[i].setup()
			if err != nil {
				return refusal.Errorf("%s: %w", specimens[i].Place, err)
			}
			return work(ctx, i, setup)
		})
	}
	if err := each("reading", func(context.Context, int, life.Setup) error { return nil }); err != nil {
		return err
	}
	return each("identifying", func(ctx context.Context, i int, setup life.Setup) error {
		if line := specimens[i].line; line.Line != 0 && line.RLE == "" {
			return visit(i, setup.Law, Identity{}, errors.New("the list does not give its cells"))
		}
		id, unfit := Identify(ctx, setup, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return visit(i, setup.Law, id, unfit)
	})
}

// inParallel does n pieces of work. It begins no more after an error, and returns that of the earliest piece.
func inParallel(
	ctx context.Context, n, jobs int, doing string, watch Watcher, work func(context.Context, int) error,
) error {
	bar := experiment.Driver{Bar: watch.Bar}.NewBar()
	defer bar.Close()
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	errs := make([]error, n)
	for i := 0; i < n && failed.Err() == nil; i++ {
		bar.Show(int64(i), int64(n), func() string { return doing + " " + terminal.Plural(int64(n), "pattern") })
		group.Go(func() error {
			errs[i] = work(ctx, i)
			return errs[i]
		})
	}
	_ = group.Wait() // errs has it
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
