package format

import (
	"path/filepath"

	"lifelab/internal/pattern/rulefile"
)

// ruleAndWorld is the rule with a 2D world's suffix.
func (w *writer) ruleAndWorld() string {
	suffix, ok := w.gollySuffix()
	if !ok {
		suffix = ":" + worldText(w.Space)
	}
	return w.Law.FileSpelling() + suffix
}

// leavesOutRuleFile reports whether the output names a rule file and has no place for it.
func (w *writer) leavesOutRuleFile() bool {
	return w.format.dimensions == 2 && w.format.Name != "rle" && w.Law.Source() != ""
}

// saveRuleFile puts a rule file beside the output, if Golly will not find it inside.
func (w *writer) saveRuleFile(output string) error {
	packedAway := w.format.Name == "rle" && w.Law.Source() != "" && isPacked(output)
	if !w.leavesOutRuleFile() && !packedAway {
		return nil
	}
	path, err := rulefile.SaveIn(filepath.Dir(output), w.Law)
	if err != nil {
		return w.unfit("%v", err)
	}
	w.note("the rule is in %s; keep that beside the pattern, and open it first in Golly", path)
	return nil
}
