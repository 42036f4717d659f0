// Package draws follows the recipe in life.Chance for the fast engines, 64 cells at a time.
package draws

import (
	"math"

	"lifelab/life"
	"lifelab/rulebook"
)

const (
	fractionDigits = 53
	splitMixStep   = 0x9E3779B97F4A7C15
)

// An Event is what may happen to a cell, with some probability.
type Event struct {
	Probability float64
	kind, seed  int64
	// digits are the probability's, rounded up, as far as its last 1.
	digits []Digit
}

// A Digit is a probability's binary digit. Adding Stride to a seed gives the state that draws the fractions' own.
type Digit = struct{ Stride, Value uint64 }

// Events are all that a setup leaves to chance.
type Events struct {
	// A cell follows the first of the Laws whose event in Follows happens to it, or else the last, which has none.
	Laws    []life.Law
	Follows []Event
	// It takes that state if Moving happens, and is then flipped if Flipping does.
	Moving, Flipping Event
}

// Of says why a setup's odds do not suit its law, if they do not.
func Of(setup life.Setup) (Events, error) {
	event := func(kind int64, probability float64) Event {
		v := Event{Probability: probability, kind: kind, seed: setup.Seed}
		rest := uint64(math.Ceil(probability*(1<<fractionDigits))) << (64 - fractionDigits)
		for place := uint64(1); rest != 0; place, rest = place+1, rest<<1 {
			v.digits = append(v.digits, Digit{place * splitMixStep, rest >> 63})
		}
		return v
	}
	events := Events{Moving: event(1, setup.Chance.Synchrony()), Flipping: event(2, setup.Chance.Noise())}
	ladder, err := rulebook.Ladder(setup.Law, setup.Chance.Odds())
	for i, rung := range ladder {
		events.Laws = append(events.Laws, rung.Law)
		if i > 0 {
			events.Follows = append(events.Follows, event(3, rung.Least))
		}
	}
	return events, err
}

// splitMix is the output of SplitMix64 in a state.
func splitMix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// A Key is an event's in one generation, or in one plane of it.
type Key uint64

// In returns the event's key for the step from a generation.
func (v *Event) In(generation int64) Key { return Key(v.seed).Then(0).Then(v.kind).Then(generation) }

// Then returns the key of plane z from a generation's, and the seed of row y from a plane's.
func (k Key) Then(position int64) Key {
	return Key(splitMix(uint64(k) + uint64(position) + splitMixStep))
}

// From returns the seed of the 64 cells from x on, which is a multiple of 64, from a row's.
func (k Key) From(x int64) uint64 { return uint64(k) + uint64(x)*splitMixStep }
