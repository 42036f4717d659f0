package shape

import (
	"context"
	"errors"
	"fmt"
	"math"

	"lifelab/internal/remake"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

// The most bytes of files that a command holds, among other text and in JSON.
const mostInText, mostInJSON = 2 << 10, 1 << 20

// Command returns the command that makes a run or an experiment again, files and all. For one that is too long,
// text says how to get it, and JSON has none. It is only a remark, so a failure is no more than a note.
func (p Printer) Command(ctx context.Context, l *lab.Lab, kind, name string) string {
	room := mostInText
	if p.AsJSON {
		room = mostInJSON
	}
	again, err := l.Speller(room).Named(ctx, kind, name)
	switch whole := again.Whole(); {
	case err == nil && len(whole) <= 2*room:
		return whole
	case lab.IsRefusal(err) && kind != "run": // as showing it will say
		return ""
	case err != nil && !errors.Is(err, remake.ErrTooLarge):
		p.Notef("there is no command for %s %s: %v", kind, terminal.Printable(name), err)
		return ""
	case p.AsJSON:
		return ""
	}
	words := []string{"show", name, "--command"}
	if kind != "run" {
		words = append(words, "--"+kind)
	}
	return fmt.Sprintf("is long, as it holds its files; `%s` prints it", p.Hint(words...))
}

// printRuleFiles goes before commands that name some rules. Any that are files are needed in another folder.
func (p Printer) printRuleFiles(laws ...life.Law) {
	var all remake.Command
	for _, law := range laws {
		all = all.And(remake.Command{Files: remake.RuleFiles(law)})
	}
	if whole := all.Whole(); len(whole) > mostInText {
		p.Printf("elsewhere, these commands need the rule files that show writes out with --command\n")
	} else if whole != "" {
		p.Printf("to give a folder the rule's file: %s\n", whole)
	}
}

// WholeCommand prints just the command, however long it is.
func (p Printer) WholeCommand(ctx context.Context, l *lab.Lab, kind, name string) error {
	again, err := l.Speller(math.MaxInt).Named(ctx, kind, name)
	if err != nil {
		return err
	}
	if p.AsJSON {
		return p.JSON(Fields{{"command", again.Whole()}})
	}
	p.Printf("%s\n", again.Whole())
	return nil
}
