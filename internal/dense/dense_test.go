package dense

import (
	"fmt"
	"testing"

	"lifelab/internal/conformance"
	"lifelab/life"
)

func TestConformance(t *testing.T) {
	for _, dimensions := range []int{2, 3} {
		for _, portable := range []bool{false, true} {
			t.Run(fmt.Sprint(dimensions, portable), func(t *testing.T) {
				conformance.Run(t, conformance.Subject{Dimensions: dimensions, Bounded: true, New: func(s life.State) (life.Engine, error) {
					return New(dimensions, s, life.Options{Portable: portable, Threads: 2})
				}})
			})
		}
	}
}
