package lab

import (
	"context"
	"io"
	"maps"
	"os"

	"github.com/spf13/pflag"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/life"
)

// Settings are flags of the command, without their dashes, and their values as one would type them:
//
//	lab.Settings{"rule": "4555", "soup": "16x16x16", "density": "0.3", "seed": "7"}
//
// No config file or environment variable is read.
type Settings map[string]string

// A Start is what a run begins with.
type Start struct {
	db.Plan
	// Cells are a pattern's, in their place in the world. A soup has none until [Start.Setup] makes them.
	Cells *life.Cells
	// Added is the second pattern of a plan whose edits add one. Like Cells, it is as it was before the edits.
	Added *life.Cells
}

// NewStart reads the settings by which `lab run` is told its rule, its world, its pattern or soup, its edits
// and "every". A random start with no seed is given a new one.
func NewStart(settings Settings, options Options) (Start, error) {
	return resolve(settings, os.Stdin, nil, options)
}

// NewStart is the function [NewStart], with RUN@G standing for a generation of one of the lab's runs.
func (l *Lab) NewStart(ctx context.Context, settings Settings) (Start, error) {
	runs := func(reference string, generation int64) (db.Run, life.Setup, error) {
		return l.runs.Generation(ctx, reference, generation)
	}
	return resolve(settings, os.Stdin, runs, l.options)
}

// ReadPattern is [NewStart] for a pattern in any format that the lab reads.
// The settings, which may be nil, replace the pattern's own rule and world.
func ReadPattern(pattern io.Reader, settings Settings, options Options) (Start, error) {
	if name, found := settings["pattern"]; found {
		return Start{}, refusal.Errorf("the pattern is already given; leave out the setting that names %s", name)
	}
	fromReader := Settings{"pattern": "-"}
	maps.Copy(fromReader, settings)
	return resolve(fromReader, pattern, nil, options)
}

func resolve(typed Settings, input io.Reader, runs start.Runs, options Options) (Start, error) {
	var flags pflag.FlagSet
	for _, key := range append(plan.StartKeys(), "every") {
		flags.String(key, "", "")
	}
	settings, err := config.Flags(typed, &flags)
	if err != nil {
		return Start{}, err
	}
	resolver := start.Resolver{Stdin: input, MaxMemory: options.choice().MaxMemory, Note: options.Note, Runs: runs}
	from, err := resolver.Recipe(settings)
	if err != nil {
		return Start{}, err
	}
	if from.NeedsSeed() {
		from.Soup.Seed = plan.NewSeed()
	}
	return Start{Plan: from.Plan, Cells: from.Cells, Added: from.Added}, nil
}

// Setup returns generation 0, ready for [NewEngine], [Prove] or [WritePattern].
func (s Start) Setup(options Options) (life.Setup, error) {
	if err := s.Space.Admits(s.Law); err != nil {
		return life.Setup{}, refusal.Of(err)
	}
	cells, _, err := s.Plan.WithAdded(s.Added).Start(s.Cells, s.Added, options.choice().MaxMemory)
	if err != nil {
		return life.Setup{}, refusal.Of(err)
	}
	setup := s.Plan.Setup(0, cells)
	return setup, refusal.Of(setup.Validate())
}

// WritePattern writes cells with their rule and world, in a format that `lab export --format` takes.
// An empty name means RLE, or RLE3 in three dimensions.
func WritePattern(ctx context.Context, out io.Writer, setup life.Setup, formatName string, options Options) error {
	if err := setup.Validate(); err != nil {
		return refusal.Of(err)
	}
	chosen := format.Default(setup.Law)
	if formatName != "" {
		named, err := format.Named(formatName)
		if err != nil {
			return refusal.Of(err)
		}
		chosen = named
	}
	series := format.Series{Law: setup.Law, Space: setup.Space, Chance: setup.Chance, Count: 1}
	series.Frames = func(visit func(format.Frame) error) error {
		return visit(format.Frame{Generation: setup.Generation, Cells: setup.Cells})
	}
	notes, err := chosen.Write(ctx, out, series)
	if options.Note != nil {
		for _, note := range notes {
			options.Note(note)
		}
	}
	return err
}
