//go:build linux

package main

import (
	"fmt"
	"slices"

	"lifelab/internal/engine/simd"
)

// A speedCase times the lab on some instruction sets, beside a rival.
type speedCase struct {
	name    string
	sets    func(simd.Set) bool
	contest contest
}

func everySet(simd.Set) bool      { return true }
func vectorSets(s simd.Set) bool  { return s != simd.Portable || quickestSet(s) }
func quickestSet(s simd.Set) bool { return s == presentSets()[0] }

// presentSets lists those that this processor has, the quickest first.
func presentSets() []simd.Set {
	all := []simd.Set{simd.AVX512, simd.AVX2, simd.NEON, simd.Portable}
	return slices.DeleteFunc(all, func(s simd.Set) bool { return !s.Present() })
}

// A contest says what to time on an instruction set, and makes any files for it.
type contest func(*bench, simd.Set) heat

// A heat is the lab on one instruction set, and what it is compared with.
type heat struct{ lab, rival entrant }

type entrant struct {
	name string
	// command has no program if a rival is not at hand.
	command command
	// startUp, if there is one, is a command whose time is left out.
	startUp command
	// work, if the entrants do not both do the same, is how much this one does, in the unit of its rate.
	work float64
	unit string
	// result, where both entrants have it, finds what they must agree on.
	result func(timing) string
}

// againstEarlier sets the lab against the same command in the earlier release.
func (b *bench) againstEarlier(lab entrant) heat {
	earlier := lab
	earlier.name, earlier.command.program = "earlier release", b.earlier
	if lab.startUp.program != "" {
		earlier.startUp.program = b.earlier
	}
	return heat{lab, earlier}
}

func (h heat) commands() []command {
	return []command{h.lab.command, h.lab.startUp, h.rival.command, h.rival.startUp}
}

// ratio is the lab's speed over its rival's, or nothing if there is none. It fails unless their results agree.
func (h heat) ratio(times timings) string {
	if h.rival.command.program == "" {
		return ""
	}
	if h.lab.result != nil && h.rival.result != nil {
		agree(h.lab.result(times.of(h.lab.command)), h.rival.result(times.of(h.rival.command)))
	}
	return fmt.Sprintf("**%.3g×**", h.lab.speed(times)/h.rival.speed(times))
}

func (e entrant) speed(times timings) float64 {
	seconds := times.of(e.command).seconds - times.of(e.startUp).seconds
	if e.work == 0 {
		return 1 / seconds
	}
	return e.work / seconds
}

func (e entrant) describe(times timings) string {
	if e.work == 0 {
		return fmt.Sprintf("%.3g s", times.of(e.command).seconds)
	}
	return fmt.Sprintf("%.3g %s", e.speed(times), e.unit)
}
