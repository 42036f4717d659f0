package settle

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"lifelab/life"
)

func TestCheckContradictsEveryForgery(t *testing.T) {
	forgeries := map[string]func(*Verdict){
		"early":           func(v *Verdict) { v.SettledAt-- },
		"late":            func(v *Verdict) { v.SettledAt++ },
		"far too early":   func(v *Verdict) { v.SettledAt = 0 },
		"negative":        func(v *Verdict) { v.SettledAt = -5 },
		"double period":   func(v *Verdict) { v.Period *= 2 },
		"no period":       func(v *Verdict) { v.Period = 0 },
		"outcome":         func(v *Verdict) { v.Outcome = Extinct },
		"count":           func(v *Verdict) { v.Census[0].Count++ },
		"object's period": func(v *Verdict) { v.Census[0].Period++ },
		"uncounted":       func(v *Verdict) { v.Uncounted++ },
		"missing object":  func(v *Verdict) { v.Census = v.Census[1:] },
		"extra object":    func(v *Verdict) { v.Census = append(v.Census, Count{Object{Code: "xs6_bd"}, 1}) },
	}
	for _, world := range []life.Space{{}, torus(40, 40, 0)} {
		first := start(conway, world, drawn("3o$obo$obo!", 0, 0))
		truth := expect(t, first, 10_000, "oscillating ...")
		for name, forge := range forgeries {
			claim := *truth
			claim.Census = slices.Clone(claim.Census)
			forge(&claim)
			err := check(t, pastOf(first), claim)
			if _, ok := errors.AsType[*Contradiction](err); !ok {
				t.Errorf("%s, %s: got %v", world, name, err)
			}
		}
	}
}

func TestCheckRefusesWhatHasNotSettled(t *testing.T) {
	for want, c := range map[string]struct {
		first    life.Setup
		provedAt int64
	}{
		"nothing shows":             {onPlane(drawn(gosperGun, 0, 0)), 1 << 12},
		"settles at generation 100": {onPlane(drawn(gliderSE, 0, 0), drawn(gliderNW, 500_000, 500_000)), 1 << 20},
	} {
		err := check(t, pastOf(c.first), Verdict{Outcome: Escaping, Period: 1, ProvedAt: c.provedAt})
		if _, ok := errors.AsType[*Contradiction](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A glider that grazes a block is not proved until it is past, but has followed its model all along.
func TestCheckWaitsForANearMiss(t *testing.T) {
	t.Parallel()
	const graze = 6
	expect(t, onPlane(drawn(gliderSE, 0, 0), drawn(block, 100+graze, 100)), 256, "none")
	expect(t, onPlane(drawn(gliderSE, 0, 0), drawn(block, 100+graze, 100)), 512,
		"escaping at 0, period 1: 1 glider 1 block")

	parts := [][]cell{drawn(gliderSE, 0, 0)}
	for k := int64(1); k <= 300; k++ {
		parts = append(parts, drawn(block, 50*k+graze, 50*k))
	}
	expect(t, onPlane(parts...), 1<<16, "escaping at 0, period 1: 300 block 1 glider")
}

func TestCheckLooksFurtherThanAClaimsProof(t *testing.T) {
	first := onPlane(drawn(gliderSE, 0, 0), drawn(block, 106, 100))
	proved, err := new(Prover).Reprove(t.Context(), pastOf(first), Verdict{Outcome: Escaping, Period: 1, ProvedAt: 256})
	if err != nil || proved.SettledAt != 0 || proved.Outcome != Escaping {
		t.Error(proved, err)
	}
}
