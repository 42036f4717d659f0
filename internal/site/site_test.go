package site

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab/db"
	"lifelab/internal/page"
	"lifelab/internal/testkit"
	"lifelab/internal/view/studio"
	"lifelab/lab"
)

// A client asks a site of its own, which is served for as long as the test lasts.
type client struct {
	testing.TB
	address string
}

func serve(t testing.TB, path string) client {
	ctx, stop := context.WithCancel(t.Context())
	address, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		defer close(address)
		ended <- Site{Path: path}.Serve(ctx, 0, func(a string, _ int) error { address <- a; return nil })
	}()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return client{t, <-address}
}

func (c client) text(response *http.Response, status int, parts ...string) string {
	c.Helper()
	defer response.Body.Close()
	body := string(testkit.Must(io.ReadAll(response.Body)))
	_, shown, _ := strings.Cut(body, "<body>")
	if response.StatusCode != status {
		c.Fatalf("%s gave %s: %.2000s", response.Request.URL, response.Status, shown)
	}
	for _, part := range parts {
		if !strings.Contains(html.UnescapeString(body), part) {
			c.Errorf("%s lacks %q: %.2000s", response.Request.URL, part, shown)
		}
	}
	return body
}

func (c client) get(address string, status int, parts ...string) string {
	c.Helper()
	return c.text(testkit.Must(http.Get(c.address+address)), status, parts...)
}

func (c client) note(on, text string, status int, parts ...string) {
	c.Helper()
	c.text(testkit.Must(http.PostForm(c.address+"note?"+on, url.Values{"text": {text}})), status, parts...)
}

func asking(query string) string { return "sql=" + url.QueryEscape(query) }

// swept returns a database with the sweep "d" of so many runs.
func swept(t testing.TB, mode db.Mode, runs int) string {
	path := filepath.Join(t.TempDir(), "lab.db")
	l := testkit.Must(lab.Open(path, mode, lab.Options{}))
	settings := lab.Settings{"name": "d", "size": "8x8", "seed": fmt.Sprint("1001..", 1000+runs), "generations": "3"}
	testkit.Must(l.Sweep(t.Context(), settings, lab.Watcher{}))
	testkit.Must(0, l.Close())
	return path
}

func TestEveryAddressIsGuarded(t *testing.T) {
	t.Parallel()
	c := serve(t, swept(t, db.Create, 1))
	root := testkit.Must(url.Parse(c.address))
	for _, address := range []string{"", "runs", "live", "show?kind=run&name=1", "csv?sql=SELECT+1", "view/", "note"} {
		for _, spoil := range []func(*http.Request){
			func(r *http.Request) { r.URL.Path = "/" + strings.TrimPrefix(r.URL.Path, root.Path) },
			func(r *http.Request) { r.Host = "example.test" },
			func(r *http.Request) { r.Header.Set("Origin", "http://example.test") },
		} {
			request := testkit.Must(http.NewRequest(http.MethodGet, c.address+address, nil))
			if address == "note" {
				request.Method = http.MethodPost
			}
			spoil(request)
			c.text(testkit.Must(http.DefaultClient.Do(request)), http.StatusForbidden)
		}
	}
	c.get("note?kind=run&name=1&text=x", http.StatusMethodNotAllowed)
	c.get("lab.db", http.StatusNotFound)
}

func TestAnExperimentsPageIsItsReport(t *testing.T) {
	t.Parallel()
	path := swept(t, db.Create, 3)
	l := testkit.Must(lab.Open(path, db.ReadOnly, lab.Options{}))
	defer l.Close()
	var report bytes.Buffer
	testkit.Must(0, testkit.Must(page.Of(t.Context(), l, "sweep", "d")).Write(&report))
	c := serve(t, path)
	c.get("", http.StatusOK, "3 runs", `href="show?kind=sweep&name=d"`)
	served := c.get("show?kind=sweep&name=d", http.StatusOK, `href="view/?run=3"`)
	_, body, _ := strings.Cut(report.String(), "<body>")
	for line := range strings.Lines(body) {
		if line, _, _ = strings.Cut(line, `<td class="links">`); !strings.Contains(served, strings.TrimSpace(line)) {
			t.Errorf("the site lacks the report's %.200s", line)
		}
	}
	c.get("show?kind=sweep&name=e", http.StatusBadRequest, `"e"`)
}

func TestRunsArePagedBothWaysAndSearched(t *testing.T) {
	t.Parallel()
	c := serve(t, swept(t, db.Create, 205))
	list := func(address string) (ids string, links map[string]string) {
		body := c.get(address, http.StatusOK)
		runs := regexp.MustCompile(`view/\?run=(\d+)`).FindAllStringSubmatch(body, -1)
		links = map[string]string{}
		for _, m := range regexp.MustCompile(`href="([^"]*)" rel="(prev|next)"`).FindAllStringSubmatch(body, -1) {
			links[m[2]] = html.UnescapeString(m[1])
		}
		if len(runs) == 0 {
			return "none", links
		}
		return fmt.Sprintf("%s..%s, %d runs, %d links", runs[0][1], runs[len(runs)-1][1], len(runs), len(links)), links
	}
	address := "runs?words=8X8+done"
	for _, step := range [][2]string{
		{"205..106, 100 runs, 1 links", "next"}, {"105..6, 100 runs, 2 links", "next"},
		{"5..1, 5 runs, 1 links", "prev"}, {"105..6, 100 runs, 2 links", "prev"}, {"205..106, 100 runs, 1 links"},
	} {
		got, links := list(address)
		if got != step[0] {
			t.Fatalf("%s has %s, and not %s", address, got, step[0])
		}
		address = links[step[1]]
	}
	for words, want := range map[string]string{
		"b3/s23 3": "3..3, 1 runs, 0 links", "1007": ", 1 runs", "failed": "none", "%": "none", "' OR 1 --": "none",
	} {
		if got, _ := list("runs?words=" + url.QueryEscape(words)); !strings.Contains(got, want) {
			t.Errorf("a search for %s gave %s", words, got)
		}
	}
}

func TestTheSQLBoxOnlyReadsAndSaysWhatItCuts(t *testing.T) {
	t.Parallel()
	path := swept(t, db.Create, 2)
	c, before := serve(t, path), testkit.Must(os.ReadFile(path))
	other := filepath.Join(filepath.Dir(path), "other.db")
	for _, query := range []string{
		"DELETE FROM runs", "PRAGMA query_only = 0; DELETE FROM generations", "ATTACH '" + other + "' AS other",
		"VACUUM INTO '" + other + "'", "PRAGMA hard_heap_limit = 1", "PRAGMA Temp_Store_Directory = '.'",
	} {
		c.get("sql?"+asking(query), http.StatusBadRequest, "a query can only read", query)
		c.get("csv?"+asking(query), http.StatusBadRequest, "a query can only read")
	}
	if files := testkit.Must(filepath.Glob(filepath.Dir(path) + "/*")); !slices.Equal(files, []string{path}) ||
		!bytes.Equal(before, testkit.Must(os.ReadFile(path))) {
		t.Errorf("the folder has changed, and has %v", files)
	}
	got := c.get("csv?"+asking("SELECT 0.30001 AS a, '=1+1' AS b, NULL AS c"), http.StatusOK)
	if got != "a,b,c\n0.30001,'=1+1,\n" {
		t.Errorf("the CSV is %q", got)
	}
	const endless = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
	c.get("sql?"+asking(endless+"SELECT i FROM n"), http.StatusOK, ">1000<", "cut after 1,000 rows")
	if body := c.get("sql?"+asking(endless+"SELECT i FROM n LIMIT 1000"), 200); strings.Contains(body, "cut after") {
		t.Error("a result that just fits is said to be cut")
	}
	c.get("sql?do=plot&"+asking(endless+"SELECT i, i * i FROM n LIMIT 2000"), 200, "data:image/svg", "cut after")
	c.get("sql?do=plot&"+asking(endless+"SELECT i FROM n"), http.StatusOK, "There is no plot", "cut after")
	c.get("sql?do=plot&"+asking("SELECT 1, 2 WHERE 0"), http.StatusOK, "There is no plot")

	response := testkit.Must(http.Get(c.address + "csv?" + asking(endless+"SELECT zeroblob(10e6) FROM n")))
	if name := response.Header.Get("Content-Disposition"); !strings.Contains(name, "first-3-rows") ||
		!strings.Contains(c.text(response, http.StatusOK), "\n# cut after 3 rows") {
		t.Errorf("%s does not say that it is cut", name)
	}
}

// slow holds a read of the file open for ever.
const slow = "WITH RECURSIVE n (i) AS (SELECT id FROM runs UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"

// awaitReader waits until someone is, or until nobody is, reading a file that has no log.
func awaitReader(t *testing.T, path string, reading bool) {
	probe := testkit.Must(sql.Open("sqlite", path))
	defer probe.Close()
	for streak, deadline := 0, time.Now().Add(time.Minute); streak < 5; time.Sleep(20 * time.Millisecond) {
		streak++
		if _, locked := probe.Exec("BEGIN EXCLUSIVE; ROLLBACK"); (locked != nil) != reading {
			streak = 0
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for reading to be %v", reading)
		}
	}
}

func TestASlowQueryEndsWithItsPageOrForARecorder(t *testing.T) {
	t.Parallel()
	path := swept(t, db.CreateShared, 1)
	c := serve(t, path)
	ask := func(ctx context.Context) <-chan *http.Response {
		answered := make(chan *http.Response, 1)
		go func() {
			request := testkit.Must(http.NewRequestWithContext(ctx, http.MethodGet, c.address+"sql?"+asking(slow), nil))
			response, _ := http.DefaultClient.Do(request)
			answered <- response
		}()
		awaitReader(t, path, true)
		return answered
	}
	tab, closeTab := context.WithCancel(t.Context())
	ask(tab)
	closeTab()
	awaitReader(t, path, false)

	answered := ask(t.Context())
	l := testkit.Must(lab.Open(path, db.Create, lab.Options{}))
	defer l.Close()
	testkit.Must(l.Record(t.Context(), testkit.Must(l.NewStart(t.Context(), lab.Settings{"pattern": "glider"})),
		lab.Request{Goal: db.Goal{Generations: 4}}))
	c.text(<-answered, http.StatusInternalServerError, "held up work", slow)
}

func TestAnOlderFileIsLeftAsItIsUntilANoteIsSaved(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"1.db", "2.db"} {
		path := testkit.Released(t, name)
		c, before := serve(t, path), testkit.Must(os.ReadFile(path))
		experiments := regexp.MustCompile(`href="(show\?kind=s[^"]*)"`).FindAllStringSubmatch(c.get("", 200), -1)
		for _, m := range experiments {
			c.get(strings.Replace(html.UnescapeString(m[1]), "show", "live", 1), http.StatusOK, "progress")
		}
		c.get("show?kind=run&name=1", http.StatusOK, "Add a note")
		c.get("runs?words=done", http.StatusOK, "view/?run=1")
		for _, example := range examples {
			c.get("sql?"+asking(example[1]), http.StatusOK)
		}
		c.note("kind=run&name=99999", "kept <for> me", http.StatusBadRequest, "no run", "kept <for> me</textarea>")
		c.note("kind=run&name=1", " ", http.StatusBadRequest, "empty")
		if len(experiments) == 0 || !bytes.Equal(before, testkit.Must(os.ReadFile(path))) {
			t.Errorf("%s, with %d experiments, has changed", name, len(experiments))
		}
		c.note("kind=run&name=1", "two\r\nlines", http.StatusOK, "lines")
		c.get("csv?"+asking("SELECT run_id, text FROM notes"), http.StatusOK, "1,\"two\nlines\"")
	}
}

// viewed returns what the viewer would show at an address.
func viewed(t *testing.T, path, query string) (shown studio.Config, err error) {
	s := Site{Path: path, Title: func(r db.Run) string { return r.Name }}.sealed()
	err = s.view(t.Context(), testkit.Must(url.ParseQuery(query)), func(_ context.Context, c studio.Config) error {
		shown = c
		return nil
	})
	return shown, err
}

func TestLinksLeadToPagesAndToTheViewer(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes the report of every experiment in a database")
	}
	t.Parallel()
	path := testkit.Released(t, "2.db")
	l := testkit.Must(lab.Open(path, db.Existing, lab.Options{}))
	testkit.Must(l.Find(t.Context(), lab.Settings{"name": "designed", "period": "2", "box": "3x3"}, lab.Watcher{}))
	wild := lab.Settings{"name": "wild", "min-rule": "B3/S23", "max-rule": "B3/S238", "seeds": "5"}
	testkit.Must(l.Invent(t.Context(), wild, lab.Watcher{}))
	testkit.Must(0, l.Close())
	c, queries := serve(t, path), map[string]bool{}
	links := func(address, to string) (found []string) {
		for _, m := range regexp.MustCompile(`href="`+to+`\?([^"]*)"`).FindAllStringSubmatch(c.get(address, 200), -1) {
			found = append(found, html.UnescapeString(m[1]))
		}
		return found
	}
	for _, topic := range links("", "show") {
		if !strings.Contains(topic, "kind=run") {
			for _, query := range links("show?"+topic, "view/") {
				queries[query] = true
			}
		}
	}
	var kinds string
	for query := range queries {
		if _, err := viewed(t, path, query); err != nil && !strings.Contains(err.Error(), "has found nothing") {
			t.Errorf("%s: %v", query, err)
		}
		kinds += "&" + query
	}
	for _, key := range []string{"run", "search", "survey", "experiment", "pattern", "seed"} {
		if !strings.Contains(kinds, "&"+key+"=") {
			t.Errorf("no link has a %s", key)
		}
	}
}

func TestTheViewerReadsNoFileButTheDatabase(t *testing.T) {
	path, other := swept(t, db.Create, 1), swept(t, db.Create, 2)
	t.Chdir(t.TempDir())
	const table = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n"
	testkit.Must(0, os.WriteFile("Mine.rule", []byte(table), 0o600))
	testkit.Must(0, os.WriteFile("glider", []byte("OO\nOO\n"), 0o600))
	testkit.Must(0, os.WriteFile("cross.cells", []byte(".O.\nO.O\n.O.\n"), 0o600))
	view := func(query string) (studio.Config, error) { return viewed(t, path, query) }
	for query, want := range map[string]string{
		"pattern=cross.cells":                        "files are not read",
		"pattern=-":                                  "files are not read",
		"pattern=glider&add=cross.cells":             "files are not read",
		"rule=R1,C0,S1,B1&neighbourhood=cross.cells": "files are not read",
		"rule=Mine":                                  "not read here",
		"rule=./Mine.rule":                           "./Mine.rule",
		"rule=Mine&rule-dir=.":                       "not read here",
		"pattern=2@0&source-db=" + other:             `no run "2"`,
		"pattern=glider&screenshot=a.png":            `no setting "screenshot"`,
		"run=1&record=a.gif":                         "leave out",
	} {
		if _, err := view(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", query, err)
		}
	}
	for _, query := range []string{"pattern=glider", "run=1&at=last", "pattern=1@2", ""} {
		shown := testkit.Must(view(query))
		if _, err := shown.Rules.ParseLaw("Mine", 0); err == nil {
			t.Errorf("the prompt of %q reads rule files", query)
		}
		if cells := shown.History.Start.Cells.Population(); query == "pattern=glider" && cells != 5 {
			t.Errorf("the glider has %d cells", cells)
		}
	}

	l := testkit.Must(lab.Open(path, db.Create, lab.Options{}))
	start := testkit.Must(l.NewStart(t.Context(), lab.Settings{"pattern": "block", "rule": "Mine"}))
	testkit.Must(l.Record(t.Context(), start, lab.Request{}))
	testkit.Must(0, l.Close())
	if shown := testkit.Must(view("rule=" + start.Law.String())); shown.History.Start.Law != start.Law {
		t.Errorf("a stored rule file became %v", shown.History.Start.Law)
	}
}

func BenchmarkPagesOf100000Runs(b *testing.B) {
	c := serve(b, swept(b, db.Create, 100_000))
	for _, address := range []string{"", "runs", "runs?from=150", "runs?words=absent", "show?kind=sweep&name=d"} {
		b.Run(address+".", func(b *testing.B) {
			for b.Loop() {
				client{b, c.address}.get(address, http.StatusOK)
			}
		})
	}
}
