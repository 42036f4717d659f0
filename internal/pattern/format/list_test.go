package format

import (
	"bytes"
	"compress/gzip"
	"reflect"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

const (
	sssLine      = "5, B3/S23, 1, 1, 4, bo$2bo$3o!\n"
	gliderDBLine = "Glider:Richard Guy, 1970:B3/S23:B3678/S0235678:4/2:1:1:3:3:bo$2bo$3o!\n"
)

func TestListsAreRead(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	testkit.Must(packer.Write([]byte(sssLine)))
	testkit.Must(0, packer.Close())
	glider := Listed{Line: 1, Rule: "B3/S23", RLE: "bo$2bo$3o!", Period: 4}
	for text, want := range map[string][]Listed{
		sssLine:         {glider},
		packed.String(): {glider},
		"\uFEFF# ships\r\n\r\n3, R2,C0,S2-3,B3, 0, 0, 2, 3o!\r\n": {
			{Line: 3, Rule: "R2,C0,S2-3,B3", RLE: "3o!", Period: 2},
		},
		gliderDBLine: {{1, "B3/S23", "bo$2bo$3o!", 4, "Glider", "Richard Guy", 1970}},
		"Huge:A and B, 2005:B3/S23:B3/S23:270:0:102\nNo: 2:A, 2019; cut by B, 2022:/2/3:/2/3:1:0:-1:2:2:BA$BA!": {
			{1, "B3/S23", "", 270, "Huge", "A and B", 2005},
			{2, "/2/3", "BA$BA!", 1, "No: 2", "A, 2019; cut by B, 2022", 0},
		},
		"```\r" + strings.ReplaceAll(gliderDBLine+",,\n"+gliderDBLine, "\n", "\r") + "```": {
			{2, "B3/S23", "bo$2bo$3o!", 4, "Glider", "Richard Guy", 1970},
			{4, "B3/S23", "bo$2bo$3o!", 4, "Glider", "Richard Guy", 1970},
		},
		"x = 3, y = 1, rule = B3/S23\n3o!\n": nil,
		"0,1,0,0,1,1\n1,1,0,1,1,1\n":         nil,
		"":                                   nil,
	} {
		if got, err := ReadList(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v and %v", text, got, err)
		}
	}
}

func TestABadLineOfAListIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		sssLine + "\n5, B3/S23, 1, 4, 3o!":             "line 3: it has 5 of the 6 fields; a 5S list has",
		"5, B3/S23, 1, one, 4, 3o!\n" + sssLine:        `line 1: "one" is not a whole number`,
		sssLine + "5, B3/S23, 1, 1, 4, bo$2b":          "line 2: its RLE does not end in !",
		sssLine + "5, , 1, 1, 4, 3o!":                  "line 2: it has no rule",
		sssLine + gliderDBLine:                         "line 2: it has 2 of the 6 fields",
		gliderDBLine + "::B3/S23:B3/S23:0:0:0:3:1:3o!": `line 2: "0" is not a period; GliderDB has`,
	} {
		list, err := ReadList(strings.NewReader(text))
		if list != nil || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %+v and %v", text, list, err)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add(sssLine + sssLine)
	f.Add("#\n" + gliderDBLine + "::B3/S23:B3/S23:270:0:102\n")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ReadList(strings.NewReader(text))
		if err != nil && list != nil {
			t.Fatalf("%d lines come with %v", len(list), err)
		}
		for i, l := range list {
			if l.Period < 1 || l.Rule == "" || i > 0 && l.Line <= list[i-1].Line {
				t.Fatalf("it lists %+v", l)
			}
			if pattern, err := l.Pattern(1 << 20); err == nil && pattern.Cells == nil {
				t.Fatalf("%+v has neither cells nor an error", l)
			}
		}
	})
}
