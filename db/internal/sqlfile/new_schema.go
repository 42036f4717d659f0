package sqlfile

import (
	"slices"
	"strings"
)

// inOneStep gives a new file the schema that the steps would, by creating each thing once and as it ends up.
// An ALTER TABLE would read the whole schema again, and there are no rows to change.
func inOneStep(steps []string) string {
	var creations []string
	creationOf := func(kind, name string) *string {
		return &creations[slices.IndexFunc(creations, func(c string) bool {
			heading, _, _ := strings.Cut(c, "\n")
			return strings.HasPrefix(heading, "CREATE "+kind) && strings.Contains(heading, " "+name+" ")
		})]
	}
	for _, statement := range statementsOf(steps) {
		heading, _, _ := strings.Cut(statement, "\n")
		heading, _, _ = strings.Cut(heading, ";")
		switch words := strings.SplitN(heading, " ", 6); {
		case words[0] == "CREATE":
			creations = append(creations, statement)
		case words[0] == "DROP":
			*creationOf(words[1], words[len(words)-1]) = ""
		case words[0] == "ALTER" && words[3] == "ADD":
			table := creationOf("TABLE", words[2])
			end := endOfColumns(*table)
			*table = (*table)[:end] + ", " + words[5] + (*table)[end:]
		case words[0] == "ALTER":
			table := creationOf("TABLE", words[2])
			column := strings.Index(*table, "\n    "+strings.TrimSuffix(words[5], "DROP NOT NULL"))
			*table = (*table)[:column] + strings.Replace((*table)[column:], " NOT NULL", "", 1)
		}
	}
	return strings.Join(creations, "")
}

// statementsOf cuts scripts before each line that begins a statement.
func statementsOf(scripts []string) (statements []string) {
	for _, script := range scripts {
		var begin, end int
		for line := range strings.Lines(script) {
			switch verb, _, _ := strings.Cut(line, " "); verb {
			case "CREATE", "ALTER", "DROP", "INSERT", "UPDATE":
				statements, begin = append(statements, script[begin:end]), end
			}
			end += len(line)
		}
		statements = append(statements, script[begin:])
	}
	return statements
}

// endOfColumns is where ALTER TABLE would put another in a table's definition.
func endOfColumns(table string) int {
	end := strings.Index(table, ") STRICT")
	for _, constraint := range []string{"PRIMARY KEY", "FOREIGN KEY", "UNIQUE", "CHECK"} {
		if at := strings.Index(table[:end], "\n    "+constraint+" "); at >= 0 {
			lineBefore := strings.LastIndex(table[:at], "\n")
			definition, _, _ := strings.Cut(table[lineBefore:at], "--")
			end = lineBefore + strings.LastIndex(definition, ",")
		}
	}
	return end
}
