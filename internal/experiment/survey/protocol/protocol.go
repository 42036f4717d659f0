package protocol

import (
	"context"
	"fmt"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/search/soups"
	"lifelab/life"
)

// Version goes up with any change to what the protocol sees, and so with the prover's. A test pins its results.
const Version = 3

// Erratum says how what an earlier version saw may differ.
func Erratum(version int64) string {
	const blind = "missed ships that come from very small soups, or have a mirror through their cells"
	if version < 2 {
		return "protocol 1 judged growth too soon, had an earlier prover, and " + blind
	}
	return "protocol 2 " + blind
}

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
	worker *soups.Worker
	// density is that of the soups.
	density  float64
	findings findings
	// secondLooks counts the soups that have been watched past their cut-off.
	secondLooks int
}

// Try puts a rule through the protocol.
func Try(ctx context.Context, law life.Law, choice engine.Choice) (db.Surveyed, error) {
	t, torus, limit, err := begin(ctx, law, choice)
	if err == nil && law.KeepsEmpty() {
		err = t.hunt(ctx, limit)
	}
	if err != nil {
		return db.Surveyed{}, err
	}
	seen := db.Surveyed{
		Law: law, Protocol: Version, Class: t.class(torus, limit), Density: torus.density, Activity: torus.activity,
		CriticalSoup: limit.side, Soups: t.findings.soups, LinearSoup: t.findings.linearSoup,
		Bays: t.findings.hasShip() && !limit.spreads,
	}
	seen.Finds, err = t.findings.finds(ctx, law, choice)
	return seen, err
}

// Class is a rule's class without the hunt, which takes most of the time and only tells Dies from Settles.
// It is for a rule that is known to have objects, and so says Settles for both.
func Class(ctx context.Context, law life.Law, choice engine.Choice) (string, error) {
	t, torus, limit, err := begin(ctx, law, choice)
	if class := t.class(torus, limit); class != Dies {
		return class, err
	}
	return Settles, err
}

// begin does all that comes before the hunt.
func begin(ctx context.Context, law life.Law, choice engine.Choice) (*trial, torus, limit, error) {
	t := &trial{law: law, choice: choice, worker: soups.NewWorker(db.SearchPlan{Law: law}, choice)}
	t.worker.SkipAshAbove(int(largestOscillator * law.Range()))
	torus, err := t.fillTori(ctx)
	if err != nil || !law.KeepsEmpty() {
		return t, torus, limit{spreads: true}, err
	}
	limit, err := t.growSoups(ctx)
	return t, torus, limit, err
}

func (t *trial) class(torus torus, limit limit) string {
	switch {
	case limit.spreads:
		return torus.spreadingClass()
	case limit.side > 0:
		return Chaotic
	case torus.density < nextToNothing && t.findings.leftLittle():
		return Dies
	}
	return Settles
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
