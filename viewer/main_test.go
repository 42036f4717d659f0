//go:build viewer

package viewer

import (
	"testing"
)

func TestMain(m *testing.M) {
	m.Run()
	if bench.display != nil {
		bench.display.stop()
	}
}
