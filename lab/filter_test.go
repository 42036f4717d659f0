package lab

import (
	"testing"
	"time"
)

func TestSinceIsAnAgeOrADate(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("east", 2*3600))
	for text, want := range map[string]string{
		"7d": "03-08 10:00:00", "2 weeks": "03-01 10:00:00", "90min": "03-15 08:30:00", "1.5h": "03-15 08:30:00",
		"30s": "03-15 09:59:30", "2026-03-02": "03-01 22:00:00", "2026-03-02T05:00:00Z": "03-02 05:00:00",
		"1h30m": "03-15 08:30:00", "7": "", "-1d": "", "5mo": "", "1h30": "", "yesterday": "", "2026-13-01": "",
	} {
		f, err := NewFilter(Settings{"since": text}, now)
		if got := f.Since.UTC().Format("01-02 15:04:05"); IsRefusal(err) != (want == "") || err == nil && got != want {
			t.Errorf("%s gives %s and %v, want %q", text, got, err, want)
		}
	}
}
