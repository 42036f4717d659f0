package grid

import (
	"slices"
	"testing"

	"lifelab/internal/config"
	"lifelab/internal/testkit"
)

func flag(texts ...string) config.Value { return config.Value{Texts: texts, Layer: config.Flag} }

func spelt(g *Grid, keys ...string) (all []string) {
	for i := range g.Len {
		all = append(all, Spell(g.At(i), keys...))
	}
	return all
}

func TestCombinations(t *testing.T) {
	settings := config.Settings{"size": flag("1x1", "2x2"), "seed": flag("7", "1..2")}
	g := testkit.Must(New(settings, nil, "size", "edge", "seed"))
	want := []string{
		"--size 1x1 --seed 7", "--size 1x1 --seed 1", "--size 1x1 --seed 2",
		"--size 2x2 --seed 7", "--size 2x2 --seed 1", "--size 2x2 --seed 2",
	}
	if got := spelt(g, "size", "seed"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	vast := config.Settings{"seed": flag("1..2^40"), "cells": flag("1..2^40")}
	if _, err := New(vast, nil, "seed", "cells"); err == nil {
		t.Error("2^80 combinations were accepted")
	}
}

func TestEveryRuleBetweenTwo(t *testing.T) {
	g := testkit.Must(New(config.Settings{"min-rule": flag("B5/S5"), "max-rule": flag("3D4,5/5,20")}, nil, "rule"))
	want := []string{"--rule 3D5/5", "--rule 3D4,5/5", "--rule 3D5/5,20", "--rule 3D4,5/5,20"}
	if got := spelt(g, "rule"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
