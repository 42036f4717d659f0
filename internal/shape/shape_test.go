package shape

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"lifelab/db"
	"lifelab/internal/run"
	"lifelab/internal/testkit"
	"lifelab/lab"
	"lifelab/life"
)

// expect compares some of a shape's fields with their JSON.
func expect(t *testing.T, shaped any, want map[string]string) {
	t.Helper()
	var fields map[string]json.RawMessage
	testkit.Must(0, json.Unmarshal(testkit.Must(json.Marshal(shaped)), &fields))
	for name, text := range want {
		if got := string(fields[name]); got != text {
			t.Errorf("%s is %q, want %s", name, got, text)
		}
	}
}

func TestARunIsNullOnlyWhereAFieldDoesNotApply(t *testing.T) {
	var soup db.Run
	soup.Law = testkit.Law("B3/S23", 2)
	soup.Space = testkit.Must(life.NewSpace(life.Size{W: 30, H: 20}, "wrap"))
	soup.Soup.Size = life.Size{W: 8, H: 4}
	expect(t, NewRun(soup), map[string]string{
		"rule": `"B3/S23"`, "dimensions": "2", "width": "30", "height": "20", "depth": "1", "edge": `"wrap"`,
		"soup_width": "8", "soup_height": "4", "soup_depth": "1", "density": "0", "seed": "0",
		"name": "null", "pattern": "null", "cells": "null", "settled_at": "null", "turn": "null", "flip_x": "null",
	})

	var pattern db.Run
	pattern.Law, pattern.Pattern = soup.Law, "glider"
	expect(t, NewRun(pattern), map[string]string{
		"pattern": `"glider"`, "width": "null", "depth": "null", "edge": "null",
		"soup_depth": "null", "density": "null", "seed": "null",
	})
}

func TestAnEmptyListIsNotNull(t *testing.T) {
	expect(t, NewSearch(db.StoredSearch{}, nil, nil), map[string]string{"findings": "[]", "notable_soups": "[]"})
}

func TestAReproductionGivesOneReason(t *testing.T) {
	mismatch := &run.Mismatch{Generation: 7, What: "population", Stored: "5", Computed: "6"}
	const shapedMismatch = `{"generation":7,"what":"population","stored":"5","computed":"6"}`
	for _, c := range []struct {
		err                           error
		reproduced, mismatch, failure string
	}{
		{nil, "true", "null", "null"},
		{fmt.Errorf("run 1: %w", mismatch), "false", shapedMismatch, "null"},
		{errors.New("out of memory"), "false", "null", `"out of memory"`},
	} {
		expect(t, NewReproduction(db.Run{}, lab.Report{}, c.err), map[string]string{
			"reproduced": c.reproduced, "mismatch": c.mismatch, "failure": c.failure, "superseded": "null",
		})
	}
}
