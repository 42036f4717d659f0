package terminal

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestSheets(t *testing.T) {
	rows := [][]Value{
		{int64(7), "=1+1", 2.0},
		{int64(-120), "a,\"b\"\x1b", nil},
		{nil, []byte{1, 0xab}, math.Inf(1)},
	}
	for format, want := range map[string]string{
		"table": "   n  text          n\n   7  =1+1        2.0\n-120  a,\"b\"\\x1b\n      01ab       +Inf\n",
		"csv":   "n,text,n\n7,'=1+1,2.0\n-120,\"a,\"\"b\"\"\x1b\",\n,01ab,+Inf\n",
		"json": `[
  {"n": 7, "text": "=1+1", "n_2": 2.0},
  {"n": -120, "text": "a,\"b\"\u001b", "n_2": null},
  {"n": null, "text": "01ab", "n_2": 9e999}
]
`,
	} {
		var out strings.Builder
		sheet := (&Console{Out: &out}).NewSheet(format)
		err := sheet.Columns([]string{"n", "text", "n"})
		for _, row := range rows {
			err = errors.Join(err, sheet.Row(row))
		}
		if err := errors.Join(err, sheet.Close()); err != nil || out.String() != want {
			t.Errorf("%s gives %v and\n%s\nwant\n%s", format, err, &out, want)
		}
	}
}

func TestListsAreJSONArrays(t *testing.T) {
	for want, items := range map[string][]string{"[]\n": nil, "[\n  \"<a>\",\n  \"b\"\n]\n": {"<a>", "b"}} {
		var out strings.Builder
		list := (&Console{Out: &out}).NewList(true)
		for _, item := range items {
			list.Add(item)
		}
		if err := list.Close(); err != nil || out.String() != want {
			t.Errorf("%q gives %q, %v", items, &out, err)
		}
	}
}

func TestANoteCannotDriveTheTerminal(t *testing.T) {
	var notes strings.Builder
	(&Console{Err: &notes}).Notef("run %s\n\tends", "\x1b[2J")
	if want := "lab: run \\x1b[2J\n  ends\n"; notes.String() != want {
		t.Errorf("got %q, want %q", &notes, want)
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Plural(1, "run"), "1 run"},
		{Plural(2000, "search"), "2,000 searches"},
		{Seconds(0.25), "250 ms"},
		{Seconds(3725), "1 h 2 min"},
		{Seconds(3 * 86400), "3 days"},
		{Sparkline([]int64{10, 17, 13}), "▁█▄"},
		{Sparkline([]int64{5, 5}), "▁▁"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
