package main

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/shape"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

const (
	maxThreads = 4096
	defaultDB  = "lab.db"
)

// An app is what every verb has to hand.
type app struct {
	console *terminal.Console
	// command is the verb, or nil until its command line has been parsed.
	command *cobra.Command
	config  *config.Config
	// plain is the config that a command without --config reads, or nil if that cannot be read.
	plain *config.Config
	// settings are the verb's flags, over the environment and the config file.
	settings config.Settings
	options  lab.Options
	// kind is that of experiment which a flag says that the arguments name, if any does.
	kind string

	// interrupt ends at the first signal.
	interrupt context.Context
	// saving tells a signal to wait for the command, as it has work to store.
	saving atomic.Bool
	opened []*lab.Lab
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "lab",
		Short: "Run, record and reproduce experiments in Life, in 2D and 3D",
		Long: `Run, record and reproduce experiments in Life, in 2D and 3D.

A soup is a random start. To discover objects, choose the verb by what you have:
  search   a rule, and you ask what its soups leave, and how often
  survey   many rules, and you ask which are worth a search
  find     a rule, a period and a move, and you want such an object, or proof that a box has none
  invent   no rule yet, and you want small ships and oscillators, each with the rules that it works in`,
		Example: `  lab run r-pentomino
  lab view glider
  lab identify gosper-gun
  lab search --soups 10000
  lab survey --min-rule 3D5/5 --max-rule 3D4..8/5 --intervals --name few
  lab query "SELECT run_id, max(population) FROM generations GROUP BY run_id"`,
		Version:       lab.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	root.SetUsageTemplate(wrapFlags(root.UsageTemplate()))
	flags := root.PersistentFlags()
	flags.String("config", "",
		"read settings from this `FILE` (default ./config.yaml, else lab/config.yaml in your config folder)")
	flags.String("db", "", "the database `FILE` (default lab.db)")
	flags.String("threads", "", "step on at most `N` threads (default: all cores)")
	flags.String("max-memory", "",
		"stop before the cells take more than this `SIZE`, such as 4GiB (default: half the machine's)")
	flags.String("rule-dir", "", "look for Golly's .rule files in this `DIR`, after the pattern's own")
	flags.Bool("json", false, "print the result as JSON")
	cobra.EnableCommandSorting = false
	addVerbs(root, "One pattern or soup",
		a.runCommand(), a.identifyCommand(), a.objectsCommand(), a.viewCommand(), a.patternsCommand(),
		a.catalogueCommand())
	addVerbs(root, "Many runs, soups or rules",
		a.sweepCommand(), a.searchCommand(), a.surveyCommand(), a.collideCommand())
	addVerbs(root, "Objects by design, which soups may never give", a.findCommand(), a.inventCommand())
	addVerbs(root, "Results",
		a.lsCommand(), a.showCommand(), a.queryCommand(), a.plotCommand(), a.reportCommand(), a.exportCommand(),
		a.serveCommand())
	addVerbs(root, "Stored work",
		a.resumeCommand(), a.measureCommand(), a.reproduceCommand(), a.mergeCommand(),
		a.noteCommand(), a.rmCommand())
	return root
}

// verb makes a command run an action, once its settings have been read.
func (a *app) verb(cmd *cobra.Command, action func(ctx context.Context, args []string) error) *cobra.Command {
	count := cmd.Args
	cmd.Args = nil // as a kind's flag may give one more
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.command = cmd
		if err := a.configure(cmd); err != nil {
			return err
		}
		for _, note := range append(a.config.StrayVariables(), a.config.Elsewhere(a.settings)...) {
			a.console.Notef("%s", note)
		}
		args, err := a.readKind(args)
		if err = cmp.Or(err, checkArgs(cmd, count, args)); err == nil {
			err = action(cmd.Context(), args)
		}
		return a.config.Explain(err, cmd.Name(), a.settings)
	}
	return cmd
}

func (a *app) configure(cmd *cobra.Command) (err error) {
	verbs := map[string]*pflag.FlagSet{}
	for _, verb := range cmd.Root().Commands() {
		if verb.RunE != nil {
			verb.Flags().AddFlagSet(cmd.Root().PersistentFlags())
			verbs[verb.Name()] = verb.Flags()
		}
	}
	path := cmd.Flag("config").Value.String()
	a.config, err = config.Load(path, verbs)
	if err != nil {
		return err
	}
	a.plain = a.config
	if path != "" {
		a.plain, _ = config.Load("", verbs)
	}
	settings, err := a.config.Settings(cmd.Name())
	if err != nil {
		return err
	}
	return a.adopt(settings)
}

// adopt takes the settings, and reads those that say how to step.
func (a *app) adopt(settings config.Settings) error {
	threads, errThreads := settings["threads"].Whole(0, 0, maxThreads)
	name, errName := settings["engine"].OneOf(lab.EngineNames()...)
	a.settings = settings
	a.options = lab.Options{
		Threads: int(threads), Engine: name, Note: a.note, Solver: settings["solver"].Text(),
		RuleDir: settings["rule-dir"].Text(), SourceDB: cmp.Or(settings["source-db"].Text(), a.dbPath()),
	}.WithDefaults()
	if path := settings["db"]; path.Set() && path.Text() == "" {
		return path.Refuse(errors.New("it is empty; name a file, or leave it out for lab.db"))
	}
	if limit := settings["max-memory"]; limit.Set() {
		bytes, err := humanize.ParseBytes(limit.Text())
		if err != nil || bytes < 1<<10 || bytes > 1<<60 {
			return limit.Refuse(errors.New("it must be a size with its unit, such as 500MB or 4GiB"))
		}
		a.options.MaxMemory = int64(bytes)
	}
	// Left alone, the collector lets garbage grow as large as the cells.
	const overhead = 64 << 20
	debug.SetMemoryLimit(a.options.MaxMemory + overhead)
	return cmp.Or(errThreads, errName)
}

func (a *app) note(text string) { a.console.Notef("%s", text) }

func (a *app) dbPath() string { return cmp.Or(a.settings["db"].Text(), defaultDB) }

// open returns the lab of the verb's database, which is closed when the verb ends.
func (a *app) open(mode db.Mode) (*lab.Lab, error) {
	if mode == db.Create && a.settings["no-wal"].On() {
		mode = db.CreateShared
	}
	return a.openFile(a.dbPath(), mode)
}

// openIfThere opens the database to read it, or returns nil if there is none.
func (a *app) openIfThere() (*lab.Lab, error) {
	if !exists(a.dbPath()) {
		return nil, nil
	}
	return a.open(db.Browse)
}

// openToRecord is for verbs that record, but only into a database that exists.
func (a *app) openToRecord() (*lab.Lab, error) {
	if _, err := a.open(db.ReadOnly); err != nil {
		return nil, err
	}
	if err := a.close(); err != nil {
		return nil, err
	}
	return a.open(db.Create)
}

func (a *app) openFile(path string, mode db.Mode) (*lab.Lab, error) {
	l, err := lab.OpenContext(a.interrupt, path, mode, a.options)
	if err != nil {
		return nil, err
	}
	a.opened = append(a.opened, l)
	if mode == db.Create || mode == db.CreateShared {
		a.saving.Store(true)
	}
	return l, nil
}

func (a *app) close() (err error) {
	for _, l := range a.opened {
		err = errors.Join(err, l.Close())
	}
	a.opened = nil
	return err
}

func (a *app) json() bool { return a.settings["json"].On() }

// tell prints a result as JSON, or else as a line.
func (a *app) tell(result any, format string, args ...any) error {
	if a.json() {
		return a.console.JSON(result)
	}
	a.console.Printf(format+"\n", args...)
	return nil
}

// wrote prints a result as JSON, or else notes what was written.
func (a *app) wrote(result any, format string, args ...any) error {
	if a.json() {
		return a.console.JSON(result)
	}
	a.console.Notef("wrote "+format, args...)
	return nil
}

func (a *app) print() shape.Printer {
	cutoffs := a.settings["generations"].Set() || a.settings["max-population"].Set()
	return shape.Printer{Console: a.console, AsJSON: a.json(), Hint: a.hint, Cutoffs: cutoffs}
}

// hint spells a command to try next, on the same database.
func (a *app) hint(words ...string) string {
	if a.plain == nil || cmp.Or(a.plain.Default(words[0], "db").Text(), defaultDB) != a.dbPath() {
		words = append(words, "--db", a.dbPath())
	}
	return shell.Join(append([]string{"lab"}, words...)...)
}
