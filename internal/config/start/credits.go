package start

import (
	"lifelab/internal/config"
	"lifelab/internal/pattern/format"
)

// Credits returns the names, authors and comments in the files of a start that Resolve has accepted.
func (r *Resolver) Credits(settings config.Settings) (credits []format.Credit) {
	for key, value := range patternsOf(settings) {
		from, err := r.source(value.Text())
		if err == nil && from.pattern != nil && key != "neighbourhood" {
			credits = append(credits, from.pattern.Credits...)
		}
	}
	return credits
}
