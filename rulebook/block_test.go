package rulebook_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifelab/life"
	"lifelab/rulebook"
)

func lawNamed(t testing.TB, text string) life.Law {
	t.Helper()
	parsed, err := rulebook.ParseLaw(text, 0)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Law
}

const lifeAsMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

var blockSpellings = map[string][]string{
	"B2-a/S12":                    {"B2-a/S12", "b2cekin/s12", "S12/B2-a", "12/2-a", "B2−a_S1ce2", "B2-aS12/2"},
	"B2cek/S12":                   {"B2cek_S12", "B2kec/S21", "B2c2e2k/S12", "B2-ain/S12"},
	"B3/S23c":                     {"B3/S23c", "B3/S23C"},
	"B4aceijkn/S":                 {"B4-qrtwyz"},
	"B4-rtwyz/S":                  {"B4aceijknq/S"},
	"12/2-a/4":                    {"12/2-a/4", "B2-a/S12/C4", "g4b2-as12"},
	"B3/S23":                      {"B3aceijknqry/S2aceikn3", lifeAsMap, lifeAsMap + "=="},
	"23/3/5":                      {lifeAsMap + "/5", lifeAsMap + "==/5"},
	"B2/S34H":                     {"MAPFgFoF2gXgH5oF4B+gH4A6A"},
	"MAPCAAAAAAAAAAAAAAAAAAAAA/2": {"MAPCAAAAAAAAAAAAAAAAAAAAA"},
	"MAPQAAAAAAAAAAAAAAAAAAAAA/2": {"MAPQAAAAAAAAAAAAAAAAAAAAA==/2", "MAPAAAAAIAAAAAAAAAAAAAAAA"},
	"MAPabcdeQ":                   {"MAPabcdef", "mapabcdeQ=="},
	"MAP//cdeQ/3":                 {"MAP//cdeQ/3"},
	"W22":                         {"W22", "w022"},
	"B/S012345678":                {"W0"},
}

func TestBlockSpellings(t *testing.T) {
	for canonical, texts := range blockSpellings {
		for _, text := range texts {
			if law := lawNamed(t, text); law.String() != canonical {
				t.Errorf("%q is %s, want %s", text, law, canonical)
			}
		}
	}
}

func TestBlockRefusals(t *testing.T) {
	for text, reason := range map[string]string{
		"B2z/S": "no 2z", "B1a/S23": "are: ce", "B3/S8c": "none", "B9a/S": "8 neighbours", "B2-a2c/S": "more than once",
		"B2o/S2m34H": "MAP", "B2a/S2V": "MAP", "2a/2/257": "256", "MAPabc": "86, 22 or 6", "MAPabcdef/1": "256",
		"W111": "even", "W256": "W254",
	} {
		if parsed, err := rulebook.ParseLaw(text, 0); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q gives %s and %v, want an error with %q", text, parsed.Law, err, reason)
		}
	}
}

func TestBlocksHaveTheSymmetriesOfTheirTables(t *testing.T) {
	for text, want := range map[string]int{"B2-a/S12": 8, "W22": 2, "W30": 1, "MAPabcdef": 1} {
		if got := len(lawNamed(t, text).Symmetries()); got != want {
			t.Errorf("%s has %d symmetries, want %d", text, got, want)
		}
	}
}

func TestRandomBlocksSurviveTheirSpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		block := rulebook.BlockTable{States: 2 + random.IntN(3)}
		for i := range block.Live {
			block.Live[i] = random.IntN(2) == 0
		}
		if again, ok := rulebook.AsBlockTable(lawNamed(t, block.Law().String())); !ok || again != block {
			t.Fatalf("%s has another table", block.Law())
		}
	}
}

func TestRangesGoLetterByLetter(t *testing.T) {
	for ends, want := range map[[2]string][]string{
		{"B3/S2-ai3", "B3/S23"}: {"B3/S2-ai3", "B3/S2-i3", "B3/S2-a3", "B3/S23"},
		{"B3/S23", "B2a3/S238"}: {"B3/S23", "B3/S238", "B2a3/S23", "B2a3/S238"},
		{"W18", "W30"}:          {"W18", "W22", "W26", "W30"},
	} {
		rules, err := rulebook.Between(lawNamed(t, ends[0]), lawNamed(t, ends[1]))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for i := range int64(1) << rules.Choices() {
			got = append(got, rules.At(big.NewInt(i)).String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("from %s to %s are %v, want %v", ends[0], ends[1], got, want)
		}
	}
}

func FuzzBlockSpellings(f *testing.F) {
	for _, texts := range blockSpellings {
		f.Add(texts[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := rulebook.ParseLaw(text, 0)
		_, isBlock := rulebook.AsBlockTable(parsed.Law)
		if err == nil && isBlock && lawNamed(t, parsed.Law.String()) != parsed.Law {
			t.Errorf("%q is %s, which is another rule", text, parsed.Law)
		}
	})
}
