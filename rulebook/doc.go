// Package rulebook has the families of rules, and their spellings.
//
// [ParseLaw] reads a rule of any family as a [life.Law], and [ParseRuleFile] one of Golly's rule files.
// Any law says what a cell becomes among its neighbours. To step it faster than that, an engine asks for it in
// a plainer form: [AsCounting], [AsBlockTable], [AsSum] or [AsTree]. [Between] and [Nearby] lead from rules to others.
package rulebook
