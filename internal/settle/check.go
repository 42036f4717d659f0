package settle

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"lifelab/life"
)

// Check proves a stored outcome, settling generation and period afresh, and its census unless that
// is nil. If they are wrong, or no proof is found, the error is a *Contradiction.
func (p *Prover) Check(ctx context.Context, past Past, claimed Verdict) error {
	if claimed.SettledAt < 0 || claimed.SettledAt > life.Limit {
		return contradict("settled_at %d is not a generation", claimed.SettledAt)
	}
	h := history{ctx, p.Engine, past}
	state, err := h.at(claimed.SettledAt, nil)
	if err != nil {
		return err
	}
	reprove := p.reproveModel
	if state.Space.Bounded() {
		reprove = p.reproveCycle
	}
	proved, err := reprove(h, state, claimed)
	if err != nil {
		return err
	}
	if difference := proved.difference(claimed); difference != "" {
		return &Contradiction{Reason: difference, Proved: proved}
	}
	return nil
}

func contradict(format string, values ...any) error {
	return &Contradiction{Reason: fmt.Sprintf(format, values...)}
}

func (p *Prover) reproveCycle(h history, state life.Setup, claimed Verdict) (*Verdict, error) {
	// Looking a little beyond the claim lets a wrong period be answered with the right one.
	again, err := p.recurrence(h.ctx, state, min(max(claimed.Period, 64), life.Limit))
	if err != nil {
		return nil, err
	}
	if again.period == 0 {
		const noCycle = "the cells of generation %d do not recur after %d generations"
		return nil, contradict(noCycle, state.Generation, claimed.Period)
	}
	return p.cycleVerdict(h, state, again, state.Generation-1)
}

// reproveModel repeats the look that found the verdict. In case that was by a release with
// other budgets, it then looks ever later and harder.
func (p *Prover) reproveModel(h history, state life.Setup, claimed Verdict) (*Verdict, error) {
	const longestWait = 1 << 18
	// What has grown so much has not settled in any way that could have been proved.
	crowd := 16*min(state.Cells.Population(), maxCells) + 1024
	landmarks, guess := []life.Setup{state}, claimed.SettledAt-1
	state, err := advance(h.ctx, h.engine, state, max(min(claimed.ProvedAt, life.Limit)-state.Generation, 0))
	if err != nil {
		return nil, err
	}
	v, err := p.look(h.knowing(landmarks), state, min(state.Generation, EchoRows), guess)
	if v != nil || err != nil {
		return v, err
	}
	for wait := int64(64); ; wait *= 8 {
		landmarks = append(landmarks, state)
		a := p.attempt(h.ctx, state.Law, state.Space, lastAllowance, max(state.Generation, 16*wait))
		m, ok := a.decompose(fixed{state.Cells})
		if ok {
			return p.modelVerdict(h.knowing(landmarks), state, m, guess)
		}
		if a.err != nil {
			return nil, a.err
		}
		if wait > longestWait || state.Generation > life.Limit-wait || state.Cells.Population() > crowd {
			const noProof = "nothing shows that the run has settled, at generation %d or by %d"
			return nil, contradict(noProof, claimed.SettledAt, state.Generation)
		}
		state, err = advance(h.ctx, h.engine, state, wait)
		if err != nil {
			return nil, err
		}
	}
}

// knowing returns a history whose past also has these states, which are in order.
func (h history) knowing(states []life.Setup) history {
	past := h.past
	h.past = func(ctx context.Context, generation int64) (life.Setup, error) {
		for _, s := range slices.Backward(states) {
			if s.Generation <= generation {
				return s, nil
			}
		}
		return past(ctx, generation)
	}
	return h
}

// difference describes the first way in which a claim differs, or returns "".
func (v *Verdict) difference(claimed Verdict) string {
	switch {
	case v.SettledAt != claimed.SettledAt:
		return fmt.Sprintf("the run settles at generation %d, not %d", v.SettledAt, claimed.SettledAt)
	case v.Outcome != claimed.Outcome:
		return fmt.Sprintf("the outcome is %s, not %s", v.Outcome, claimed.Outcome)
	case v.Period != claimed.Period:
		return fmt.Sprintf("the period is %s, not %s", spellPeriod(v.Period), spellPeriod(claimed.Period))
	case claimed.Census == nil:
		return ""
	}
	found, stored := map[string]int64{}, map[string]int64{}
	for _, c := range v.Census {
		found[c.Code] += c.Count
	}
	for _, c := range claimed.Census {
		stored[c.Code] += c.Count
	}
	for _, census := range [][]Count{v.Census, claimed.Census} {
		for _, c := range census {
			if found[c.Code] != stored[c.Code] {
				return fmt.Sprintf("the census has %d of %.60s, not %d", found[c.Code], c.Code, stored[c.Code])
			}
		}
	}
	return ""
}

func spellPeriod(period int64) string {
	if period == 0 {
		return "above 2^62"
	}
	return strconv.FormatInt(period, 10)
}
