package pool

import "time"

const (
	// Helpers rest for a while if they have not made the rounds of a trial so many times quicker.
	trial, rest = 10 * time.Millisecond, 80 * time.Millisecond
	leastGain   = 1.25
)

// A pace is how long some tasks took.
type pace struct {
	time  time.Duration
	tasks int64
}

func (p *pace) add(more pace) { p.time, p.tasks = p.time+more.time, p.tasks+more.tasks }

func (p *pace) each() float64 { return float64(p.time) / float64(max(p.tasks, 1)) }

// A score judges whether helpers are worth having.
type score struct {
	// shared is of this trial's rounds, and own of worker 0's part in them. alone is of the last rest's.
	shared, own, alone pace
	// worthwhile is the time for a task, alone, beyond which the last trial would have been a gain.
	worthwhile float64
	restUntil  time.Time
}

// addShared guesses how long the rounds would have taken alone. Worker 0's tasks may be the short ones,
// so it heeds what the last rest showed too.
func (s *score) addShared(round, own pace) {
	s.shared.add(round)
	s.own.add(own)
	if s.shared.time < trial {
		return
	}
	s.worthwhile = leastGain * s.shared.each()
	if max(s.own.each(), s.alone.each()) < s.worthwhile {
		s.restUntil, s.alone = time.Now().Add(rest), pace{}
	}
	s.shared, s.own = pace{}, pace{}
}

// addAlone cuts a rest short if the guess was wrong.
func (s *score) addAlone(round pace) {
	s.alone.add(round)
	if s.alone.time >= trial && s.alone.each() >= s.worthwhile {
		s.restUntil = time.Time{}
	}
}
