package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// This file is for an argument that may name a run or an experiment.

const namesHelp = "A NAME that no run has may be an experiment's; a flag says of which kind, if several."

// experimentKinds are also the flags that choose among them, where things share a name.
var experimentKinds = lab.Kinds()

// namedByDefault are the verbs in which a config file or a variable may name the experiment. In the others it only
// chooses the kind, so that LAB_RM_SEARCH=1 deletes nothing by itself.
var namedByDefault = []string{"plot", "report", "view"}

// addKindFlags adds those of some kinds. Each may have the name as its value, or leave it to the arguments.
func addKindFlags(cmd *cobra.Command, kinds ...string) {
	for _, kind := range kinds {
		if cmd.Flag(kind) == nil {
			cmd.Flags().String(kind, "", "")
		}
		flag := cmd.Flag(kind)
		flag.NoOptDefVal, flag.Usage = "true", "take the "+kind+" with this `NAME`"
		if kind == "search" && cmd.Name() != "note" && cmd.Name() != "resume" {
			flag.Usage += ", or with this id"
		}
	}
	groupFlags(cmd, "Kinds of experiment", kinds...)
}

// readKind keeps the kind that a flag chooses, and returns the arguments with any name that was the flag's value.
func (a *app) readKind(args []string) (_ []string, err error) {
	var chosen, rival config.Value
	for _, kind := range experimentKinds {
		value := a.settings[kind]
		if !value.Set() || a.command.Flag(kind).NoOptDefVal == "" {
			continue
		}
		if value.Layer != config.Flag && !slices.Contains(namedByDefault, a.command.Name()) {
			if value, err = value.AsSwitch(); err != nil {
				return nil, err
			}
		}
		isOverruled := !value.On() && value.Layer != config.Flag && len(args) > 0
		if value.Text() != "false" && !isOverruled && value.Layer >= chosen.Layer {
			a.kind, chosen, rival = kind, value, chosen
		}
	}
	switch {
	case rival.Set() && rival.Layer == chosen.Layer:
		return nil, refusal.Errorf("%s and %s are two kinds of experiment; give just one", rival.Place, chosen.Place)
	case chosen.Set() && !chosen.On():
		return append([]string{chosen.Text()}, args...), nil
	case chosen.Set() && len(args) == 0 && !a.settings["all"].On():
		return nil, refusal.Errorf("%s: say which, by a name that `%s` lists", chosen.Place, a.hint("ls"))
	}
	return args, nil
}

// lookUp returns what an argument refers to, even a run whose row cannot be read, or else the zero Topic.
func (a *app) lookUp(database *db.DB, reference string) (db.Topic, error) {
	isID := db.CheckName(reference) != nil
	if a.kind == "search" && isID {
		_, err := database.SearchesCalled(reference)
		return db.Topic{Kind: a.kind, Name: reference}, unlessUnreadable(err)
	}
	if a.kind != "" {
		kinds, err := database.KindsCalled(reference)
		if !slices.Contains(kinds, a.kind) {
			_, err = database.Experiment(a.kind, reference)
		}
		return db.Topic{Kind: a.kind, Name: reference}, err
	}
	stored, isRun, err := database.Lookup(reference)
	if err != nil || isID {
		return db.Topic{RunID: stored.ID}, unlessUnreadable(err)
	}
	kinds, err := database.KindsCalled(reference)
	taken := slices.DeleteFunc(slices.Clone(experimentKinds), func(kind string) bool {
		return !slices.Contains(kinds, kind) || a.command.Flag(kind) == nil
	})
	switch flags := "--" + strings.Join(taken, " or --"); {
	case isRun && len(taken) > 0:
		a.console.Notef("%q is taken as run %d; for the experiment of that name, add %s", reference, stored.ID, flags)
		fallthrough
	case isRun:
		return db.Topic{RunID: stored.ID}, nil
	case len(taken) > 1:
		return db.Topic{}, refusal.Errorf("several experiments are called %q; say which with %s", reference, flags)
	case len(kinds) == 0:
		return db.Topic{}, err
	}
	return db.Topic{Kind: append(taken, kinds...)[0], Name: reference}, err
}

func unlessUnreadable(err error) error {
	if db.IsUnreadable(err) {
		return nil
	}
	return err
}

// findTopic is lookUp for what has to be there.
func (a *app) findTopic(database *db.DB, reference string) (db.Topic, error) {
	topic, err := a.lookUp(database, reference)
	if err != nil || topic != (db.Topic{}) {
		return topic, err
	}
	const none = "%s has no run %q, nor an experiment of that name; `%s` lists them"
	err = refusal.Errorf(none, a.dbPath(), reference, a.hint("ls"))
	if lab.IsPattern(reference) {
		err = fmt.Errorf("%w, and `%s` records that pattern as the run last", err, a.hint("run", reference))
	}
	return topic, err
}

// findTopics returns each once.
func (a *app) findTopics(database *db.DB, references []string) (topics []db.Topic, _ error) {
	seen := map[db.Topic]bool{}
	for _, reference := range references {
		topic, err := a.findTopic(database, reference)
		if err != nil {
			return nil, err
		}
		if !seen[topic] {
			topics, seen[topic] = append(topics, topic), true
		}
	}
	return topics, nil
}

// browse opens the database to read it, and returns what some arguments refer to, or with none the last run.
func (a *app) browse(args []string) (*lab.Lab, []db.Topic, error) {
	l, err := a.open(db.Browse)
	if err != nil {
		return nil, nil, err
	}
	topics, err := a.findTopics(l.DB(), orLast(args))
	return l, topics, err
}

func orLast(references []string) []string {
	if len(references) == 0 {
		return []string{"last"}
	}
	return references
}

func topicTitle(t db.Topic) string {
	if t.RunID != 0 {
		return fmt.Sprint("run ", t.RunID)
	}
	return t.Kind + " " + terminal.Printable(t.Name)
}

// runsOf reads some runs. Of an experiment that was named among them, it says what to do instead.
func (a *app) runsOf(database *db.DB, topics ...db.Topic) (runs []db.Run, _ error) {
	for _, t := range topics {
		if t.RunID == 0 {
			instead := a.hint("show", "--"+t.Kind, t.Name)
			if a.command.Flag(t.Kind) != nil {
				instead = a.hint(a.command.Name(), "--"+t.Kind, t.Name)
			} else if lab.OfRuns(t.Kind) {
				instead = a.hint("ls", t.Name)
			}
			const mistaken = "%s has no run %q, but the %s of that name; try `%s`"
			return nil, refusal.Errorf(mistaken, a.dbPath(), t.Name, t.Kind, instead)
		}
		stored, err := database.RunWithID(t.RunID)
		if err != nil {
			return nil, err
		}
		runs = append(runs, stored)
	}
	return runs, nil
}
