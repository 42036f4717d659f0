package apgcode

import (
	"lifelab/life"
	"lifelab/rulebook"
)

// Name returns what an object is commonly called in a rule, or "".
func Name(rule life.Law, code string) string { return names[rule.String()][code] }

// NameWithin returns the name of an object that evolves the same in a range of rules, if it has one in any of them.
func NameWithin(rules rulebook.LawRange, code string) string {
	home, err := rulebook.ParseLaw(Home(code), 0)
	if err != nil || !rules.Has(home.Law) {
		return ""
	}
	return Name(home.Law, code)
}

// Home returns the rule in which a code has a name, or "". No code is named in two rules.
func Home(code string) string {
	for rule, objects := range names {
		if objects[code] != "" {
			return rule
		}
	}
	return ""
}

var names = map[string]map[string]string{
	"B3/S23": {
		"xs4_33":            "block",
		"xs4_252":           "tub",
		"xs5_253":           "boat",
		"xs6_696":           "beehive",
		"xs6_356":           "ship",
		"xs6_25a4":          "barge",
		"xs6_39c":           "aircraft carrier",
		"xs6_bd":            "snake",
		"xs7_2596":          "loaf",
		"xs7_25ac":          "long boat",
		"xs7_178c":          "eater 1",
		"xs7_3lo":           "long snake",
		"xs8_6996":          "pond",
		"xs8_69ic":          "mango",
		"xs8_25ak8":         "long barge",
		"xs8_35ac":          "long ship",
		"xs8_3pm":           "shillelagh",
		"xs8_178k8":         "tub with tail",
		"xs8_312ko":         "canoe",
		"xs9_31ego":         "integral sign",
		"xs9_4aar":          "hat",
		"xs9_25ako":         "very long boat",
		"xs9_178ko":         "trans-boat with tail",
		"xs10_g8o652z01":    "boat-tie",
		"xs10_35ako":        "very long ship",
		"xs12_g8o653z11":    "ship-tie",
		"xs14_g88m952z121":  "half-bakery",
		"xs14_69bqic":       "paperclip",
		"xs14_g88b96z123":   "big S",
		"xs16_g88m996z1221": "bipond",
		"xp2_7":             "blinker",
		"xp2_7e":            "toad",
		"xp2_318c":          "beacon",
		"xp2_2a54":          "clock",
		"xp8_gk2gb3z11":     "figure eight",
		"xp15_4r4z4r4":      "pentadecathlon",
		"xq4_153":           "glider",
		"xq4_6frc":          "LWSS",
		"xq4_27dee6":        "MWSS",
		"xq4_27deee6":       "HWSS",

		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
	},
	"R5,C0,S33-57,B34-45": {"xq6_gsvvvvvvsgz37foggof73": "Bosco's bug"},

	"3D4,5/5": {"xq4_66-996": "Bays's 4555 glider"},
	"3D5..7/6": {
		"xq4_153-153": "Bays's 5766 glider",
		"xq8_6bq-6bq": "period-8 5766 glider",
		"xs8_33-33":   "cube",
	},
	"3D5,6/5":  {"xq2_4rr4-ahha": "5655 glider"},
	"3D6..8/5": {"xq2_66-f66": "6855 glider"},
}
