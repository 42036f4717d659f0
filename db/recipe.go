package db

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"fmt"
	"strconv"

	"lifelab/life"
)

// A Recipe is what decides a run's rows, but for a pattern's cells, which are its checkpoint 0.
type Recipe struct {
	Rule  life.Rule
	World life.World
	// Soup is the zero Soup if the run starts from a pattern.
	Soup life.Soup
	// Pattern is what the pattern was called. It is only a label.
	Pattern string
	// Every is the number of generations from one row to the next.
	Every int64
}

// IsSoup reports whether the run starts from a soup.
func (r Recipe) IsSoup() bool { return r.Soup.Size != life.Size{} }

// Key identifies a run in any database; pattern is its cells if it is no soup.
// Stored keys rely on the text hashed here, so it never changes.
func (r Recipe) Key(pattern *life.Cells) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "run %s every %d\n", keyText(r.Rule, r.World, r.Soup), r.Every)
	if !r.IsSoup() {
		box := pattern.Bounds()
		fmt.Fprintf(hash, "cells %d digest %s from %d %d %d to %d %d %d\n", pattern.Population(), pattern.Digest(),
			box.Min.X, box.Min.Y, box.Min.Z, box.Max.X, box.Max.Y, box.Max.Z)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func keyText(rule life.Rule, world life.World, soup life.Soup) string {
	return fmt.Sprintf("%s world %d %d %d %s soup %d %d %d seed %d density %s cells %d mirror %d",
		rule, world.Size.W, world.Size.H, world.Size.D, world.Edge, soup.Size.W, soup.Size.H, soup.Size.D,
		soup.Seed, strconv.FormatFloat(soup.Density, 'g', -1, 64), soup.Count, soup.Mirror)
}

// A setting is a rule, world and soup in the columns that runs and searches share.
type setting struct {
	rule                             string
	width, height, depth             sql.Null[int64]
	soupWidth, soupHeight, soupDepth sql.Null[int64]
	cells                            sql.Null[int64]
	density                          sql.Null[float64]
	edge, mirror                     sql.Null[string]
}

const settingColumns = "rule, width, height, depth, edge, soup_width, soup_height, soup_depth, density, cells, mirror"

func (s *setting) fields() values {
	return values{
		&s.rule, &s.width, &s.height, &s.depth, &s.edge,
		&s.soupWidth, &s.soupHeight, &s.soupDepth, &s.density, &s.cells, &s.mirror,
	}
}

func settingOf(rule life.Rule, world life.World, soup life.Soup) *setting {
	s := &setting{rule: rule.String(), cells: orNull(soup.Count), mirror: orNull("xyz"[:soup.Mirror])}
	if size := world.Size; world.Bounded() {
		s.width, s.height, s.depth, s.edge = orNull(size.W), orNull(size.H), orNull(max(size.D, 1)), orNull(world.Edge.String())
	}
	if size := soup.Size; size != (life.Size{}) {
		s.soupWidth, s.soupHeight, s.soupDepth = orNull(size.W), orNull(size.H), orNull(max(size.D, 1))
		s.density = sql.Null[float64]{V: soup.Density, Valid: soup.Count == 0}
	}
	return s
}

func (s *setting) read() (life.Rule, life.World, life.Soup, error) {
	parsed, err := life.ParseRule(s.rule, 0)
	world := life.World{Size: life.Size{W: s.width.V, H: s.height.V, D: s.depth.V}}
	if s.edge.V == life.Dead.String() {
		world.Edge = life.Dead
	}
	soup := life.Soup{
		Size:    life.Size{W: s.soupWidth.V, H: s.soupHeight.V, D: s.soupDepth.V},
		Density: s.density.V, Count: s.cells.V, Mirror: min(len(s.mirror.V), 3),
	}
	if parsed.Rule.Dimensions() == 2 {
		world.Size.D, soup.Size.D = 0, 0
	}
	return parsed.Rule, world, soup, err
}
