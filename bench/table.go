//go:build linux

package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// speedTable returns the cases that failed.
func (b *bench) speedTable() (failed []string) {
	header := []string{"Case", "Against"}
	for _, set := range presentSets() {
		header = append(header, set.String())
	}
	printHeader(append(header, "MB", "Against the earlier release")...)
	for _, c := range speedCases() {
		if !b.only.MatchString(c.name) {
			continue
		}
		if err := try(func() { b.printCase(c) }); err != nil {
			fmt.Fprintf(os.Stderr, "%s failed: %v\n", c.name, err)
			failed = append(failed, c.name)
		}
	}
	return failed
}

func (b *bench) printCase(c speedCase) {
	sets := presentSets()
	heats := make([]heat, len(sets))
	for i, set := range sets {
		if c.sets(set) {
			heats[i] = c.contest(b, set)
		}
	}
	quickest := heats[0]
	sinceEarlier := b.againstEarlier(quickest.lab)
	commands := sinceEarlier.commands()
	for _, h := range heats {
		commands = append(commands, h.commands()...)
	}
	times := b.inTurn(commands...)

	row := []string{c.name, quickest.rival.name}
	for i, h := range heats {
		cell := ""
		if c.sets(sets[i]) {
			cell = strings.TrimSpace(h.ratio(times) + " " + h.lab.describe(times))
		}
		row = append(row, cell)
	}
	printRow(append(row, fmt.Sprintf("%.0f", times.of(quickest.lab.command).megabytes), sinceEarlier.ratio(times))...)
}

// scalingTable judges threads against as many separate processes, as cores may share their units, caches and memory.
func (b *bench) scalingTable() {
	cores := runtime.NumCPU()
	printHeader(fmt.Sprint("On ", cores, " threads"), "Against one", fmt.Sprint("Against ", cores, " processes"))
	for _, c := range scalingCases {
		if !b.only.MatchString("Threads: " + c.name) {
			continue
		}
		alone, threads := b.quickest(c.command), b.quickest(fmt.Sprint(c.command, " --threads ", cores))
		processes := alone
		processes.twins = cores - 1
		times := b.inTurn(alone, threads, processes)
		took := times.of(threads).seconds
		printRow(c.name, fmt.Sprintf("%.2f×", times.of(alone).seconds/took),
			fmt.Sprintf("%.2f×", times.of(processes).seconds/float64(cores)/took))
	}
}

func (b *bench) designTable() {
	printHeader("By design", "Gives", "Takes")
	for _, c := range designCases {
		if b.only.MatchString(c.name) {
			t := b.afresh(b.quickest(c.command).asking(c.query))
			printRow(c.name, strings.TrimSpace(t.answer), t.String())
		}
	}
}

func (b *bench) growthTable() {
	printHeader("Ten times the", "From", "To")
	for _, c := range growthCases {
		if b.only.MatchString("Growth: " + c.name) {
			at := func(size string) string { return size + ": " + b.afresh(b.quickest(c.command+" "+size)).String() }
			printRow(c.name, at(c.small), at(c.large))
		}
	}
}

// listingTable times the verbs that look into a large database.
func (b *bench) listingTable() {
	const name = "With 100,000 runs"
	if !b.only.MatchString(name) {
		return
	}
	printHeader(name, "Takes")
	b.afresh(b.quickest("sweep --name big --size 8x8 --density 0.1..0.5:0.1 --seed 1..2e4 --generations 2 --threads 0"))
	for _, line := range listingCases {
		printRow("`lab "+line+"`", b.once(program(b.lab, strings.Fields(line)...)).String())
	}
}

func printHeader(names ...string) {
	fmt.Println()
	printRow(names...)
	fmt.Println(strings.Repeat("|---", len(names)) + "|")
}

func printRow(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }
