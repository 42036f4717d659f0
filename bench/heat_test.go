//go:build linux

package main

import (
	"fmt"
	"testing"
)

func TestASpeedLeavesOutTheStartUp(t *testing.T) {
	whole, idle := program("peer", "1000"), program("peer", "0")
	times := timings{fmt.Sprint(whole): {seconds: 2.5, megabytes: 40}, fmt.Sprint(idle): {seconds: 0.5}}
	if got := (entrant{command: whole}).speed(times); got != 0.4 {
		t.Errorf("a run in 2.5 seconds has speed %g, want 0.4", got)
	}
	rated := entrant{command: whole, startUp: idle, work: 1000, unit: "soups/s"}
	if got, want := rated.describe(times), "500 soups/s"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyTheSameResultAgrees(t *testing.T) {
	for results, want := range map[[2]string]bool{{"116", "116"}: true, {"116", "117"}: false, {"", ""}: false} {
		err := try(func() { agree(results[0], results[1]) })
		if (err == nil) != want {
			t.Errorf("%q gives %v", results, err)
		}
	}
}

func TestAPeersLastFigureIsItsResult(t *testing.T) {
	if got := find(`: (\d+)`, "0: 5\n1103: 116\n"); got != "116" {
		t.Errorf("got %q, want 116", got)
	}
	if try(func() { find(`: (\d+)`, "no such file") }) == nil {
		t.Error("a figure was found where there is none")
	}
}

func TestARatioNeedsARivalThatAgrees(t *testing.T) {
	lab := entrant{command: program("lab", "run"), result: answer}
	h := (&bench{earlier: "old"}).againstEarlier(lab)
	times := timings{fmt.Sprint(h.lab.command): {seconds: 2, answer: "5"}}
	times[fmt.Sprint(h.rival.command)] = timing{seconds: 3, answer: "5"}
	if got := h.ratio(times); got != "**1.5×**" {
		t.Errorf("2 seconds against 3 gives %q", got)
	}
	times[fmt.Sprint(h.rival.command)] = timing{seconds: 3, answer: "6"}
	if try(func() { h.ratio(times) }) == nil {
		t.Error("different results were given a ratio")
	}
	if got := (&bench{}).againstEarlier(lab).ratio(times); got != "" {
		t.Errorf("with no rival the ratio is %q", got)
	}
}
