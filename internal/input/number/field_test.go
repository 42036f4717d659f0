package number

import (
	"math/big"
	"strings"
	"testing"
)

// FuzzWholeField holds the quick path to math/big.
func FuzzWholeField(f *testing.F) {
	for _, text := range []string{"3", "-3.", "3,0", "3.000000000000000000e+00", "1.2e+01", "−4", "1e+00e+00", "9e99"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := WholeField(text)
		if !IsDecimal(text) || len(text) > longestField || MayBeThousands(text) {
			return
		}
		want, _ := new(big.Rat).SetString(strings.ReplaceAll(WithPoints(text), "_", ""))
		if want.IsInt() != (err == nil) || err == nil && want.Num().IsInt64() && want.Num().Int64() != n {
			t.Errorf("%q gives %d and %v, want %s", text, n, err, want)
		}
	})
}
