package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Record a run",
		Long: `Record a run of a pattern or, without one, of a random soup.

PATTERN is a file, - for standard input, a name from "lab patterns", an apgcode, catagolue:ID,
or RUN@G or RUN@last for a generation of a stored run. With neither --generations nor --until,
the run goes on until it is proved settled, for at most 100,000 generations, or until its last
avalanche has ended. Asking for a stored run again returns it, resuming or extending it if need be.`,
		Example: `  lab run r-pentomino
  lab run --size 100x100x100 --cells 10000 --seed 1 --generations 10000
  lab run --size 1024x1024 --density 0.37 --generations 5000 --name flat
  lab run --rule 4555 --soup 16x16x16 --density 0.3 --seed 7
  lab run gosper-gun --generations 2^40 --every 2^30
  lab run flat@last --flip 0,0
  lab run glider --add glider --offset 12,0 --turn 1`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePatterns,
	}
	addFlags(cmd, plan.StartKeys()...)
	addFlags(cmd, plan.StartKeys(plan.OfChain)...)
	addFlags(cmd, "generations", "until", "max-population", "every", "engine", "source-db")
	addListFlags(cmd, "measure")
	cmd.Flags().String("name", "", "a `NAME` to refer to the run by")
	cmd.Flags().Bool("view", false, "then play it in the viewer")
	addNoWALFlag(cmd)
	return a.verb(cmd, a.run)
}

// withPattern returns the settings with a PATTERN argument, if there is one.
func (a *app) withPattern(args []string) (config.Settings, error) {
	if len(args) == 0 {
		return a.settings, nil
	}
	return a.settings.WithArgument("pattern", args[0])
}

func (a *app) run(ctx context.Context, args []string) error {
	settings, err := a.withPattern(args)
	if err != nil {
		return err
	}
	request, err := lab.NewRequest(settings)
	if err != nil {
		return a.offerSweep(err)
	}
	from, err := lab.Resolve(ctx, settings, a.options)
	if err != nil {
		return a.offerSweep(err)
	}
	l, err := a.open(db.Create)
	if err != nil {
		return err
	}
	result, err := a.record(ctx, l, request, func(r lab.Request) (lab.Result, error) { return l.Record(ctx, from, r) })
	if err == nil && a.json() {
		err = a.console.JSON(result.JSON())
	}
	if err != nil || !a.settings["view"].On() {
		return err
	}
	return a.play(ctx, result.Run)
}

// offerSweep adds to the refusal of a number that is a range.
func (a *app) offerSweep(err error) error {
	for _, s := range plan.Settings {
		value := a.settings[s.Key]
		if s.Kind == plan.Number && strings.Contains(value.Text(), "..") && strings.Contains(err.Error(), value.Place) {
			return fmt.Errorf("%w; `lab sweep` takes ranges", err)
		}
	}
	return err
}

// A recording is a call of Record or Resume that lacks only its request.
type recording func(lab.Request) (lab.Result, error)

// record carries out a request with a progress bar and, unless JSON is wanted, prints its summary.
func (a *app) record(ctx context.Context, l *lab.Lab, r lab.Request, carryOut recording) (shape.Recorded, error) {
	began, bar := time.Now(), a.console.Bar()
	r.Started = a.announce
	r.Watch = func(p lab.Progress) { showProgress(bar, p) }
	result, err := carryOut(r)
	bar.Close()
	if err != nil {
		return shape.Recorded{}, a.explainStop(result, err)
	}
	switch result.Action {
	case lab.Found:
		a.console.Notef("run %d is already stored", result.Run.ID)
	case lab.Measured:
		a.console.Notef("run %d was already stored, and has now been measured", result.Run.ID)
	}
	took := time.Since(began)
	done, err := shape.ReadRecorded(l.DB(), result)
	if r.Goal.UntilSettled && result.End.Generation == result.Run.LastGeneration {
		done.Observed = a.observe(ctx, l, result.Run)
	}
	if err == nil && !a.json() {
		err = a.printSummary(l.DB(), done, r, took)
	}
	return done, err
}

// explainStop says what is kept of a run that was cut short.
func (a *app) explainStop(result lab.Result, err error) error {
	switch stored, at := result.Run, terminal.Count(result.End.Generation); {
	case stored.ID == 0 || result.Action == lab.Found:
	case errors.Is(err, context.Canceled):
		resume := a.hint("resume", reference(stored))
		a.console.Notef("run %d was interrupted at generation %s; `%s` carries on", stored.ID, at, resume)
	case stored.Status == db.Failed:
		const stopped = "run %d stopped at generation %s, with its rows and a checkpoint kept: %w"
		return fmt.Errorf(stopped, stored.ID, at, err)
	}
	return err
}

func (a *app) announce(result lab.Result) {
	stored, from := result.Run, terminal.Count(result.End.Generation)
	switch result.Action {
	case lab.Recorded:
		if stored.UsesSeed() && !a.settings["seed"].Set() {
			a.console.Notef("run %d has seed %d", stored.ID, stored.Soup.Seed)
		}
	case lab.Resumed:
		a.console.Notef("run %d is already stored in part; resuming it from generation %s", stored.ID, from)
	case lab.Extended:
		last := terminal.Count(stored.LastGeneration)
		a.console.Notef("run %d is already stored; extending it from generation %s", stored.ID, last)
	case lab.Examined:
		a.console.Notef("run %d is already stored; looking for where it settles", stored.ID)
	}
}

func showProgress(bar *terminal.Bar, p lab.Progress) {
	bar.Show(p.At.Generation-p.From, p.To-p.From, func() string {
		return fmt.Sprintf("gen %s  pop %s", terminal.Count(p.At.Generation), terminal.Count(p.At.Population))
	})
}
