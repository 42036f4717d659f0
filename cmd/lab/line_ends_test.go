package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

func goTool(t *testing.T, env []string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return strings.TrimSpace(string(output))
}

// buildEdited builds the lab as if each of some files had been edited, and returns its path.
func buildEdited(t *testing.T, name string, edits map[string]*strings.Replacer, env ...string) string {
	t.Helper()
	folder, overlay := t.TempDir(), struct{ Replace map[string]string }{map[string]string{}}
	for path, edit := range edits {
		edited := edit.Replace(string(testkit.Must(os.ReadFile(path))))
		overlay.Replace[path] = filepath.Join(folder, fmt.Sprint(len(overlay.Replace)))
		testkit.Must(0, os.WriteFile(overlay.Replace[path], []byte(edited), 0o600))
	}
	list, program := filepath.Join(folder, "overlay.json"), filepath.Join(folder, name)
	testkit.Must(0, os.WriteFile(list, testkit.Must(json.Marshal(overlay)), 0o600))
	goTool(t, env, "build", "-buildvcs=false", "-ldflags=-s", "-overlay", list, "-o", program, ".")
	return program
}

func (f folder) read(file string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join(f.path, file))))
}

func (f folder) copyReleased(name, to string) {
	testkit.Must(0, os.Rename(testkit.Released(f.T, name), filepath.Join(f.path, to)))
}

func TestATreeWithCRLFBuildsTheSameLab(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the lab again")
	}
	t.Parallel()
	const embedded = `{{if and .Module .Module.Main}}{{range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}`
	edits := map[string]*strings.Replacer{}
	for path := range strings.SplitSeq(goTool(t, nil, "list", "-deps", "-f", embedded, "."), "\n") {
		edits[path] = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")
	}
	program := buildEdited(t, "lab", edits)
	usual, crlf := newFolder(t), newFolder(t)
	for _, f := range []folder{usual, crlf} {
		f.copyReleased("1.db", "old.db")
		testkit.Must(0, os.WriteFile(filepath.Join(f.path, "wire.rle"), []byte("x = 4, y = 1\nBA2C!\n"), 0o600))
	}
	for _, command := range []string{
		"run glider --generations 8",
		"run wire.rle --rule WireWorld --generations 2",
		"report 1 -o report.html",
		"merge old.db",
		"patterns --rule 3D4,5/5",
		"identify glider-4555 --json",
	} {
		usual.lab(command)
		got := crlf.expect(0, crlf.startProgram(program, strings.Fields(command)...)).stdout.String()
		if lists := strings.HasPrefix(command, "patterns") || strings.HasSuffix(command, "json"); lists {
			if want := usual.lab(command); got != want {
				t.Errorf("%s gives\n%s\nwant\n%s", command, got, want)
			}
		}
	}
	const stored = "SELECT group_concat(sql) || (SELECT group_concat(text) FROM rule_files) FROM sqlite_schema"
	for _, query := range []string{stored, results} {
		if got, want := crlf.value("lab.db", query), usual.value("lab.db", query); got != want || got == "" {
			t.Errorf("%s differs", query)
		}
	}
	if strings.Contains(crlf.read("report.html"), "\r") {
		t.Error("the report has CRs, which a browser drops before it checks the script's digest")
	}
}

// Earlier releases stored the line ends of the tree that they were built from.
func TestADatabaseWithCRLFInItsSchemaIsAsGoodAsAnother(t *testing.T) {
	t.Parallel()
	const addCRs = "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, char(10), char(13, 10))"
	const names = "SELECT group_concat(name) FROM (SELECT name FROM sqlite_schema ORDER BY name)"
	for _, released := range []string{"1.db", "2.db"} {
		f := newFolder(t)
		f.copyReleased(released, "lab.db")
		f.copyReleased(released, "direct.db")
		f.value("lab.db", addCRs)
		f.expectValue("SELECT max(instr(sql, char(13))) > 0 FROM sqlite_schema", "1")
		f.lab("merge lab.db --db merged.db")
		if got := f.value("merged.db", findings); got != f.value("direct.db", findings) {
			t.Errorf("%s: the merge has %s", released, got)
		}
		for _, file := range []string{"lab.db", "direct.db"} {
			f.lab("run glider --generations 3 --measure radius --db", file)
		}
		f.expectAsDirect(names)
		f.expectAsDirect(results)
	}
}
