// Package protocol is the fixed set of trials by which a survey describes a rule. It fills small tori, tries soups
// of growing sizes, and then hunts for ships for as long as the rule's calm earns. docs/surveys.md states it in full.
//
// What it sees depends on the rule alone. Work is counted in cells and generations, never in time.
package protocol

import (
	"context"
	"fmt"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/life"
)

// Version goes up with any change to what the protocol sees, and so with the prover's. A test pins its results.
const Version = 2

// The classes of rule.
const (
	Dies     = "dies"
	Settles  = "settles"
	Chaotic  = "chaotic"
	Grows    = "grows"
	Explodes = "explodes"
)

// Classes are in order of liveliness.
var Classes = []string{Dies, Settles, Chaotic, Grows, Explodes}

// Check says why a rule cannot be surveyed.
func Check(law life.Law) error {
	widest := map[int]int64{2: 20, 3: 5}[law.Dimensions()]
	if law.Range() > widest {
		const form = "a survey's soups grow with the range, so in %dD it stops at range %d; use `lab search`"
		return fmt.Errorf(form, law.Dimensions(), widest)
	}
	return nil
}

// A trial is the protocol at work on one rule.
type trial struct {
	law    life.Law
	choice engine.Choice
	// density is that of the soups.
	density  float64
	findings findings
	// secondLooks counts the soups that have been watched past their cut-off.
	secondLooks int
}

// Try puts a rule through the protocol.
func Try(ctx context.Context, law life.Law, choice engine.Choice) (db.Surveyed, error) {
	t := &trial{law: law, choice: choice}
	torus, err := t.fillTori(ctx)
	if err != nil {
		return db.Surveyed{}, err
	}
	seen := db.Surveyed{Law: law, Protocol: Version, Density: torus.density, Activity: torus.activity}
	if !law.KeepsEmpty() {
		seen.Class = torus.spreadingClass()
		return seen, nil
	}
	limit, err := t.growSoups(ctx)
	if err != nil {
		return db.Surveyed{}, err
	}
	if err := t.hunt(ctx, limit); err != nil {
		return db.Surveyed{}, err
	}
	seen.CriticalSoup, seen.Soups, seen.LinearSoup = limit.side, t.findings.soups, t.findings.linearSoup
	switch {
	case limit.spreads:
		seen.Class = torus.spreadingClass()
	case limit.side > 0:
		seen.Class = Chaotic
	case torus.density < nextToNothing && t.findings.leftLittle():
		seen.Class = Dies
	default:
		seen.Class = Settles
	}
	seen.Bays = t.findings.hasShip() && !limit.spreads
	seen.Finds, err = t.findings.finds(ctx, law, choice)
	return seen, err
}

// cube returns a size with equal sides.
func (t *trial) cube(side int64) life.Size {
	return life.Size{W: side, H: side, D: side * int64(t.law.Dimensions()-2)}
}

// unit is the side of the smallest soup. Every other side is a multiple.
func (t *trial) unit() int64 { return inDimensions(t.law, int64(4), 2) * (t.law.Range() + 1) }

func inDimensions[T any](law life.Law, flat, solid T) T {
	if law.Dimensions() == 3 {
		return solid
	}
	return flat
}
