package rulebook

import (
	"crypto/sha256"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// MaxRuleFileBytes is the length of the longest rule file that is read.
const MaxRuleFileBytes = 32 << 20

// fileRule is the family of the rules that Golly's .rule files define.
type fileRule struct {
	name, digest, source string
	decider              decider
	tree                 *Tree       // nil if it would be too large
	table                *BlockTable // nil unless one does the same
	neighbourhood        Neighbourhood
	// places has the index among the neighbourhood's offsets of each cell in the decider's order, or -1 for the centre.
	places  []int
	colours []color.RGBA
}

// A listing is a @TABLE or a @TREE as it was read.
type listing interface {
	// compile returns its reduced tree, or nil if that is too large to make.
	compile() *Tree
	// decider goes by the listing itself.
	decider() decider
}

// A decider gives a cell's next state under a rule file.
type decider interface {
	// shape has the cells that it looks at, among them the centre.
	shape() (states int, order []life.Point)
	decide(cells blockStates) uint8
	digest() [sha256.Size]byte
	symmetries() []life.Transform
}

// blockStates has the state of each cell in a decider's order.
type blockStates [9]uint8

// ruleName leaves the length to its users: a counted repeat of this class would take megabytes to compile.
var ruleName = lazy.Regexp(`^([^\s\pC:@/\\]+)(?:@([0-9a-f]{16}))?$`)

const longestRuleName = 200

// ParseRuleFile reads the first @TABLE or @TREE, and the @COLORS, of one of Golly's .rule files.
//
// The law is spelt as the name and a digest of what the rule does, as in Codd@0123456789abcdef. If the name
// that is given has a digest already, the text must agree. A file that only counts gives a [Counting] rule.
func ParseRuleFile(name, text string) (life.Law, error) {
	m := ruleName.FindStringSubmatch(name)
	switch {
	case m == nil || utf8.RuneCountInString(m[1]) > longestRuleName:
		const unfit = `%.60q cannot name a rule; use up to 200 characters, with no space or : @ / \`
		return life.Law{}, fmt.Errorf(unfit, name)
	case len(strings.TrimLeft(text, "\n")) > MaxRuleFileBytes:
		return life.Law{}, fmt.Errorf("a rule file may have at most %d MiB", MaxRuleFileBytes>>20)
	}
	if known, found := life.LawInUse(name); found && known.Source() == text {
		return known, nil
	}
	rule, err := readRuleFile(m[1], m[2], text)
	switch {
	case err != nil:
		return life.Law{}, err
	case m[2] != "" && m[2] != rule.digest:
		return life.Law{}, fmt.Errorf("it defines %s, so it is %w for %s", rule, ErrNoRuleFile, name)
	}
	return rule.law(), nil
}

// readRuleFile takes the digest that is expected, if there is one.
func readRuleFile(name, digest, text string) (*fileRule, error) {
	sections := splitSections(text)
	first := slices.IndexFunc(sections, func(s section) bool { return s.title == "@TABLE" || s.title == "@TREE" })
	if first < 0 {
		return nil, fmt.Errorf("it has no line that says @TABLE or @TREE, so it is %w", ErrNoRuleFile)
	}
	read := readTable
	if sections[first].title == "@TREE" {
		read = readTree
	}
	listed, err := read(sections[first])
	if err != nil {
		return nil, err
	}
	rule := &fileRule{name: name, source: strings.TrimLeft(text, "\n")}
	rule.decideBy(listed.decider())
	// A listing goes by its own digest only once its tree has proved too large, which takes seconds.
	if _, tried := tooLarge.Load(rule.digest); !tried && digest != rule.digest {
		rule.tree = listed.compile()
	}
	if rule.tree == nil {
		tooLarge.Store(rule.digest, true)
	} else {
		rule.decideBy(rule.tree)
		rule.table = rule.tree.blockTable()
	}
	states, _ := rule.decider.shape()
	rule.colours = readColours(sections, states)
	return rule, nil
}

// tooLarge has the digests of the listings that have no tree.
var tooLarge sync.Map

func (r *fileRule) decideBy(d decider) {
	digest := d.digest()
	r.decider, r.digest = d, fmt.Sprintf("%x", digest[:8])
	_, order := d.shape()
	for _, r.neighbourhood = range []Neighbourhood{VonNeumann, Hexagonal, Moore} {
		offsets := neighbourhoods[r.neighbourhood].offsets
		r.places = nil
		for _, p := range order {
			if place := slices.Index(offsets, p); place >= 0 || p == (life.Point{}) {
				r.places = append(r.places, place)
			}
		}
		if len(r.places) == len(order) {
			break
		}
	}
}

func (r *fileRule) law() life.Law {
	if r.table != nil {
		if rule, counts := AsCounting(r.table.Law()); counts {
			return rule.Law()
		}
	}
	if r.isWireWorld() {
		return life.NewLaw(wireWorld())
	}
	return life.NewLaw(r)
}

func (r *fileRule) isWireWorld() bool {
	return r.name == wireWorldName && r.digest == wireWorld().digest
}

func (r *fileRule) String() string {
	if r.isWireWorld() {
		return r.name
	}
	return r.name + "@" + r.digest
}

// fileSpelling is the name, unless that would be read as some other rule.
func (r *fileRule) fileSpelling() string {
	_, err := parseSpelling(r.name, 2)
	if _, marked, _ := parseMarked(r.name); marked || err == nil {
		return r.name + "-table"
	}
	return r.name
}

func (r *fileRule) Traits() life.Traits {
	states, _ := r.decider.shape()
	return life.Traits{
		Family:        "table",
		Neighbourhood: r.neighbourhood.String(),
		Dimensions:    2,
		States:        states,
		Offsets:       neighbourhoods[r.neighbourhood].offsets,
		Key:           "@" + r.digest,
		FileSpelling:  r.fileSpelling(),
		Source:        r.source,
		Colours:       r.colours,
	}
}

func (r *fileRule) Next(state uint8, around []uint8) uint8 {
	var cells blockStates
	for i, place := range r.places {
		cells[i] = state
		if place >= 0 {
			cells[i] = around[place]
		}
	}
	return r.decider.decide(cells)
}

func (r *fileRule) Symmetries() []life.Transform {
	return orientations(r.decider.symmetries(), r.neighbourhood == Hexagonal)
}

// AsTree returns the decision tree of a rule file's law, unless that would be too large.
// Its slices must not be changed.
func AsTree(law life.Law) (Tree, bool) {
	if rule, ok := law.Definition().(*fileRule); ok && rule.tree != nil {
		return *rule.tree, true
	}
	return Tree{}, false
}

// A section is a line that starts with @, and those that follow it. They have no comments, and none is blank.
type section struct {
	title string
	start line
	lines []line
}

type line struct {
	number int
	text   string
}

func (l line) refuse(cause error) error { return fmt.Errorf("line %d: %w", l.number, cause) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

func splitSections(text string) (sections []section) {
	number := 0
	for whole := range strings.Lines(lineEnds.Replace(text)) {
		number++
		content, _, _ := strings.Cut(whole, "#")
		l := line{number, strings.TrimSpace(content)}
		switch {
		case strings.HasPrefix(l.text, "@"):
			sections = append(sections, section{title: l.text, start: l})
		case l.text != "" && sections != nil:
			last := &sections[len(sections)-1]
			last.lines = append(last.lines, l)
		}
	}
	return sections
}

// readColours passes over what it cannot read, as Golly does: no result depends on a colour.
func readColours(sections []section, states int) []color.RGBA {
	colours := make([]color.RGBA, states)
	at := slices.IndexFunc(sections, func(s section) bool { return s.title == "@COLORS" })
	if at < 0 {
		return nil
	}
	for _, l := range sections[at].lines {
		var v [6]uint8
		count, _ := fmt.Sscanf(l.text, "%d %d %d %d %d %d", &v[0], &v[1], &v[2], &v[3], &v[4], &v[5])
		switch {
		case count == len(v):
			for i := range states - 1 {
				blend := func(from, to uint8) uint8 { return from + uint8((int(to)-int(from))*i/max(states-2, 1)) }
				colours[i+1] = color.RGBA{blend(v[0], v[3]), blend(v[1], v[4]), blend(v[2], v[5]), 255}
			}
		case count >= 4 && int(v[0]) < states:
			colours[v[0]] = color.RGBA{v[1], v[2], v[3], 255}
		}
	}
	return colours
}
