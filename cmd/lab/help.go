package main

import (
	"cmp"
	"strconv"
	"strings"

	"lifelab/internal/plan"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	helpWidth = 110
	// headingKey is the annotation that holds a flag's heading.
	headingKey = "heading"
)

// startHeadings group the settings of a start, in every verb that takes them.
var startHeadings = map[plan.Part]string{
	plan.OfRule:   "Rule and world",
	plan.OfWorld:  "Rule and world",
	plan.OfSoup:   "Soup",
	plan.OfSeed:   "Soup",
	plan.OfEdit:   "Edits to the start",
	plan.OfChance: "Chance",
	plan.OfChain:  "Avalanches",
}

// otherNames are what people guess that some verbs are called.
var otherNames = map[string]string{
	"run": "start simulate record", "view": "play draw edit watch open", "show": "info describe",
	"export": "save convert", "query": "sql", "rm": "delete remove", "resume": "continue extend",
}

// addVerbs lists verbs under a heading of the lab's help.
func addVerbs(root *cobra.Command, heading string, verbs ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading + ":"})
	for _, verb := range verbs {
		verb.GroupID, verb.SuggestFor = heading, strings.Fields(otherNames[verb.Name()])
		verb.SetUsageTemplate(verbUsage)
		verb.Flags().SortFlags = false
		root.AddCommand(verb)
	}
}

// wrapFlags keeps the flags of one of cobra's own templates within the help's width.
func wrapFlags(template string) string {
	return strings.ReplaceAll(template, ".FlagUsages", ".FlagUsagesWrapped "+strconv.Itoa(helpWidth))
}

// hideFlags leaves flags out of a verb's help, where they are taken only to be ignored, or refused by name.
func hideFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
}

const verbUsage = `Usage:
  {{.UseLine}}

Examples:
{{.Example}}
{{flagsByHeading .}}`

func init() { cobra.AddTemplateFunc("flagsByHeading", flagsByHeading) }

// groupFlags lists some of a verb's flags under a heading of its help.
func groupFlags(cmd *cobra.Command, heading string, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.Flags().SetAnnotation(name, headingKey, []string{heading}))
	}
}

// flagsByHeading has the flags without a heading first, and those of every verb last.
func flagsByHeading(cmd *cobra.Command) string {
	const plain = "Flags"
	headings, groups := []string{plain}, map[string]*pflag.FlagSet{plain: {}}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		heading := cmp.Or(strings.Join(flag.Annotations[headingKey], ""), plain)
		if groups[heading] == nil {
			headings, groups[heading] = append(headings, heading), new(pflag.FlagSet)
		}
		shown := *flag
		shown.NoOptDefVal = "" // or a kind's flag would show it
		groups[heading].AddFlag(&shown)
	})
	var text strings.Builder
	for _, heading := range headings {
		text.WriteString("\n" + heading + ":\n" + groups[heading].FlagUsagesWrapped(helpWidth))
	}
	return text.String() + "\nFor every verb:\n" + cmd.InheritedFlags().FlagUsagesWrapped(helpWidth)
}
