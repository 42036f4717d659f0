package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

func TestEverydayFiles(t *testing.T) {
	t.Parallel()
	const inputs = "testdata/inputs/everyday"
	for _, row := range testkit.Table(t, inputs+"/expected.tsv") {
		t.Run(row["command"], func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			testkit.Must(0, os.CopyFS(f.path, os.DirFS(testkit.Path(t, inputs))))
			if strings.HasPrefix(row["command"], "query") {
				f.lab("run block")
			}
			switch {
			case row["json_has"] != "":
				expectFields(t, f.lab(row["command"], "--json"), row["json_has"])
			case row["output_matches"] != "":
				if got := f.lab(row["command"]); !regexp.MustCompile(row["output_matches"]).MatchString(got) {
					t.Errorf("got %q, want %s", got, row["output_matches"])
				}
			default:
				t.Fatal("the row expects nothing")
			}
		})
	}
}

func expectFields(t *testing.T, text, fields string) {
	var got, want map[string]json.RawMessage
	testkit.Must(0, json.Unmarshal([]byte(text), &got))
	testkit.Must(0, json.Unmarshal([]byte(fields), &want))
	for name, value := range want {
		if string(got[name]) != string(value) {
			t.Errorf("%s is %s, want %s", name, got[name], value)
		}
	}
}
